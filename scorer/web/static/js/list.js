// A pasted or chosen class list goes to the server, which shows who is understood in it before anything is kept.

import { send } from "./live.js";
import { tell } from "./notice.js";

const card = document.getElementById("loading");
const preview = document.getElementById("preview");
let list;

async function show(row = "") {
  const response = await send(`${card.dataset.preview}?row=${row}`, { method: "POST", body: list });
  preview.innerHTML = response?.ok ? await response.text() : "";
  if (!response?.ok) return;
  tell("");
  preview.scrollIntoView({ block: "nearest" });
}

card.addEventListener("click", ({ target }) => {
  if (target.id === "read-list") list = card.querySelector("textarea").value;
  if (target.id === "read-list" || target.dataset.row) show(target.dataset.row);
});

card.addEventListener("change", async ({ target }) => {
  if (target.type !== "file" || !target.files.length) return;
  list = await target.files[0].arrayBuffer();
  target.value = "";
  show();
});
