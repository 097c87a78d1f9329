// Sends forms without leaving the screen. `data-confirm` asks first, and `data-then` is where to go afterwards.

import { refresh, send } from "./live.js";
import { tell } from "./notice.js";

const STALE = 409;

// The version of the sheet that is on the screen. The server refuses an edit that was made to an older one.
export const revision = () => document.getElementById("revision")?.value ?? "";

async function submit(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  if (form.method === "get") {
    history.replaceState(null, "", `?${body}`);
    return refresh();
  }
  body.set("revision", revision());
  const response = await send(form.getAttribute("action"), { method: "POST", body });
  if (response?.status === STALE) return refresh();
  if (!response?.ok) return;
  tell("");
  if (form.dataset.then) return location.assign(form.dataset.then);
  if ("clears" in form.dataset) form.reset();
  await refresh();
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  // The second click of a double-click would answer the next doubt unseen.
  if (document.body.hasAttribute("aria-busy")) return;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  document.body.setAttribute("aria-busy", "true");
  try {
    await submit(form, event.submitter);
  } finally {
    document.body.removeAttribute("aria-busy");
  }
});

// The browser's Back button may bring a screen back as it was before an edit.
addEventListener("pageshow", (event) => event.persisted && refresh());
