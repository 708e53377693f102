// The hand judge's form: tiles, who called Hu, and the other modes.
import { replayEarlyInput } from "../early-input.js";
import { announceHeadline, followForm } from "../ruling.js";
import { keypad } from "./keypad.js";

const form = document.getElementById("judge");
const ruling = document.getElementById("ruling");
const bar = document.getElementById("verdict-bar");
const changed = followForm({ query, stale, ruled });
const showRack = document.getElementById("rack") ? keypad(form, changed) : () => {};

function query() {
  const given = [...new FormData(form)].filter(([name, value]) => {
    const isCount = form.elements[name].tagName === "SELECT";
    return value !== "" && !(isCount && value === "0");
  });
  return new URLSearchParams(given).toString();
}

function stale() {
  bar.classList.add("judge-waiting");
  hideOwnDiscard();
}

function ruled() {
  bar.classList.remove("judge-waiting");
  announceHeadline();
  bar.querySelector("small").textContent = document.getElementById("circumstances").textContent;
  showRack(JSON.parse(document.getElementById("rack-data").textContent));
}

/** Nobody wins on their own discard, so the caller is not offered as its source. */
function hideOwnDiscard() {
  for (const source of form.querySelectorAll("[name=source]")) {
    const own = source.value === form.elements.player.value;
    source.closest("label").hidden = own;
    if (own) source.checked = false;
  }
}

/** At a table the verdict depends on who won, so that is asked first, above the keys. */
function showKeys() {
  const keys = form.querySelector(".judge-keys");
  const answered = form.elements.player.value && form.elements.source.value;
  if (!keys || !answered || keys.getBoundingClientRect().bottom <= innerHeight - bar.offsetHeight) return;
  form.querySelector(".judge-entry").scrollIntoView();
}

form.addEventListener("click", ({ target, detail }) => {
  // Arrow keys click too, with no `detail`, and must not scroll the choice out of sight.
  if (detail && target.matches(".judge-people input")) showKeys();
});
form.addEventListener("input", ({ target }) => {
  // Another hand has other winds, and perhaps other players.
  if (target.name === "hand") location.assign(`?${query()}`);
  else if (target.name) changed();
});
form.addEventListener("submit", (event) => {
  if (event.submitter?.name === "mode") {
    form.querySelector("input[name=mode]").disabled = true;
    form.action = location.pathname;
    return;
  }
  event.preventDefault();
  ruling.scrollIntoView();
});
addEventListener("pageshow", () => (form.querySelector("input[name=mode]").disabled = false));

hideOwnDiscard();
ruled();
replayEarlyInput(form);
