// Keeps a screen current without reloading it. The server renders everything; each element marked `data-live`
// is replaced when its markup has changed, so zoom, focus and half-typed names elsewhere stay as they are.

import { OFFLINE, tell } from "./notice.js";

const rendered = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.outerHTML]));
let latest = 0;

// Sends a request, and tells the person if it fails. Gives null when there was no answer at all.
export async function send(url, options = {}) {
  try {
    const response = await fetch(url, { ...options, headers: { Accept: "text/plain" } });
    if (!response.ok) tell(await response.text());
    return response;
  } catch {
    tell(OFFLINE);
    return null;
  }
}

// Renders this screen again, with `question` added to its address.
export async function refresh(question = {}) {
  const url = new URL(location);
  for (const [name, value] of Object.entries(question)) url.searchParams.set(name, value);
  const mine = ++latest;
  const response = await send(url);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (mine === latest) adopt(page);
}

function adopt(page) {
  const parts = [...page.querySelectorAll("[data-live]")];
  if (parts.map((part) => part.id).join() !== [...rendered.keys()].join()) return location.reload();
  const focused = document.activeElement;
  const home = focused.closest("[data-live]")?.id;
  for (const part of parts.filter((part) => part.outerHTML !== rendered.get(part.id))) {
    const old = document.getElementById(part.id);
    rendered.set(part.id, part.outerHTML);
    for (const folded of old.querySelectorAll("details[id][open]")) {
      part.querySelector(`#${folded.id}`)?.setAttribute("open", "");
    }
    old.replaceWith(part);
  }
  if (!focused.isConnected) refocus(focused, document.getElementById(home));
  document.title = page.title;
  document.dispatchEvent(new Event("refreshed"));
}

function refocus(gone, part) {
  const buttons = [...part.querySelectorAll("button:enabled")];
  const twin = buttons.find((button) => button.name === gone.name && button.value === gone.value);
  (twin ?? buttons[0] ?? document.querySelector(".viewport"))?.focus({ preventScroll: true });
}
