// Text for the pictures that Python draws, in the browser's sans-serif.

const canvas = new OffscreenCanvas(1, 1);
const context = canvas.getContext("2d", { willReadFrequently: true });

const font = (size, weight) => `${weight} ${size}px sans-serif`;

export function textWidth(text, size, weight) {
  context.font = font(size, weight);
  return Math.ceil(context.measureText(text).width);
}

// The text on a clear ground, and where in those pixels its baseline begins.
export function drawText(text, size, weight) {
  const [left, baseline] = [Math.ceil(size / 2), Math.ceil(1.3 * size)];
  const [width, height] = [textWidth(text, size, weight) + 2 * left, 2 * size];
  Object.assign(canvas, { width, height });
  context.font = font(size, weight);
  context.fillText(text, left, baseline);
  return { width, height, left, baseline, rgba: context.getImageData(0, 0, width, height).data };
}
