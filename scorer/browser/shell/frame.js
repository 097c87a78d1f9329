// The frame that holds the page. The shell's address follows it, after the `#`, so a reload or a bookmark comes back.

const frame = document.querySelector("iframe");
const ROOT = new URL("../page/", import.meta.url).href;

// Of several classes, the app opens the one that was used last.
const LAST_CLASS = `class ${ROOT}`;
const CLASS_PREFIX = /^classes\/[^/]+\//;

const inAddress = () => location.hash.replace(/^#\/*/, "");
const inFrame = () => frame.contentWindow.location.href.slice(ROOT.length);

// Shows the screen that the address names, in place of the first screen.
export async function open() {
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
  frame.contentWindow.location.replace(ROOT + (location.hash ? inAddress() : lastClass()));
  await loaded;
  frame.hidden = false;
  document.getElementById("first").hidden = true;
  frame.focus();
  addEventListener("hashchange", () => inAddress() !== inFrame() && frame.contentWindow.location.replace(ROOT + inAddress()));
}

// Gives the page the files that were chosen on the first screen, or the word "sample". `static/js/app.js` takes them.
export function hand(files) {
  frame.contentWindow.postMessage({ files }, location.origin);
}

export function follow() {
  const page = frame.contentDocument;
  if (!page?.URL.startsWith(ROOT)) return;
  if (location.hash !== `#/${inFrame()}`) history.replaceState(null, "", `#/${inFrame()}`);
  document.title = page.title || document.title;
  document.documentElement.lang = page.documentElement?.lang || document.documentElement.lang;
  try {
    localStorage.setItem(LAST_CLASS, CLASS_PREFIX.exec(inFrame())?.[0] ?? "");
  } catch {
    // The store is full.
  }
}

const lastClass = () => localStorage.getItem(LAST_CLASS) ?? "";

// A response that is a file to keep, under the name in its Content-Disposition.
export function save(body, headers) {
  const disposition = headers.get("Content-Disposition");
  const encoded = /filename\*=UTF-8''([^;]+)/i.exec(disposition);
  const link = document.createElement("a");
  link.download = encoded ? decodeURIComponent(encoded[1]) : (/filename="?([^";]+)/.exec(disposition)?.[1] ?? "");
  link.href = URL.createObjectURL(new Blob([body], { type: headers.get("Content-Type") }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000); // A phone first asks where to put it.
}

frame.addEventListener("load", follow);
