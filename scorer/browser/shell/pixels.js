// A decoded picture to RGB, made smaller by the plain average of each square of pixels.

// Phones refuse a canvas of more than 16 megapixels, so a picture is read in strips of about this many pixels.
const STRIP_PIXELS = 2e6;

// `rowsAt(top, count)` gives those rows as RGBA. What is clear becomes white. Gives a job's answer.
export function shrunk(width, height, rowsAt, shrink = 1) {
  const [across, down] = [Math.ceil(width / shrink), Math.ceil(height / shrink)];
  const rgb = new Uint8ClampedArray(3 * across * down);
  const step = shrink * Math.ceil(STRIP_PIXELS / width / shrink);
  for (let top = 0; top < height; top += step) {
    const count = Math.min(step, height - top);
    averageInto(rgb.subarray((3 * across * top) / shrink), rowsAt(top, count), width, count, shrink);
  }
  return { facts: { width: across, height: down }, body: rgb.buffer };
}

function onWhiteInto(rgb, rgba) {
  for (let at = 0, out = 0; at < rgba.length; at += 4, out += 3) {
    const cover = rgba[at + 3] / 255;
    const white = 255 - rgba[at + 3];
    rgb[out] = rgba[at] * cover + white;
    rgb[out + 1] = rgba[at + 1] * cover + white;
    rgb[out + 2] = rgba[at + 2] * cover + white;
  }
}

function averageInto(rgb, rgba, width, height, shrink) {
  if (shrink === 1) return onWhiteInto(rgb, rgba);
  let out = 0;
  for (let top = 0; top < height; top += shrink) {
    const bottom = Math.min(top + shrink, height);
    for (let left = 0; left < width; left += shrink) {
      const right = Math.min(left + shrink, width);
      let red = 0, green = 0, blue = 0; // The light that is absorbed.
      for (let y = top; y < bottom; y++) {
        for (let at = 4 * (y * width + left), end = 4 * (y * width + right); at < end; at += 4) {
          const cover = rgba[at + 3];
          red += (255 - rgba[at]) * cover;
          green += (255 - rgba[at + 1]) * cover;
          blue += (255 - rgba[at + 2]) * cover;
        }
      }
      const share = 1 / (255 * (bottom - top) * (right - left));
      rgb[out++] = 255 - red * share;
      rgb[out++] = 255 - green * share;
      rgb[out++] = 255 - blue * share;
    }
  }
}

export const fromRgba = (width, height, rgba, shrink) =>
  shrunk(width, height, (top, count) => rgba.subarray(4 * width * top, 4 * width * (top + count)), shrink);

// Of an ImageBitmap, a VideoFrame or a canvas. A canvas halves a picture by that same average, and sooner. It is
// asked for no more, since it would then pass over pixels, and thin lines with them.
export function fromDrawable(picture, shrink = 1) {
  const byCanvas = shrink % 2 ? 1 : 2;
  const drawn = [picture.displayWidth ?? picture.width, picture.displayHeight ?? picture.height].map((side) => side / byCanvas);
  const [width, height] = drawn.map(Math.ceil);
  const context = new OffscreenCanvas(width, 1).getContext("2d", { willReadFrequently: true });
  const rowsAt = (top, count) => {
    context.canvas.height = count; // Which also clears it.
    context.drawImage(picture, 0, -top, ...drawn);
    return context.getImageData(0, 0, width, count).data;
  };
  return shrunk(width, height, rowsAt, shrink / byCanvas);
}

// Python's BGR pixels, as a canvas takes them.
export function toImageData(bytes, width, height) {
  const image = new ImageData(width, height);
  const words = new Uint32Array(image.data.buffer);
  for (let i = 0, at = 0; i < words.length; i++, at += 3) {
    words[i] = 0xff000000 | (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
  }
  return image;
}
