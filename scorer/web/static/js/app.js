// Only in the app, where the page is in the frame of `scorer/browser/shell`: the sample, and what the shell hands over.

const SAMPLE = new URL("../sample.jpg", import.meta.url);

// A browser that has opened one of the page's own addresses in a tab of its own.
if (parent === window) location.replace(location.href.replace(/^(.*)\/page\//, "$1/#/"));

// As if a person had chosen them.
async function choose(files) {
  if (files === "sample") files = [new File([await (await fetch(SAMPLE)).blob()], "sample.jpg", { type: "image/jpeg" })];
  const [input, chosen] = [document.querySelector("input[type=file][multiple]"), new DataTransfer()];
  for (const file of files) chosen.items.add(file);
  input.files = chosen.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

addEventListener("message", ({ source, data }) => source === parent && data.files && choose(data.files));

document.addEventListener("click", async (event) => {
  if (event.target.closest("[data-sample]")) return choose("sample");
  // Chromium would ask the site's host for such a link, and not the service worker.
  const link = event.target.closest("a[download][href]");
  if (event.defaultPrevented || link?.protocol !== location.protocol) return;
  event.preventDefault();
  const response = await fetch(link.href);
  if (!response.ok) return location.assign(link.href);
  const name = link.download || /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition"))?.[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name ?? link.pathname.split("/").at(-1) }).click();
});
