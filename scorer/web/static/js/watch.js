// Keeps a screen up to date with what other devices and programs do to the class.

import { isLeaving, refresh, send } from "./live.js";

const EVERY_MS = 2000;

async function look() {
  const shown = document.getElementById("changes");
  // An open list of choices would close under the person's finger.
  const choosing = document.activeElement.matches("[data-live] select");
  if (!document.hidden && !choosing && !document.body.hasAttribute("aria-busy")) {
    const response = await send(shown.dataset.url, { quiet: true });
    if (response?.ok && (await response.text()) !== shown.value && !isLeaving()) await refresh();
  }
}

async function keepLooking() {
  try {
    await look();
  } catch {
    // The connection broke in the middle of an answer. The next look will tell.
  }
  setTimeout(keepLooking, EVERY_MS);
}

setTimeout(keepLooking, EVERY_MS);
