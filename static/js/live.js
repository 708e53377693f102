// Keeps a page current. <body data-events="URL" data-revision="N"> turns it on.
// With data-source="URL" it is fetched from there, and not from its own address.
// On `document` it fires `windround:changed` when the server has news, `windround:updated` once
// #live shows it, and `windround:connection` (detail.connected) when that changes.
import { setServerTime, tickClocks } from "./live/clock.js";
import { morph } from "./live/morph.js";
import { follow } from "./live/stream.js";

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

function show(page) {
  const fresh = page.getElementById("live");
  const live = document.getElementById("live");
  if (!fresh || !live) return;
  // Another stylesheet means another release, whose pages this script may not fit.
  if (stylesheet(page) !== stylesheet(document) && !typing()) return location.reload();
  morph(live, fresh);
  document.title = page.title;
  document.body.dataset.revision = page.body.dataset.revision;
  window.htmx?.process(live);
  tickClocks();
  announce("updated");
}

async function fetchPage() {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), FETCH_PATIENCE_MS);
  try {
    const address = location.href;
    const headers = named === undefined ? {} : { "X-Windround-Since": named };
    named = undefined;
    const source = document.body.dataset.source ?? address;
    const response = await fetch(source, { cache: "no-cache", headers, signal: patience.signal });
    setServerTime(Date.parse(response.headers.get("Date")) + 500, 1500);
    if (!response.ok || response.redirected) return false;
    const tag = response.headers.get("ETag");
    const html = await response.text();
    if (address === location.href && (!tag || tag !== shownTag)) {
      show(new DOMParser().parseFromString(html, "text/html"));
      shownTag = tag;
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
  if (planned !== null || fetching || document.hidden) return;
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
if (events) {
  const live = () => document.getElementById("live");
  follow(events, {
    revision: () => document.body.dataset.revision ?? "",
    onTime: setServerTime,
    onOpen: () => live() || setConnected(true),
    onChange(spread, revision) {
      named = revision;
      announce("changed", { revision });
      if (live()) refresh(spread);
    },
    // Polling takes over while there is no stream, and tells whether the server is there.
    onBreak: (spread) => (live() ? refresh(spread) : setConnected(false)),
  });
  addEventListener("offline", () => live() && refresh());
}
