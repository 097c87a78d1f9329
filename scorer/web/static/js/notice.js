// One line at the top of the screen: what went wrong or changed out of sight, or that an answer is being waited for.

const SHOWN_MS = 9000;
const notice = document.getElementById("notice");
let timer;

export const OFFLINE = notice.dataset.offline;
export const CHANGED_BY_YOU = notice.dataset.changedByYou;

export const isTelling = () => Boolean(notice.textContent);

const offersRetry = () => Boolean(notice.querySelector("button"));

// With `retry`, the line has a button that calls it, and stays until it is tapped or something else is told.
export function tell(message, retry) {
  if (message === OFFLINE && !retry && offersRetry()) return;
  notice.textContent = message;
  clearTimeout(timer);
  if (!retry) {
    timer = setTimeout(() => tell(""), SHOWN_MS);
    return;
  }
  const button = Object.assign(document.createElement("button"), { textContent: notice.dataset.retry });
  button.addEventListener("click", () => {
    tell("");
    retry();
  });
  notice.append(button);
}

export function showWaiting(isWaiting) {
  const line = document.getElementById("delay");
  line.textContent = isWaiting ? line.dataset.text : "";
}

document.addEventListener("pointerdown", () => offersRetry() || tell(""));
notice.addEventListener("click", ({ target }) => target === notice && tell(""));
