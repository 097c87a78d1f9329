// The second tap of a double tap must not press whatever has taken the first control's place: the next doubt's
// answer, or the next sheet's Accept. So the spot under the finger is covered until the new screen could be seen.

const DOUBLE_TAP_MS = 500;
const GLANCE_MS = 300;
const CARRIED = "scorer-shield";

let press = null;
document.addEventListener("click", (event) => (press = event.detail ? [event.clientX, event.clientY] : null), true);

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function cover([x, y], until) {
  const shield = Object.assign(document.createElement("div"), { className: "shield" });
  Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
  document.body.append(shield);
  await until;
  shield.remove();
}

// Covers the spot that was just pressed while `work` is under way. A key has no spot.
export function shield(work) {
  if (press) cover(press, Promise.all([pause(DOUBLE_TAP_MS), Promise.allSettled([work]).then(() => pause(GLANCE_MS))]));
  press = null;
}

function carried(action) {
  try {
    action(sessionStorage);
  } catch {
    // The browser keeps nothing for this site. A new screen is then unshielded, and works all the same.
  }
}

addEventListener("pagehide", () => {
  const style = document.querySelector(".shield")?.style;
  if (style) carried((store) => store.setItem(CARRIED, JSON.stringify([style.left, style.top].map(parseFloat))));
});

carried((store) => {
  if (store.getItem(CARRIED)) cover(JSON.parse(store.getItem(CARRIED)), pause(GLANCE_MS));
  store.removeItem(CARRIED);
});
