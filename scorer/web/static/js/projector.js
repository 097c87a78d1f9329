// Finds the largest letters at which everything fits on the screen, since nobody can scroll a projector.

const [LARGEST, SMALLEST] = [44, 11]; // Pixels.
const main = document.querySelector("main");

const isCut = (part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;

function fit() {
  for (let size = LARGEST; size >= SMALLEST; size -= 1) {
    main.style.fontSize = `${size}px`;
    if (![main, ...main.querySelectorAll("section, li > span")].some(isCut)) return;
  }
}

fit();
addEventListener("resize", fit);
document.addEventListener("refreshed", fit);
