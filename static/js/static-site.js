// What the pages of a static site do for want of a server: they look for updates, and on a disk
// they hand "This is me" from page to page.
import { tickClocks } from "./live/clock.js";
import { morph } from "./live/morph.js";

const LOOK_EVERY_MS = 20000;

/**
 * An upload replaces this one file at the moment that it takes effect. Until the new pages have
 * been moved into their places, `pending` says where they are.
 * @typedef {{version: string, pending: Record<string, string>}} Update
 */

const file = document.body.dataset.file ?? "index.html";
const root = new URL("../".repeat(file.split("/").length - 1) || "./", location.href);
/** @type {string | undefined} */
let shownVersion;

/** @param {string} name */
const get = (name) => fetch(new URL(name, root), { cache: "no-cache" });

/** @param {Document} page */
const stylesheet = (page) => page.querySelector("link[rel=stylesheet]")?.getAttribute("href");

/** @param {string} html */
function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  // The menu is first, or its `morph` would note and restore a scroll position that has moved.
  for (const part of [".masthead", "#live"]) {
    const [old, fresh] = [document.querySelector(part), page.querySelector(part)];
    if (old && fresh) morph(old, fresh);
  }
  document.title = page.title;
  document.querySelector("link[rel=stylesheet]")?.setAttribute("href", stylesheet(page) ?? "");
  tickClocks();
  document.dispatchEvent(new CustomEvent("windround:updated"));
}

async function look() {
  const answer = await get("windround-update.json");
  if (answer.status === 404 && shownVersion) return location.reload(); // the site has been removed
  if (!answer.ok) return;
  /** @type {Update} */
  const { version, pending } = await answer.json();
  if (version === shownVersion) return;
  for (const name of pending[file] ? [pending[file], file] : [file]) {
    const page = await get(name);
    const html = page.ok ? await page.text() : "";
    if (html.trimEnd().endsWith("</html>")) {
      shownVersion = version;
      return show(html);
    }
    if (name === file && page.status === 404) location.replace(new URL("index.html", root));
  }
}

function lookIfVisible() {
  // With no connection, the next look tries again.
  if (!document.hidden) look().catch(() => {});
}

/** Firefox gives each file on a disk a storage of its own, so the choice travels in the links. */
function carryMe() {
  const key = `windround:me:${document.body.dataset.tournament}`;
  const brought = location.hash.match(/^#me=(\d*)$/);
  if (brought) {
    if (brought[1]) localStorage.setItem(key, JSON.stringify({ id: brought[1] }));
    else localStorage.removeItem(key);
    history.replaceState(null, "", "#");
  }
  const markLinks = () => {
    const id = JSON.parse(localStorage.getItem(key) ?? "null")?.id ?? "";
    for (const link of document.querySelectorAll("a")) {
      if (/^file:[^#]+\.html(#me=\d*)?$/.test(link.href)) link.hash = `me=${id}`;
    }
  };
  markLinks();
  addEventListener("click", markLinks); // after me.js has heard it on the document
}

if (location.protocol === "file:") {
  try {
    carryMe();
  } catch {
    // With storage turned off, the list of names still leads to each player's page.
  }
} else {
  lookIfVisible();
  setInterval(lookIfVisible, LOOK_EVERY_MS);
  document.addEventListener("visibilitychange", lookIfVisible);
}
