// The long-lived half of the app. It starts Python in a worker, and answers through it the requests of the page,
// which the service worker hands over. The page itself does not know that it has no server.

import { cookieHeader, setCookie } from "./cookies.js";
import * as frame from "./frame.js";
import { answerOfJob, beginJob } from "./helper.js";
import { question, reply } from "./messages.js";
import { connect, download, offerUpdates, restart } from "./release.js";
import { hide, say, show } from "./status.js";

const STORE_FULL = 507;

// What a verdict does not need is fetched too, for use offline: once the result of a first change is on the screen, or
// else after a pause of this long.
const PAUSE_MS = 15_000;

let python; // A promise of the worker, once it has started.
let lastRequest = Promise.resolve();
let chosen = null; // On the first screen: some files, or "sample".
let doing = () => {}; // Shows again what the shell is busy with.
let opened = false;
let changed = false;
let laterTimer, later, rehearsal;

function busy(key, share = 0, details = {}) {
  doing = () => show([chosen && say("photo-waits"), say(key, details)].filter(Boolean).join(" "), { share });
  doing();
}

function fail(error) {
  const known = { Offline: "no-network", QuotaExceededError: "no-room", CompileError: "too-old", SecurityError: "no-storage" };
  const sentence = say(known[error.name] ?? "broken", { reason: error.message.trim().split("\n").at(-1) });
  doing = () => show(sentence, { action: [say("try-again"), restart] });
  doing();
}

// A dropped connection loses neither the photo that is waiting nor the files that have come.
async function downloadFirst() {
  const megabytes = (bytes) => Math.round(bytes / 1e6);
  for (;;) {
    try {
      return await download("first", (done, all) =>
        busy("downloading", done / all, { done: megabytes(done), all: Math.max(megabytes(all), 1) }),
      );
    } catch (error) {
      if (error.name !== "Offline") throw error;
      await new Promise((again) => {
        doing = () => show(say("no-network"), { action: [say("try-again"), again] });
        doing();
        addEventListener("online", again, { once: true });
      });
    }
  }
}

// After a failure, the next screen tries again.
function downloadLater(afterMs) {
  clearTimeout(laterTimer);
  laterTimer = setTimeout(() => (later ??= download("later").catch(() => (later = null))), afterMs);
}

async function startPython(connected) {
  const { id } = await connected;
  await downloadFirst();
  busy("starting");
  const worker = new Worker(new URL("python-worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => beginJob(data);
  await new Promise((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(event.message || "python-worker.js"));
    question(worker, { type: "start", tab: id }, { onProgress: (share) => busy("starting", share) }).then(resolve, reject);
  });
  return worker;
}

async function answer({ method, url, headers, body, isNavigation }) {
  const worker = await python;
  if (opened) frame.follow();
  if (method === "POST") clearTimeout(laterTimer);
  headers.push(["Cookie", cookieHeader()], ["Accept-Language", navigator.languages.join(",")]);
  const response = await question(worker, { type: "request", method, url, headers, body }, { transfer: [body] });
  if (response.unsaved) {
    const { buffer } = new TextEncoder().encode(say("store-full"));
    return { status: STORE_FULL, headers: [["Content-Type", "text/plain; charset=utf-8"]], body: buffer };
  }
  for (const [name, value] of response.headers) if (name === "Set-Cookie") setCookie(value);
  if (method === "POST") {
    if (!changed) navigator.storage?.persist?.();
    changed = true;
    downloadLater(PAUSE_MS);
  }
  const received = new Headers(response.headers);
  if (!isNavigation || !received.get("Content-Disposition")?.startsWith("attachment")) return response;
  frame.save(response.body, received); // Not every browser saves what a service worker answers to a link.
  return { status: 204, headers: [] };
}

function answerOrFail(request) {
  const answering = answer(request);
  lastRequest = answering.catch(fail);
  return answering;
}

function choose(files) {
  if (opened) return frame.hand(files); // The camera was still open when the page took the first screen's place.
  chosen = files;
  doing();
}

// The seconds in which a visit's first photo is taken are spent on a rehearsal, which makes it quicker to read.
// Nothing depends on its outcome.
function rehearse() {
  if (!changed) rehearsal ??= python.then((worker) => question(worker, { type: "rehearse" })).catch(console.warn);
}

function watchFirstScreen() {
  const first = document.getElementById("first");
  first.addEventListener("change", ({ target }) => target.files.length && choose([...target.files]));
  first.addEventListener("click", ({ target }) => target.closest("[data-sample]") && choose("sample"));
  first.addEventListener("dragover", (event) => event.preventDefault());
  first.addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length) choose([...event.dataTransfer.files]);
  });
  addEventListener("hashchange", () => opened || doing());
  chosen = [...first.querySelectorAll("input[type=file]")].map((input) => [...input.files]).find((some) => some.length);
}

async function start() {
  navigator.serviceWorker.onmessage = (event) => reply(event, event.data.jobNumber ? answerOfJob : answerOrFail);
  watchFirstScreen();
  frame.onLoad(() => downloadLater(changed ? 0 : PAUSE_MS));
  frame.onChoosing(rehearse);
  addEventListener("online", () => opened && downloadLater(0));
  busy("starting");
  const connected = connect();
  python = startPython(connected);
  const worker = await python;
  await frame.open({ toFirstScreen: Boolean(chosen) });
  opened = true;
  hide();
  if (chosen) frame.hand(chosen);
  question(worker, { type: "prepare" });
  offerUpdates((await connected).registration, (action) => lastRequest.then(action));
}

if (!document.documentElement.dataset.unfit) start().catch(fail);
