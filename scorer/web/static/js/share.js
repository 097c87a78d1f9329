// The verdict as one picture, made from what the screen shows: its heading, the sums, and the board's own SVG.
// It goes to the device's share sheet where there is one, and is saved as a file elsewhere.

import { board } from "./board.js";
import { tell } from "./notice.js";

const [WIDTH, PAD] = [1200, 40]; // In the picture's pixels.
const STYLES = ["fill", "fill-opacity", "opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap",
  "stroke-linejoin", "font-family", "font-size", "font-weight", "text-anchor"];

async function loaded(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

// An SVG that is drawn as an image has no style sheets and fetches nothing. So its styles are written into it, and
// the photo is left out, to be drawn beneath. So are the cursor and the answer to the last tap.
async function markings(svg, width, height) {
  const copy = svg.cloneNode(true);
  const copies = copy.querySelectorAll("*");
  svg.querySelectorAll("*").forEach((original, i) => {
    const style = getComputedStyle(original);
    const keepsOpacity = !original.matches(".overlay, .overlay > :not(.veil)");
    for (const name of STYLES) if (name !== "opacity" || keepsOpacity) copies[i].setAttribute(name, style.getPropertyValue(name));
  });
  for (const part of copy.querySelectorAll("image, .question, .trace, .cursor")) part.remove();
  Object.entries({ width, height }).forEach(([name, value]) => copy.setAttribute(name, value));
  const url = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" }));
  try {
    return await loaded(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

function wrapped(pen, text) {
  const lines = [];
  for (const word of text.trim().split(/[ \n]+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= WIDTH - 2 * PAD) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function caption(pen) {
  const texts = (selector) => [...document.querySelectorAll(selector)].map((part) => part.dataset.sum ?? part.textContent);
  const parts = [
    [texts("h1"), 56, 700],
    [texts("[data-sum]"), 40, 600],
    [[texts("#verdict .badge:not(.ok), #rules-line").join(" · "), ...texts("#question h2")], 28, 400],
  ];
  let y = PAD / 2;
  return parts.flatMap(([sentences, size, weight]) => {
    const font = (pen.font = `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`);
    return sentences.flatMap((sentence) => wrapped(pen, sentence)).map((text) => ({ text, font, y: (y += 1.35 * size) }));
  });
}

async function picture() {
  const [svg, canvas] = [board(), document.createElement("canvas")];
  const pen = canvas.getContext("2d");
  const [view, lines] = [svg.viewBox.baseVal, caption(pen)];
  const scale = (WIDTH - 2 * PAD) / Math.max(view.width, view.height / 2);
  const top = lines.at(-1).y + PAD / 2;
  const box = (part) => ["x", "y", "width", "height"].map((name) => part[name].baseVal.value);
  const [photo, paper] = [svg.querySelector("image"), svg.querySelector("#paper rect")];
  const [pixels, signs] = await Promise.all([loaded(photo.href.baseVal), markings(svg, scale * view.width, scale * view.height)]);

  Object.assign(canvas, { width: WIDTH, height: Math.ceil(top + scale * view.height + PAD) });
  const colour = (name) => getComputedStyle(svg).getPropertyValue(name);
  pen.fillStyle = colour("--paper");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = colour("--ink");
  for (const { text, font, y } of lines) Object.assign(pen, { font }).fillText(text, PAD, y, WIDTH - 2 * PAD);
  pen.save();
  pen.setTransform(scale, 0, 0, scale, PAD - scale * view.x, top - scale * view.y);
  pen.rect(...box(paper));
  pen.clip();
  pen.drawImage(pixels, ...box(photo));
  pen.restore();
  pen.drawImage(signs, PAD, top);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

async function share(name) {
  const files = [new File([await picture()], `${name}.png`, { type: "image/png" })];
  if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files })) {
    try {
      return await navigator.share({ files });
    } catch (error) {
      if (error.name === "AbortError") return; // The person thought better of it.
    }
  }
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(files[0]), download: files[0].name }).click();
}

document.addEventListener("click", ({ target }) => {
  const words = target.closest("#share")?.dataset;
  if (words) share(words.name).catch(() => tell(words.failed));
});
