// The bar under the page. Its sentences come from `messages/*/browser.toml`.

const WORDS = JSON.parse(document.getElementById("words").textContent);
const bar = document.getElementById("status");
const [line, progress, button] = bar.children;

export const say = (key, details = {}) =>
  WORDS[document.documentElement.lang][key].replace(/{(\w+)}/g, (_, name) => details[name]);

// `share` is from 0 to 1, or NaN for work of unknown length. An `action` is a label and what its button does.
export function show(text, { share, action } = {}) {
  bar.hidden = false;
  if (line.textContent !== text) line.textContent = text;
  progress.hidden = share === undefined;
  progress.ariaLabel = text;
  if (share >= 0) progress.value = share;
  else progress.removeAttribute("value");
  button.hidden = !action;
  [button.textContent, button.onclick] = action ?? ["", null];
}

export function hide() {
  bar.hidden = true;
}
