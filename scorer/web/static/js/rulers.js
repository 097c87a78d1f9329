// Once the board is zoomed, its own numbers scroll out of sight. These stay along the viewport's top and left.

import { board } from "./board.js";
import { viewport } from "./viewport.js";

const [HEIGHT, WIDTH, LEAST_APART] = [18, 22, 20]; // In screen pixels.

const rulers = document.getElementById("rulers");

function element(name, attributes, text = "") {
  const made = document.createElementNS(rulers.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  return made;
}

function draw() {
  const [width, height] = [viewport.clientWidth, viewport.clientHeight];
  const isZoomed = viewport.scrollWidth > width + 1;
  viewport.classList.toggle("zoomed", isZoomed);
  rulers.setAttribute("width", width);
  rulers.setAttribute("height", height);
  if (!isZoomed) return rulers.replaceChildren();
  const [{ a: pitch, e, f }, box] = [board().getScreenCTM(), viewport.getBoundingClientRect()];
  const [left, top, right, bottom] = board().dataset.places.split(" ").map(Number);
  const step = [1, 2, 5].find((step) => step * pitch >= LEAST_APART) ?? 10;
  // Each number that is in view, with where it falls along its ruler.
  const along = (first, last, origin, start, end) =>
    Array.from({ length: last - first + 1 }, (_, i) => [first + i, origin + pitch * (first + i)])
      .filter(([number, at]) => number % step === 0 && at > start + 6 && at < end - 6);
  rulers.replaceChildren(
    element("path", { d: `M0 0H${width}V${HEIGHT}H${WIDTH}V${height}H0Z` }),
    ...along(left, right, e - box.left, WIDTH, width).map(([number, x]) => element("text", { x, y: 13 }, number)),
    ...along(top, bottom, f - box.top, HEIGHT, height).map(([number, y]) => element("text", { x: WIDTH / 2, y: y + 4 }, number)),
  );
}

for (const type of ["scroll", "zoomed"]) viewport.addEventListener(type, draw);
document.addEventListener("refreshed", draw);
new ResizeObserver(draw).observe(viewport);
