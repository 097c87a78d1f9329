// A PDF's pages by pdf.js, wholly within the helper, which has no document to make canvases or load fonts in.

import "../pdfjs/pdf.worker.min.mjs";
import { getDocument } from "../pdfjs/pdf.min.mjs";
import { fromDrawable } from "./pixels.js";

const LIBRARY = new URL("../pdfjs/", import.meta.url).href;

class CanvasFactory {
  create(width, height) {
    const canvas = new OffscreenCanvas(width, height);
    return { canvas, context: canvas.getContext("2d", { willReadFrequently: true }) };
  }

  getNoAlphaContext(canvas) {
    return canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  }

  reset({ canvas }, width, height) {
    Object.assign(canvas, { width, height });
  }

  destroy(made) {
    this.reset(made, 0, 0);
  }
}

// Filters are SVG elements. A scan needs none.
function FilterFactory() {
  return new Proxy({}, { get: () => () => "none" });
}

async function withDocument(data, options, work) {
  const loading = getDocument({
    data,
    CanvasFactory,
    FilterFactory,
    wasmUrl: `${LIBRARY}wasm/`,
    useWorkerFetch: true,
    disableFontFace: true,
    useSystemFonts: false,
    verbosity: 0,
    ...options,
  });
  try {
    return await work(await loading.promise);
  } finally {
    await loading.destroy();
  }
}

export const countPages = (data) => withDocument(data, {}, ({ numPages }) => ({ facts: { pages: numPages } }));

export const drawPage = (data, { page: number, side, megapixels }) =>
  withDocument(data, { maxImageSize: megapixels * 1e6 }, async (pdf) => {
    const page = await pdf.getPage(number);
    const { width, height } = page.getViewport({ scale: 1 });
    const viewport = page.getViewport({ scale: side / Math.max(width, height) });
    const canvas = new OffscreenCanvas(Math.round(viewport.width), Math.round(viewport.height));
    await page.render({ canvas, viewport, intent: "print" }).promise; // Needs no animation frames.
    return fromDrawable(canvas);
  });
