// Sends chosen or dropped files one by one, with progress. A zone marked `data-opens` goes on to a lone file's sheet.

import { READING_MS, newToken, revision, saveTyping } from "./forms.js";
import { leaveFor, refresh } from "./live.js";
import { OFFLINE, tell } from "./notice.js";

const STALLED_MS = 30_000; // Between two reports of progress. A service worker makes none at all.
const READING_MS_PER_BYTE = 0.01; // A ZIP or a PDF holds many sheets.
const STALE = 409;

const zone = document.querySelector("[data-upload]");
const panel = zone.querySelector(".uploads");
const words = panel.dataset;
let queue = Promise.resolve();
let done = 0;
let total = 0;

// A Live Photo is chosen as two files, IMG_1.HEIC and IMG_1.MOV. A clip with no photo is sent, and gets its reason.
function withoutClips(files) {
  const stem = (file) => file.name.toLowerCase().replace(/(_hevc)?(\.(heic|jpe?g|mp))?\.\w+$/, "");
  const isClip = (file) => /\.(mov|mp4?)$/i.test(file.name);
  const stills = new Set(files.filter((file) => !isClip(file)).map(stem));
  return files.filter((file) => !isClip(file) || !stills.has(stem(file)));
}

export async function add(chosen, address = zone.dataset.upload) {
  const files = withoutClips(chosen);
  if (!files.length || !(await saveTyping())) return;
  if (files.length > 1 && "single" in zone.dataset) return tell(words.oneOnly);
  if (!hasUnsent()) {
    done = total = 0;
    panel.querySelector("ul").replaceChildren();
  }
  total += files.length;
  panel.hidden = false;
  if ("single" in zone.dataset) panel.scrollIntoView({ block: "center" });
  count();
  for (const file of files) {
    const row = panel.querySelector("template").content.firstElementChild.cloneNode(true);
    const url = new URL(address, location);
    const round = zone.querySelector("[name=round], [name=round_id]");
    const query = { name: file.name, revision: revision(), ...(round && { [round.name]: round.value }) };
    for (const [key, value] of Object.entries(query)) url.searchParams.set(key, value);
    if ("single" in zone.dataset) url.searchParams.set("token", newToken());
    row.querySelector("a").textContent = file.name;
    panel.querySelector("ul").append(row);
    row.querySelector("button").addEventListener("click", () => {
      done -= 1;
      if ("stale" in row.dataset) url.searchParams.set("revision", revision());
      count();
      enqueue(url, file, row);
    });
    enqueue(url, file, row);
  }
}

// The class knows a new file by its bytes, and a replacement by its token, so sending one again can do no harm.
function enqueue(url, file, row) {
  row.querySelector("button").hidden = true;
  row.querySelector("progress").hidden = false;
  queue = queue.then(async () => finish(row, await post(url, file, row)));
}

function count() {
  const summary = panel.querySelector("p");
  summary.hidden = total === 1;
  summary.querySelector("b").textContent = `${words.done} ${done} / ${total}`;
  Object.assign(summary.querySelector("progress"), { max: total, value: done });
}

// Gives {url, message, failed, retry}. XMLHttpRequest, because fetch cannot report an upload's progress.
function post(url, file, row) {
  if (file.size > Number(words.limit)) return { message: words.tooBig, failed: true };
  const [bar, status] = [row.querySelector("progress"), row.querySelector("span")];
  const showReading = () => {
    bar.removeAttribute("value");
    status.textContent = words.reading;
  };
  if (words.sending) status.textContent = words.sending;
  else showReading();
  row.parentElement.scrollTop = row.offsetTop - row.offsetHeight;
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    let timer;
    const allow = (ms) => {
      clearTimeout(timer);
      timer = setTimeout(() => request.abort(), ms);
    };
    const reading = READING_MS + READING_MS_PER_BYTE * file.size;
    allow(reading);
    request.upload.onprogress = (event) => {
      allow(event.loaded < event.total ? STALLED_MS : reading);
      bar.value = event.loaded / event.total;
    };
    request.upload.onload = () => {
      allow(reading);
      showReading();
    };
    request.onloadend = () => {
      clearTimeout(timer);
      const retry = !request.status || request.status === STALE || request.status >= 500;
      row.toggleAttribute("data-stale", request.status === STALE);
      if (request.status === 200) resolve(JSON.parse(request.responseText));
      else resolve({ message: request.responseText || OFFLINE, failed: true, retry });
    };
    request.open("POST", url);
    request.setRequestHeader("Accept", "text/plain");
    request.send(file);
  });
}

function finish(row, { url, message, failed, retry }) {
  row.querySelector("progress").hidden = true;
  row.querySelector("button").hidden = !retry;
  row.querySelector("span").textContent = message;
  row.classList.toggle("failed", failed);
  if (url) row.querySelector("a").href = url;
  done += 1;
  count();
  if (done < total) return;
  if (total === 1 && url && "opens" in zone.dataset) leaveFor(url);
  else if (message !== OFFLINE) refresh();
}

zone.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  add([...target.files]);
  target.value = "";
});

// A doubt may ask for a better photo from another part of the screen.
document.addEventListener("click", ({ target }) => target.closest("[data-retake]") && zone.querySelector("input[type=file]").click());

if ("drops" in zone.dataset) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") add([...event.dataTransfer.files]);
    });
  }
}

// A photo that was just taken is kept nowhere but here.
const hasUnsent = () => done < total || panel.querySelector("li button:not([hidden])");
addEventListener("beforeunload", (event) => hasUnsent() && event.preventDefault());
