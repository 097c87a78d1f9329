// Stands where a server would. It serves this release's files from the device, and hands the page's requests to a shell.
//
// A file is kept, and published, under the SHA-256 of its content. So releases share what has not changed, a damaged
// download is never kept, and files of two releases cannot mix. A new release takes over only when it has all of its own.

// {version, files: {path: {hash, size, type, group}}}, where `size` is that of the download.
const RELEASE = @RELEASE@;

const SITE = self.registration.scope;
const CACHE = `scorer ${SITE}`;

// The workers' libraries compile code, but nothing may reach another host.
const WORKERS_POLICY = "default-src 'self' 'unsafe-eval' 'wasm-unsafe-eval'";

const LOOK_FOR_SHELL_MS = 1000;

const addressOf = (file) => `${SITE}files/${file.hash}`;
const failure = (name, message) => Object.assign(new Error(message), { name });

async function download(file, onProgress = () => {}) {
  let content;
  try {
    const response = await fetch(addressOf(file), { cache: "no-store" });
    const counted = new TransformStream({
      transform(chunk, next) {
        onProgress(chunk.length);
        next.enqueue(chunk);
      },
    });
    content = await new Response(response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  } catch (error) {
    throw failure("Offline", error.message);
  }
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  if ([...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") !== file.hash) {
    throw failure("Offline", "A file came damaged.");
  }
  return new Response(content, { headers: { "Content-Type": file.type, "Content-Security-Policy": WORKERS_POLICY } });
}

const keep = async (file, response) => (await caches.open(CACHE)).put(addressOf(file), response);

async function serve(file) {
  const kept = await caches.match(addressOf(file), { cacheName: CACHE });
  if (kept) return kept;
  const response = await download(file);
  await keep(file, response.clone()).catch(() => {}); // On a full store it still serves for now.
  return response;
}

// The largest first, so that they do not come last and alone.
async function missing(group) {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map((request) => request.url));
  return Object.entries(RELEASE.files)
    .map(([path, file]) => ({ path, ...file }))
    .filter((file) => !kept.has(addressOf(file)) && (!group || file.group === group))
    .sort((one, other) => other.size - one.size);
}

async function shells() {
  const tabs = await clients.matchAll({ type: "window" });
  return tabs.filter((tab) => [SITE, `${SITE}index.html`].includes(tab.url.replace(/[?#].*/, "")));
}

// Fails if the tab is closed before it has answered.
function ask(shell, message) {
  const { port1, port2 } = new MessageChannel();
  shell.postMessage(message, message.body ? [port2, message.body] : [port2]);
  let watch;
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data.answer));
    watch = setInterval(async () => (await clients.get(shell.id)) || reject(new Error("closed")), LOOK_FOR_SHELL_MS);
  }).finally(() => clearInterval(watch));
}

// All tabs share one store, so any shell may answer; but a phone freezes those that are out of sight.
async function askPage(request, path) {
  const all = await shells();
  const shell = all.find((tab) => tab.focused) ?? all.find((tab) => tab.visibilityState === "visible") ?? all[0];
  const isNavigation = request.mode === "navigate";
  if (isNavigation && (request.destination === "document" || !shell)) {
    return Response.redirect(`${SITE}#/${path.replace("page/", "")}${new URL(request.url).search}`, 303);
  }
  if (isNavigation && request.method !== "GET" && !request.referrer.startsWith(SITE)) return Response.error();
  const { method, url } = request;
  const message = { method, url, isNavigation, headers: [...request.headers], body: await request.arrayBuffer() };
  const { status, headers, body } = await ask(shell, message);
  if ([301, 302, 303, 307, 308].includes(status)) {
    const there = new URL(new Headers(headers).get("Location"), url);
    return Response.redirect(new URL(there.pathname + there.search + there.hash, url), status);
  }
  return new Response([204, 304].includes(status) ? null : body, { status, headers });
}

// Python blocks on this request while its tab's helper does a job.
async function askHelper(request) {
  const query = new URL(request.url).searchParams;
  const { facts, body } = await ask(await clients.get(query.get("tab")), { jobNumber: Number(query.get("number")) });
  return new Response(body, { headers: { "Scorer-Facts": JSON.stringify(facts) } });
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(SITE)) return;
  const path = request.url.slice(SITE.length).replace(/[?#].*/, "");
  const file = RELEASE.files[path.replace(/^page\/classes\/[^/]+\/static\//, "page/static/") || "index.html"];
  if (file) event.respondWith(serve(file));
  else if (path === "job") event.respondWith(askHelper(request));
  else if (path.startsWith("page/")) event.respondWith(askPage(request, path));
});

// On a first visit the shell asks for the files itself, so as to show their progress.
self.addEventListener("install", (event) => {
  const keepAll = async () => {
    for (const file of await missing()) await keep(file, await download(file));
  };
  if (self.registration.active) event.waitUntil(keepAll());
});

self.addEventListener("activate", (event) => {
  const dropOldFiles = async () => {
    if (self.registration.installing || self.registration.waiting) return; // Some are the next release's.
    const [cache, needed] = [await caches.open(CACHE), new Set(Object.values(RELEASE.files).map(addressOf))];
    for (const request of await cache.keys()) if (!needed.has(request.url)) await cache.delete(request);
  };
  event.waitUntil(dropOldFiles());
});

// The shell's questions, as `messages.js` sends them.
self.addEventListener("message", (event) => {
  const [{ type, group, path }, [port]] = [event.data, event.ports];
  const file = RELEASE.files[path];
  const work = {
    hello: async () => ({ id: event.source.id, version: RELEASE.version }),
    claim: () => clients.claim(),
    missing: () => missing(group),
    keep: async () => keep(file, await download(file, (progress) => port.postMessage({ progress }))),
    "take-over": () => self.skipWaiting(),
  }[type];
  event.waitUntil(
    work().then(
      (answer) => port.postMessage({ answer }),
      ({ name, message }) => port.postMessage({ error: { name, message } }),
    ),
  );
});
