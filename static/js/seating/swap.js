// Picking two seats or two tables. The server says what swapping them would do.
import { explainFailure } from "../refusals.js";

const board = document.querySelector("[data-swap-url]");
const panel = document.getElementById("swap");
let picked = [];
let asking;

const isTable = (key) => key.startsWith("t");
const buttonFor = (key) => board.querySelector(`[data-pick="${key}"]`);
const shown = () => [...board.querySelectorAll("section:not([hidden]) [data-pick]")];

async function show(keys) {
  for (const key of picked) buttonFor(key)?.setAttribute("aria-pressed", "false");
  picked = keys;
  for (const key of picked) buttonFor(key)?.setAttribute("aria-pressed", "true");
  asking?.abort();
  // Until the answer is in, the button of an earlier pair must not be there to press.
  panel.querySelector("[data-confirm]")?.remove();
  if (!keys.length) return panel.replaceChildren();
  asking = new AbortController();
  const failure = document.getElementById("request-failed");
  explainFailure(0);
  try {
    const query = new URLSearchParams({ one: keys[0], other: keys[1] ?? "" });
    const answer = await fetch(`${board.dataset.swapUrl}?${query}`, { signal: asking.signal });
    if (answer.redirected) return location.reload();
    explainFailure(answer.status);
    if (!answer.ok) throw new Error(answer.statusText);
    panel.innerHTML = await answer.text();
    panel.querySelector("[data-confirm]")?.focus({ preventScroll: true });
    failure.hidden = true;
  } catch (error) {
    if (error.name !== "AbortError") failure.hidden = false;
  }
}

function pick(key) {
  const [first] = picked;
  if (picked.includes(key)) show(picked.filter((other) => other !== key));
  else if (first && isTable(first) === isTable(key)) show([first, key]);
  else show([key]);
}

function cancel() {
  if (picked.length) buttonFor(picked[0])?.focus();
  show([]);
}

/** The board is one stop for Tab, so that the suggestions are the next. */
function rove(button) {
  board.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  button?.setAttribute("tabindex", "0");
}

function neighbour(button, key) {
  const all = shown();
  if (key === "ArrowDown" || key === "ArrowUp") return all[all.indexOf(button) + (key === "ArrowDown" ? 1 : -1)];
  if (key === "Home" || key === "End") return all.at(key === "Home" ? 0 : -1);
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  const tables = [...board.querySelectorAll("section:not([hidden])")];
  const here = button.closest("section");
  const there = step && tables[tables.indexOf(here) + step]?.querySelectorAll("[data-pick]");
  const row = [...here.querySelectorAll("[data-pick]")].indexOf(button);
  return there && there[Math.min(row, there.length - 1)];
}

if (board) {
  for (const button of shown()) button.tabIndex = -1;
  rove(shown()[0]);
  document.addEventListener("input", ({ target }) => target.dataset.filter && rove(shown()[0]));
  board.addEventListener("focusin", ({ target }) => rove(target));
  board.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-pick]");
    if (button) pick(button.dataset.pick);
  });
  board.addEventListener("keydown", (event) => {
    const next = event.altKey || event.metaKey ? null : neighbour(event.target, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
  panel.addEventListener("click", ({ target }) => {
    const suggestion = target.closest("[data-suggests]");
    if (suggestion) show([picked[0], suggestion.dataset.suggests]);
    if (target.closest("[data-cancel]")) cancel();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
}
