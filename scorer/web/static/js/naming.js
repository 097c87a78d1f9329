// The pick-list: a tapped name goes to the marked seat, and brings the pupil's opponent with it if the pairs say who.

const form = document.getElementById("naming");
const seats = () => [...form.querySelectorAll(".seat input")];
const picks = [...form.querySelectorAll("[data-pupil]")];
let active = 0;
let guessed = null; // The seat that was filled from the pairs, and may be filled from them again.

function write(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function show() {
  const names = seats().map((seat) => seat.value);
  seats().forEach((seat, i) => {
    seat.closest(".seat").classList.toggle("active", i === active);
    seat.placeholder = i === active ? form.dataset.whose : "";
  });
  for (const pick of picks) pick.setAttribute("aria-pressed", names.includes(pick.dataset.pupil));
}

function fillOpponent(at, { partner, round }) {
  const [all, other] = [seats(), 1 - at];
  if (all.length !== 2 || !partner || (all[other].value && guessed !== other)) return;
  write(all[other], partner);
  guessed = other;
  if (round && form.elements.round_id) write(form.elements.round_id, round);
}

function choose(pick) {
  const all = seats();
  const taken = all.find((seat) => seat.value === pick.pupil);
  if (taken) write(taken, all[active].value);
  write(all[active], pick.pupil);
  if (guessed === active) guessed = null;
  fillOpponent(active, pick);
  const empty = all.findIndex((seat) => !seat.value);
  if (empty >= 0) active = empty;
}

form.addEventListener("click", ({ target }) => {
  const [pick, seat] = [target.closest("[data-pupil]"), target.closest(".seat")];
  if (pick) choose(pick.dataset);
  else if (seat) active = seats().indexOf(seat.querySelector("input"));
  else if (target.closest("#swap")) {
    const names = seats().map((each) => each.value);
    seats().forEach((each, i) => write(each, names[1 - i]));
    guessed = null;
  }
  show();
});

// A name that is typed in full counts as tapped.
form.addEventListener("input", ({ target, isTrusted }) => {
  const at = seats().indexOf(target);
  if (!isTrusted || at < 0) return;
  active = at;
  if (guessed === at) guessed = null;
  const pick = picks.find((each) => each.dataset.pupil === target.value);
  if (pick) fillOpponent(at, pick.dataset);
  show();
});

document.addEventListener("refreshed", show);
active = Math.max(0, seats().findIndex((seat) => !seat.value));
show();
