// Four handles that a person drags, or moves with the arrow keys, onto the corners of the field.

import { ARROWS, pointOf, viewport } from "./viewport.js";

const SHIFT_STEP = 10; // Screen pixels for an arrow key with Shift; one without.

const photo = viewport.querySelector("svg");
const handles = [...photo.querySelectorAll(".handle")];
const input = document.querySelector("input[name=corners]");
const corners = input.value.split(" ").map((corner) => corner.split(",").map(Number));

const screenPixel = () => 1 / photo.getScreenCTM().a;

function draw() {
  input.value = corners.map((corner) => corner.map((value) => value.toFixed(1))).join(" ");
  document.getElementById("field").setAttribute("points", input.value);
  handles.forEach((handle, i) => handle.setAttribute("transform", `translate(${corners[i]}) scale(${screenPixel()})`));
}

function shift(i, dx, dy) {
  const { width, height } = photo.viewBox.baseVal;
  const [x, y] = corners[i];
  corners[i] = [Math.min(width, Math.max(0, x + dx)), Math.min(height, Math.max(0, y + dy))];
  draw();
}

handles.forEach((handle, i) => {
  // A handle follows the finger's movement, not its position, so that the finger need not cover the corner.
  let last;
  handle.addEventListener("pointerdown", (event) => {
    handle.setPointerCapture(event.pointerId);
    last = pointOf(event);
  });
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    event.preventDefault();
    const now = pointOf(event);
    shift(i, now[0] - last[0], now[1] - last[1]);
    last = now;
  });
  // Browsers ignore `touch-action` inside an SVG, and would scroll the page instead.
  handle.addEventListener("touchstart", (event) => event.preventDefault());
  handle.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    shift(i, ...ARROWS[event.key].map((step) => step * screenPixel() * (event.shiftKey ? SHIFT_STEP : 1)));
  });
});

new ResizeObserver(draw).observe(viewport);
viewport.addEventListener("zoomed", draw);
