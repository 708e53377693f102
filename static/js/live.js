// Keeps a page current. <body data-events="URL" data-revision="N"> turns it on.
// With data-source="URL" it is fetched from there, and not from its own address.
// A public page has its changes pushed. Any other hears of each revision, and fetches itself.
// On `document` it fires `windround:changed` when the server has news, `windround:updated` once
// #live shows it, and `windround:connection` (detail.connected) when that changes.
import { setServerTime, tickClocks } from "./live/clock.js";
import { morph, morphInside } from "./live/morph.js";
import { pageText, patched } from "./live/patch.js";
import { follow } from "./live/stream.js";
import { showRefusal, statusOf } from "./refusals.js";

export { serverNow } from "./live/clock.js";

const FETCH_PATIENCE_MS = 10000;
const RETRY_MS = 3000;

let connected = true;
let planned = null;
let fetching = false;
let wanted = false;
let shownTag = null;
// The revision that the last event named. The server may answer with any page since then.
let named;
// The page's text, where the server can push changes to it.
let text = null;
let restate = null;
const always = "alwaysLive" in document.body.dataset;
const source = () => document.body.dataset.source ?? location.href;

const announce = (name, detail) =>
  document.dispatchEvent(new CustomEvent(`windround:${name}`, { detail }));

function setConnected(now) {
  if (now === connected) return;
  connected = now;
  document.getElementById("connection-lost")?.toggleAttribute("hidden", now);
  announce("connection", { connected });
}

const stylesheet = (page) => page.querySelector("link[rel=stylesheet]")?.getAttribute("href");
const typing = () => document.activeElement?.matches("input, textarea, select");

function show(html, revision) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const fresh = page.getElementById("live");
  const live = document.getElementById("live");
  if (!fresh || !live) return;
  // Another stylesheet means another release, whose pages this script may not fit.
  if (stylesheet(page) !== stylesheet(document) && !typing()) return location.reload();
  morph(live, fresh);
  const [menu, freshMenu] = [document, page].map((one) => one.querySelector(".public .masthead"));
  // A second `morph` would note, and then restore, the scroll position that the first has moved.
  if (menu && freshMenu) morphInside(menu, freshMenu);
  document.title = page.title;
  document.body.dataset.revision = revision ?? page.body.dataset.revision;
  if (page.body.dataset.notice) document.body.dataset.notice = page.body.dataset.notice;
  window.htmx?.process(live);
  tickClocks();
  announce("updated");
}

/** False on a page that has no words for this, such as one with a form that someone is filling. */
function showGone() {
  const words = document.getElementById("page-gone");
  if (!words) return false;
  document.getElementById("live").replaceChildren(words.content.cloneNode(true));
  document.title = words.content.querySelector("h1").textContent;
  shownTag = null;
  keepText(null);
  return true;
}

function showPatch(patch) {
  if (patch.to === text?.tag) return;
  const next = patched(text, patch);
  if (!next) return restate();
  [text, shownTag] = [next, null];
  announce("changed", { revision: patch.revision });
  show(new TextDecoder().decode(text.utf8), patch.revision);
}

function keepText(tag, html) {
  const before = text;
  text = tag ? pageText(tag, html) : null;
  if (text?.tag !== before?.tag) restate?.(!before);
}

async function fetchPage() {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), FETCH_PATIENCE_MS);
  try {
    const address = location.href;
    const headers = named === undefined ? {} : { "X-Windround-Since": named };
    named = undefined;
    const response = await fetch(source(), { cache: "no-cache", headers, signal: patience.signal });
    setServerTime(Date.parse(response.headers.get("Date")) + 500, 1500);
    if (address === location.href && showRefusal(statusOf(response))) return true;
    if (response.status === 404 && address === location.href) return showGone();
    if (!response.ok || response.redirected) return false;
    const tag = response.headers.get("ETag");
    const html = await response.text();
    if (address === location.href && (!tag || tag !== shownTag)) {
      const textTag = response.headers.get("X-Windround-Page");
      if (!textTag || textTag !== text?.tag) show(html);
      shownTag = tag;
      keepText(textTag, html);
    }
    return true;
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
  }
}

/** Fetches the page again within `spread` ms, so that a crowd does not ask all at once. */
export function refresh(spread = 0) {
  wanted = true;
  if (planned !== null || fetching || (document.hidden && !always)) return;
  planned = setTimeout(async () => {
    [planned, wanted, fetching] = [null, false, true];
    const done = await fetchPage();
    fetching = false;
    setConnected(done);
    if (!done) setTimeout(() => connected || refresh(RETRY_MS), RETRY_MS / 3);
    else if (wanted) refresh(spread);
  }, Math.random() * spread);
}

const { events } = document.body.dataset;
const live = () => document.getElementById("live");

/** A page with no live part cannot fetch itself, so it asks whether its stream is refused. */
async function isRefused() {
  const response = await fetch(events, { method: "HEAD", cache: "no-store" }).catch(() => null);
  return Boolean(response) && showRefusal(statusOf(response));
}

function listen() {
  restate = follow(events, {
    revision: () => document.body.dataset.revision ?? "",
    page() {
      const { pathname, search } = new URL(source(), location.href);
      return text && { page: pathname + search, have: text.tag };
    },
    always,
    onPatch: showPatch,
    onTime: setServerTime,
    onOpen: () => live() || setConnected(true),
    onChange(spread, revision) {
      named = revision;
      announce("changed", { revision });
      if (live()) refresh(spread);
      else isRefused();
    },
    // Polling takes over while there is no stream, and tells whether the server is there.
    onBreak: (spread) => (live() ? refresh(spread) : isRefused().then(setConnected)),
  });
  addEventListener("offline", () => live() && refresh());
}

// A script cannot read the text that its page came from, so a public page asks for it once more.
// That is mostly answered from the browser's cache, after a 304.
const inSight = always || !document.hidden;
if (events && inSight && document.getElementById("page-gone")) fetchPage().then(listen);
else if (events) listen();
