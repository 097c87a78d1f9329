// Zoom and pan for the picture in `.viewport`: buttons, Ctrl with the wheel, a pinch, or a drag with the mouse.

const MAX_ZOOM = 8;
const BUTTON_STEP = 1.6;
const WHEEL_PIXELS_TO_DOUBLE = 200;
const DRAG_PIXELS = 6; // A press that moves less than this is a click.

export const viewport = document.querySelector(".viewport");
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let zoom = 1;

const picture = () => viewport.querySelector("svg");

// Where a pointer is, in the picture's own coordinates.
export function pointOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture().getScreenCTM().inverse());
  return [x, y];
}

// Zooms by `factor`, keeping still whatever is under `anchor`, or in the middle.
function zoomBy(factor, anchor) {
  const box = viewport.getBoundingClientRect();
  const [x, y] = anchor ? [anchor.clientX - box.left, anchor.clientY - box.top] : [box.width / 2, box.height / 2];
  const wanted = Math.min(MAX_ZOOM, Math.max(1, zoom * factor));
  const [left, top] = [((viewport.scrollLeft + x) * wanted) / zoom - x, ((viewport.scrollTop + y) * wanted) / zoom - y];
  zoom = wanted;
  viewport.style.setProperty("--zoom", zoom);
  viewport.scrollTo(left, top);
  viewport.dispatchEvent(new Event("zoomed"));
}

function fitShape() {
  const { width, height } = picture().viewBox.baseVal;
  viewport.style.setProperty("--shape", width / height);
}

fitShape();
document.addEventListener("refreshed", fitShape);
document.getElementById("zoom-in").addEventListener("click", () => zoomBy(BUTTON_STEP));
document.getElementById("zoom-out").addEventListener("click", () => zoomBy(1 / BUTTON_STEP));

viewport.addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomBy(2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE), event);
});

let pinch = null;
for (const type of ["touchstart", "touchmove", "touchend"]) {
  viewport.addEventListener(type, (event) => {
    const [a, b] = event.touches;
    const before = pinch;
    pinch = b && {
      clientX: (a.clientX + b.clientX) / 2,
      clientY: (a.clientY + b.clientY) / 2,
      span: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY),
    };
    if (!pinch || !before) return;
    if (event.cancelable) event.preventDefault();
    viewport.scrollBy(before.clientX - pinch.clientX, before.clientY - pinch.clientY);
    zoomBy(pinch.span / before.span, pinch);
  });
}

// A tool that wants the drag for itself prevents the default of `pointermove`.
let dragged = 0;
viewport.addEventListener("pointerdown", () => (dragged = 0));
document.addEventListener("pointermove", (event) => {
  if (event.pointerType !== "mouse" || event.buttons !== 1 || event.defaultPrevented) return;
  if (!picture().contains(event.target)) return;
  dragged += Math.hypot(event.movementX, event.movementY);
  viewport.scrollBy(-event.movementX, -event.movementY);
});
viewport.addEventListener("click", (event) => dragged > DRAG_PIXELS && event.stopImmediatePropagation(), true);
