// The bar under the page. Its sentences come from `messages/*/browser.toml`.

const WORDS = JSON.parse(document.getElementById("words").textContent);
const bar = document.getElementById("status");
const [line, progress, button] = bar.children;

export const say = (key, details = {}) =>
  WORDS[document.documentElement.lang][key].replace(/{(\w+)}/g, (_, name) => details[name]);

// `share` is from 0 to 1, and never a bar that moves by itself, which would slow the start. An `action` is a label and what its button does.
export function show(text, { share, action } = {}) {
  bar.hidden = false;
  if (line.textContent !== text) line.textContent = text;
  progress.hidden = share === undefined;
  progress.ariaLabel = text;
  progress.value = share ?? 0;
  button.hidden = !action;
  [button.textContent, button.onclick] = action ?? ["", null];
}

export function hide() {
  bar.hidden = true;
}
