// One line at the top of the screen, for whatever went wrong.

const SHOWN_MS = 9000;
const notice = document.getElementById("notice");
let timer;

export const OFFLINE = notice.dataset.offline;

export function tell(message) {
  notice.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => tell(""), SHOWN_MS);
}

notice.addEventListener("click", () => tell(""));
