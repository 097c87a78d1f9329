// A sheet's screen: a tap or a trace becomes a question for the referee, whose answer the server renders.

import { board, pick, placeNear } from "./board.js";
import { refresh } from "./live.js";
import { isTelling, tell } from "./notice.js";
import { isTracing, setTracing, traced } from "./trace.js";
import { pointOf, viewport } from "./viewport.js";

const TAP_REACH = 1; // In cells: a tap just outside the field still means the place at its edge.

const isAfloat = (panel) => getComputedStyle(panel).position === "fixed";

async function ask(question) {
  await refresh(question);
  reveal(board().querySelector(".question"));
}

// On a phone the answer covers the bottom of the screen, and must not hide what it is about.
function reveal(subject) {
  const answer = document.querySelector("#answer .answer");
  if (!answer || !subject) return;
  if (!isAfloat(answer)) return answer.scrollIntoView({ block: "nearest" });
  const { top, bottom } = subject.getBoundingClientRect();
  const room = answer.getBoundingClientRect().top;
  if (top < 0 || bottom > room) scrollBy(0, (top + bottom - room) / 2);
}

viewport.addEventListener("click", (event) => {
  const place = placeNear(pointOf(event), TAP_REACH);
  if (place) pick(place);
});
viewport.addEventListener("picked", ({ detail }) => isTracing() || ask({ at: detail.join() }));

// Any control with `data-ask` puts that question; an empty one closes the answer.
document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-ask]");
  if (!control) return;
  event.preventDefault();
  setTracing(false);
  ask(Object.fromEntries(new URLSearchParams(control.dataset.ask)));
});

document.getElementById("trace").addEventListener("click", () => {
  setTracing(!isTracing());
  if (document.querySelector("#answer .answer")) refresh();
  viewport.focus({ preventScroll: true });
  viewport.scrollIntoView({ block: isAfloat(document.getElementById("tracing")) ? "start" : "nearest" });
});
document.getElementById("trace-done").addEventListener("click", () => {
  const outline = traced();
  setTracing(false);
  viewport.focus({ preventScroll: true });
  ask({ outline });
});

// A change made far down the screen still shows what it did to the verdict.
let verdict = document.title;
document.addEventListener("refreshed", () => {
  const headline = document.querySelector("h1");
  if (document.title !== verdict && headline.getBoundingClientRect().top < 0 && !isTelling()) tell(headline.textContent);
  verdict = document.title;
});

document.getElementById("fade").addEventListener("input", ({ target }) => {
  viewport.style.setProperty("--overlay", target.value / target.max);
});
