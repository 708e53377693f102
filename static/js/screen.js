// The hall's screen: turns its pages, sounds the notice and the gong, and keeps the display awake.
import { refresh } from "./live.js";
import { secondsLeft, serverNow, noticeSeconds } from "./live/clock.js";
import { fitText } from "./live/fit-text.js";

const PAGE_SECONDS = 10;
const CLOCK_TURNS = 5;
// After the gong the clock stays this long, then takes turns with the standings.
const GONG_SECONDS = 120;
// This close to a session's planned start, people need only their seats.
const SEATING_MS = 10 * 60 * 1000;

const all = (selector) => [...document.querySelectorAll(selector)];
let sound = null;
let lastLeft = null;
let lastPhase = null;
let began = 0;
let alarms = [];

function strike(pitch, seconds) {
  document.dispatchEvent(new CustomEvent("windround:gong", { detail: { seconds } }));
  if (sound?.state !== "running") return;
  // A gong's overtones are no multiples of its note, and the high ones die first.
  [1, 1.52, 2.03, 2.74, 3.42, 4.9].forEach((overtone, index) => {
    const tone = new OscillatorNode(sound, { frequency: pitch * overtone });
    const loudness = new GainNode(sound, { gain: 0 });
    const [start, end] = [sound.currentTime, sound.currentTime + seconds / (1 + index / 4)];
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(0.36 / (1 + index), start + 0.01);
    loudness.gain.exponentialRampToValueAtTime(0.0005, end);
    tone.connect(loudness).connect(sound.destination);
    tone.start(start);
    tone.stop(end);
  });
}

function listenToClock(clock) {
  const left = clock?.dataset.endsAt ? secondsLeft(clock) : null;
  // Only a clock that runs past the mark rings, not one that is opened or set beyond it.
  const passed = (mark) => left !== null && lastLeft > mark && left <= mark && mark - left < 5;
  if (passed(0)) strike(147, 9);
  else if (clock && passed(noticeSeconds(clock))) strike(523, 3);
  lastLeft = left;
}

// A hidden tab's intervals may come only once a minute, but a timer of its own comes on time.
function setAlarms() {
  alarms.forEach(clearTimeout);
  const clock = document.getElementById("screen-clock");
  const left = Date.parse(clock?.dataset.endsAt) - serverNow();
  const waits = clock ? [left, left - 1000 * noticeSeconds(clock)] : [];
  alarms = waits.filter((ms) => ms > 0).map((ms) => setTimeout(tick, ms + 300));
}

function inPlay() {
  return all("#live [data-clock]").some(
    ({ dataset }) => !dataset.endsAt || serverNow() < Date.parse(dataset.endsAt) + GONG_SECONDS * 1000,
  );
}

function withAnnouncement(pages, announcement) {
  const clock = inPlay() && document.getElementById("screen-clock");
  if (!announcement || (clock && !["running", "paused"].includes(clock.dataset.state))) return pages;
  return [...Array(Number(announcement.dataset.turns)).fill(announcement), ...(clock ? Array(CLOCK_TURNS).fill(pages[0]) : pages)];
}

/** With a `step` of 1 or -1, goes on to the next or the previous page. */
function turnPages(step = 0) {
  const announcement = document.getElementById("screen-announcement");
  const slides = all(".screen-slide").filter((slide) => slide !== announcement);
  const due = slides.filter(({ dataset }) => Math.abs(Date.parse(dataset.startsAt) - serverNow()) < SEATING_MS);
  const turning = withAnnouncement(inPlay() ? slides.slice(0, 1) : due.length ? due : slides, announcement);
  const phase = `${document.querySelector("[data-phase]")?.dataset.phase} ${inPlay()} ${announcement?.dataset.key}`;
  if (phase !== lastPhase) [lastPhase, began] = [phase, Date.now()];
  let turns = Math.floor((Date.now() - began) / 1000 / PAGE_SECONDS);
  const pageAt = (turn) => turning.at(turn % turning.length);
  const before = pageAt(turns);
  if (step && turning.some((slide) => slide !== before)) {
    // The clock and a long announcement each stay for several turns.
    while (pageAt(turns) === before) turns += step;
    began = Date.now() - turns * 1000 * PAGE_SECONDS;
  }
  const shown = pageAt(turns);
  for (const slide of all(".screen-slide")) slide.hidden = slide !== shown;
  if (shown && shown === announcement) fitText(shown.querySelector(".screen-announcement"));
}

function tick() {
  listenToClock(document.getElementById("screen-clock"));
  turnPages();
}

const keepAwake = () => navigator.wakeLock?.request("screen").catch(() => {});

// Browsers allow sound and the full screen only after a click.
const start = document.getElementById("screen-start");
start.hidden = false;
start.addEventListener("click", () => {
  sound ??= new AudioContext();
  sound.resume().then(() => strike(523, 1.5));
  document.documentElement.requestFullscreen?.().catch(() => {});
  start.hidden = true;
  document.querySelector(".languages")?.remove();
});
addEventListener("keydown", ({ key }) => {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  if (step) turnPages(step);
});
// The laptop may have joined another network, and the QR code is its address.
setInterval(refresh, 60000);
document.addEventListener("visibilitychange", keepAwake);
document.addEventListener("windround:updated", tick);
document.addEventListener("windround:updated", setAlarms);
document.addEventListener("visibilitychange", setAlarms);
setInterval(tick, 200);
keepAwake();
tick();
setAlarms();
