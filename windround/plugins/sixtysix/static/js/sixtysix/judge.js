// The deal judge's form: cards, moves and the kind of suits.
import { replayEarlyInput } from "../early-input.js";
import { announceHeadline, followForm } from "../ruling.js";

const SUITS = "windround-suits";

const form = document.getElementById("case");
const { moves, marry, suits } = form.elements;
const all = (selector) => [...form.querySelectorAll(selector)];

const query = () => new URLSearchParams([...new FormData(form)].filter(([name, value]) => value && name !== "marry"));
const words = () => moves.value.split(/[\s,;]+/).filter(Boolean);
const changed = followForm({ query, stale: showCards, ruled: announceHeadline });

/** The same card or marriage in the other player's group. */
function twinOf({ name, value }) {
  const twin = name.replace(/^(tricks|left)([12])/, (_, group, seat) => `${group}${3 - seat}`);
  return twin === name ? null : form.querySelector(`[name="${twin}"][value="${value}"]`);
}

function showCards() {
  for (const box of all(".sx-key input")) box.parentNode.classList.toggle("sx-taken", Boolean(twinOf(box)?.checked));
  const played = new Set(moves ? words().map((word) => word.toUpperCase().replace(/^([12]:)?(MARRY-)?/, "")) : []);
  for (const key of all("button.sx-key")) key.disabled = played.has(key.value);
}

/** A club plays with one kind of suits, so the phone remembers them. */
function rememberedSuits(chosen) {
  try {
    if (chosen) localStorage.setItem(SUITS, chosen);
    return localStorage.getItem(SUITS);
  } catch {
    return null;
  }
}

form.addEventListener("input", ({ target }) => {
  if (target === suits) rememberedSuits(suits.value);
  if ("reload" in target.dataset) {
    const next = query();
    // Another deal has another leader.
    if (target.name === "deal") next.delete("leader");
    return location.assign(`?${next}`);
  }
  const twin = target.checked && twinOf(target);
  if (twin) twin.checked = false;
  if (target.name === "closer" && target.value) document.getElementById("at-close")?.setAttribute("open", "");
  if (target !== marry) changed();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const pressed = event.submitter?.value;
  if (!pressed) return;
  const married = marry.checked && event.submitter.matches(".sx-key");
  moves.value = (pressed === "back" ? words().slice(0, -1) : [...words(), married ? `marry-${pressed}` : pressed]).join(" ");
  if (married) marry.checked = false;
  changed();
});

form.querySelector("[data-rest]")?.addEventListener("click", ({ currentTarget }) => {
  for (const box of all(`[name="${currentTarget.dataset.rest}"]`)) box.checked = !twinOf(box).checked;
  changed();
});

const address = new URL(location);
if (!address.searchParams.has("suits") && rememberedSuits() === "german") {
  address.searchParams.set("suits", "german");
  location.replace(address);
}
showCards();
replayEarlyInput(form);
