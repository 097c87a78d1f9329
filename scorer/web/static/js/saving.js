// Sends a saved class to be opened, and goes to it.

import { OFFLINE } from "./notice.js";

const input = document.querySelector("#class-file input");
const line = document.querySelector("#class-file [role=status]");

async function open(file) {
  if (file.size > Number(input.dataset.limit)) return input.dataset.tooBig;
  try {
    const response = await fetch(input.dataset.url, { method: "POST", body: file, headers: { Accept: "text/plain" } });
    if (!response.ok) return await response.text();
    location.assign(response.headers.get("Location"));
    return input.dataset.opening;
  } catch {
    return OFFLINE;
  }
}

input.addEventListener("change", async () => {
  const [file] = input.files;
  input.value = "";
  if (!file) return;
  line.textContent = input.dataset.opening;
  line.textContent = await open(file);
});
