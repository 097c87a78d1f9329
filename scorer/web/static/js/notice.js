// One line at the top of the screen, for what went wrong or changed out of sight.

const SHOWN_MS = 9000;
const notice = document.getElementById("notice");
let timer;

export const OFFLINE = notice.dataset.offline;

export const isTelling = () => Boolean(notice.textContent);

export function tell(message) {
  notice.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => tell(""), SHOWN_MS);
}

document.addEventListener("pointerdown", () => tell(""));
