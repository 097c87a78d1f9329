// A sheet's screen: its tracing tool, the overlay's slider, and news of a changed verdict.

import { ask, isAfloat } from "./ask.js";
import { refresh } from "./live.js";
import { isTelling, tell } from "./notice.js";
import { isTracing, setTracing, traced } from "./trace.js";
import { viewport } from "./viewport.js";

document.addEventListener("click", ({ target }) => target.closest("[data-ask]") && setTracing(false));

document.getElementById("trace").addEventListener("click", () => {
  setTracing(!isTracing());
  if (document.querySelector("#answer .answer")) refresh();
  viewport.focus({ preventScroll: true });
  viewport.scrollIntoView({ block: isAfloat(document.getElementById("tracing")) ? "start" : "nearest" });
});
document.getElementById("trace-done").addEventListener("click", () => {
  viewport.focus({ preventScroll: true });
  ask({ outline: traced() }, () => setTracing(false));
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
