// Sends forms without leaving the screen. On a form, `data-confirm` asks first, `data-then` is where to go afterwards,
// `data-clears` empties its boxes for the next entry, and `data-plain` leaves it to the browser.
// Typing in a form marked `data-keeps` is saved before any other form is sent or any link is followed.

import { refresh, send, unsaved } from "./live.js";
import { tell } from "./notice.js";

const STALE = 409;

// A form keeps its token until it has succeeded, so the server can tell a second try from a second entry.
const tokens = new WeakMap();

// The version of the sheet that is on the screen. The server refuses an edit that was made to an older one.
export const revision = () => document.getElementById("revision")?.value ?? "";

const withTyping = () =>
  [...document.querySelectorAll("form[data-keeps]")].find((form) => [...form].some((field) => unsaved.has(field)));

// False if there was typing and it could not be saved.
export async function saveTyping() {
  const form = withTyping();
  return !form || Boolean(await post(form));
}

// Gives the server's answer, or null if the form was not carried out.
async function post(form, button) {
  const body = valuesOf(form, button);
  const sent = [...form].map((field) => [field, field.value]);
  if (!tokens.has(form)) tokens.set(form, crypto.getRandomValues(new Uint32Array(4)).join());
  body.set("token", tokens.get(form));
  if (revision()) body.set("revision", revision());
  const response = await send(form.getAttribute("action"), { method: "POST", body });
  if (response?.status === STALE) await refresh();
  if (!response?.ok) return null;
  tokens.delete(form);
  for (const [field, value] of sent) if (field.value === value) unsaved.delete(field);
  const [shown, saved] = [document.getElementById("revision"), response.headers.get("Scorer-Revision")];
  if (shown && saved) shown.value = saved;
  tell(await response.text());
  return response;
}

function valuesOf(form, button) {
  const values = new URLSearchParams(new FormData(form));
  if (button?.name) values.set(button.name, button.value);
  return values;
}

async function submit(form, button) {
  if (form.method === "get") {
    history.replaceState(null, "", `?${valuesOf(form, button)}`);
    return refresh();
  }
  if (form !== withTyping() && !(await saveTyping())) return;
  const response = await post(form, button);
  if (!response) return;
  const then = response.headers.get("Location") ?? form.dataset.then;
  if (then) return location.assign(then);
  if ("clears" in form.dataset) for (const field of form.querySelectorAll("input:not([type=hidden])")) field.value = "";
  await refresh();
}

// One thing at a time: the second click of a double-click would answer the next doubt unseen.
async function alone(action) {
  if (document.body.hasAttribute("aria-busy")) return;
  document.body.setAttribute("aria-busy", "true");
  try {
    await action();
  } finally {
    document.body.removeAttribute("aria-busy");
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if ("plain" in form.dataset) return;
  event.preventDefault();
  alone(() => (!form.dataset.confirm || confirm(form.dataset.confirm)) && submit(form, event.submitter));
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !withTyping()) return;
  event.preventDefault();
  alone(async () => (await saveTyping()) && location.assign(link.href));
});

addEventListener("beforeunload", (event) => withTyping() && event.preventDefault());

// The browser's Back button may bring a screen back as it was before an edit.
addEventListener("pageshow", (event) => event.persisted && refresh());
