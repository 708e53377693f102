// The desk's keyboard. Its typist looks at the paper, so keys pressed while a page is on its way
// are kept for it, and a page that needs a look beeps and waits for an Enter on its own.
import * as drafts from "./drafts.js";
import { showLine, showPayments, showTotals } from "./figures.js";
import * as moves from "./moves.js";
import { visit } from "./pages.js";
import { shift } from "./shifting.js";

const PAD_KEY = /^([0-9+\-*/]|Enter|Backspace)$/;
const MOVING_KEY = /^(Insert|ArrowUp|ArrowDown)$/;
const READING_MS = 400;
const pad = () => document.querySelector("form[data-pad]");

let busy = false;
let ahead = [];
let typedBlind = false;
let retry = null;
let speaker = null;

function beep() {
  if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  speaker ??= new AudioContext();
  const [tone, volume] = [speaker.createOscillator(), speaker.createGain()];
  [tone.frequency.value, volume.gain.value] = [330, 0.2];
  tone.connect(volume).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + 0.2);
}

function halt(element) {
  const calm = "calm" in element.dataset;
  // Digits already typed for the next sheet must not let their Enter answer this question.
  typedBlind = ahead.length > 0 && ahead.at(-1) !== "Enter";
  if (!calm || ahead.length || document.querySelector(".desk-query-first")) beep();
  ahead = [];
  // An Enter that comes sooner was on its way before the question.
  if (element.matches("button")) {
    element.dataset.unread = "";
    setTimeout(() => delete element.dataset.unread, READING_MS);
  }
  element.focus();
}

function enter(cell) {
  cell?.closest("[data-line]")?.removeAttribute("hidden");
  cell?.focus();
  cell?.select();
}

function showAround() {
  for (const badge of document.querySelectorAll("[data-draft]")) badge.hidden = !drafts.hasDraft(badge.dataset.draft);
  if (pad()) showTotals(pad());
}

function arrive() {
  const form = pad();
  if (!form) return;
  // The live board must stay on the session that the table number will open.
  const { session } = form.elements;
  const query = new URLSearchParams(location.search);
  if (session && !query.has("session")) {
    query.set("session", session.value);
    history.replaceState(null, "", `?${query}`);
  }
  drafts.restore(form);
  form.querySelectorAll("[data-line]").forEach(showLine);
  for (const cell of form.querySelectorAll("[data-line][hidden] [data-cell]")) if (cell.value) cell.closest("tr").hidden = false;
  if (form.querySelector("#desk-restored:not([hidden])")) showPayments(form);
  showAround();
  const stop = document.querySelector("[data-stop]");
  if (stop) halt(stop);
  else enter(moves.first(form));
}

async function go(address, body, form) {
  if (busy) return;
  busy = true;
  const outcome = await visit(address, body);
  busy = false;
  if (outcome === "left") return;
  if (outcome === "failed") {
    retry = () => (form ? send(form) : go(address));
    const notice = document.getElementById("desk-offline");
    notice.hidden = false;
    return halt(notice);
  }
  if (outcome === "shown" && body) drafts.forget(form);
  arrive();
  while (ahead.length && !busy) replay(ahead.shift());
}

const pressed = new WeakMap();

function send(form, button = pressed.get(form)) {
  pressed.set(form, button);
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.append(button.name, button.value);
  const address = form.getAttribute("action");
  return form.method === "post" ? go(address, fields, form) : go(`${address}?${fields}`);
}

function typed(cell) {
  const line = cell.closest("[data-line]");
  if (line) {
    line.dataset.typed = "";
    // Someone who types over several entered lines is copying the paper, not making a correction.
    if (cell.form.querySelectorAll("[data-entered][data-typed]").length > 2) cell.form.elements.retyped.value = "yes";
    showLine(line);
    showPayments(cell.form);
  } else showTotals(cell.form);
  drafts.keep(cell.form);
  const called = document.getElementById("desk-called");
  if (called) called.textContent = document.getElementById(`table-${Number(cell.value)}`)?.dataset.names ?? "";
}

function advance(cell) {
  const next = moves.forward(cell);
  if (cell.closest("[data-line][data-typed]") && cell.value) typed(cell);
  if (next === moves.SAVE) return cell.form.requestSubmit();
  if (next !== moves.REFUSE) return enter(next);
  cell.setAttribute("aria-invalid", "true");
  ahead = [];
  beep();
  cell.select();
}

let lastLine = null;

function shiftLines(step) {
  const lines = lastLine?.isConnected ? shift(lastLine, step) : [];
  if (!lines.length) return beep();
  lines.forEach(showLine);
  const cell = lastLine.querySelector("[data-cell]");
  typed(cell);
  enter(cell);
}

function atStop(stop, key) {
  if (key === "/" || key === "*") return enter(moves.first(pad()));
  const blind = typedBlind;
  typedBlind = key !== "Enter";
  if (blind || typedBlind || "unread" in stop.dataset) beep();
  else if (stop.id === "desk-offline") retry();
  else if (stop.matches("a, button")) stop.click();
  else enter(moves.first(pad()));
}

/** Whether the key was one of ours. */
function press(key, target) {
  if (target.matches("[data-stop], #desk-offline") && PAD_KEY.test(key)) atStop(target, key);
  else if (!target.matches("[data-cell]")) return false;
  else if (key === "Enter") advance(target);
  else if (key === "/" && target === target.form.querySelector("[data-cell]") && !target.value) {
    document.getElementById("desk-back")?.click();
  } else if (key === "/") enter(moves.back(target));
  else if (key === "*") enter(moves.across(target));
  else if (key === "Insert" && target.closest("[data-line]") && !target.readOnly) shiftLines(1);
  else if (key === "ArrowUp" || key === "ArrowDown") enter(moves.vertical(target, key === "ArrowUp" ? -1 : 1));
  else return false;
  return true;
}

function replay(key) {
  const cell = document.activeElement;
  if (press(key, cell) || MOVING_KEY.test(key) || !cell.matches("[data-cell]:not([readonly])")) return;
  const { selectionStart: from, selectionEnd: to } = cell;
  if (key === "Backspace") cell.setRangeText("", from === to ? Math.max(from - 1, 0) : from, to, "end");
  else cell.setRangeText(key, from, to, "end");
  typed(cell);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  // A held Enter would run through the sheet and answer its questions.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  if (busy && (PAD_KEY.test(event.key) || MOVING_KEY.test(event.key))) ahead.push(event.key);
  else if (busy || !press(event.key, event.target)) return;
  event.preventDefault();
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-cell]")) return;
  target.removeAttribute("aria-invalid");
  typed(target);
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-pad]")) return;
  event.preventDefault();
  send(event.target, event.submitter);
});

document.addEventListener("focusin", ({ target }) => (lastLine = target.closest?.("[data-line]") ?? lastLine));

document.addEventListener("click", (event) => {
  const step = event.target.closest("[data-shift]")?.dataset.shift;
  if (step) return shiftLines(Number(step));
  const link = event.target.closest("a[data-visit], a[data-forget]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if ("forget" in link.dataset) drafts.forget(pad());
  go(link.href);
});

document.addEventListener("windround:updated", showAround);
arrive();
