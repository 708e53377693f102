// The referee's screen. It is one page that holds its tables, so that moving between them needs no
// network. Addresses: #/SESSION is the hall, #/SESSION/TABLE a table.
//
// A game's pad is the default export of its own script: (setup, say) => an object with
//   rule(fouls)                 a ruling for each: {foul, dead, disqualified, verdict, orders}
//   reckon(table)               {finished, payments, sums, charges, totals, by_totals}
//   describe(result, names)     a sentence
//   brief(result)               a few letters for the sheet
//   stage(table)                for the hall: {label, progress from 0 to 1, or null}
//   winner(result), draw        where a ruling can void a win
//   view(turn)                  the drawing and the keys: see `turnAt` in table.js
// and, if it likes,
//   remark(table, number)       a note under a line of the sheet
//   result(table)               a finished table, drawn its own way
//   totals(turn)                the keys for signed totals: see `totalsView` in table.js
//   obstacle(table, ruling)     why that ruling cannot be given
//   moving(table, first, step)  {barred, texts}, if it matters that the lines from `first` on move
// An outcome with `decided` takes no more results. A pad's results name seats. They name
// players everywhere else.
import { tickClocks } from "../live/clock.js";
import { h, listen, patch } from "./dom.js";
import { hallView } from "./hall.js";
import { Offline } from "./offline.js";
import { project } from "./project.js";
import { guardAgainstPull } from "./pull-guard.js";
import { Queue, sameTable } from "./queue.js";
import { Sync } from "./sync.js";
import { tableView } from "./table.js";
import { queueView } from "./waiting.js";
import { speaker } from "./words.js";

const root = document.getElementById("referee");
const setup = JSON.parse(document.getElementById("referee-setup").textContent);
const say = speaker(setup.words);
const pad = (await import(setup.pad.script)).default(setup, say);
const queue = new Queue(setup.shelf);
const sync = new Sync(setup, queue, synced);
const offline = new Offline(setup, sync);

const app = {
  setup,
  say,
  pad,
  queue,
  sync,
  offline,
  items: [],
  waiting: [],
  showQueue: false,
  /** What is half entered, by table, so that a referee can be called away and come back. */
  drafts: new Map(),

  table(held) {
    const place = { session: held.session, table: held.number };
    const items = app.waiting.filter(({ entry }) => sameTable(entry, place));
    return project(held, items, sync.hall.calls.find((call) => sameTable(call, place)), setup, pad);
  },

  enter(table, entry, text) {
    const { earlier, ...sent } = entry;
    queue.add({ ...sent, ids: table.ids(), session: table.session, table: table.number }, setup.entries_url, text, earlier);
    dropMessages();
    sync.kick();
  },
};

/** A message from the page before is of that place and moment, and so is its Undo button. */
function dropMessages() {
  document.getElementById("messages")?.replaceChildren();
}

function place() {
  const [session, table] = location.hash.split("/").slice(1).map((part) => Number(part) || null);
  return setup.only ?? { session: session ?? sync.hall?.current ?? null, table };
}

let shown = "";
let heard = new Set();

/** A referee who is watching play does not watch the screen. */
function buzzForNewCalls() {
  const calls = (sync.hall?.calls ?? []).map(({ session, table }) => `${session}/${table}`);
  const fresh = setup.can.rule && calls.some((call) => !heard.has(call));
  // Browsers allow it only once the page has been touched.
  if (fresh && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([200, 100, 200]);
  heard = new Set(calls);
}

function render() {
  app.items = queue.all();
  app.waiting = app.items.filter((item) => !item.outcome);
  const { session, table } = place();
  sync.watching = session;
  const view = app.showQueue ? queueView(app) : table ? tableView(app, session, table) : hallView(app, session);
  document.body.classList.toggle("ref-at-table", Boolean(table) || app.showQueue);
  const hadFocus = root.contains(document.activeElement);
  patch(root, h("div", view));
  tickClocks();
  buzzForNewCalls();
  // For styles outside the view, which old browsers cannot select with :has().
  document.body.dataset.refLayout = root.querySelector("[data-layout]")?.dataset.layout ?? "";
  const step = `${view.dataset.key} ${root.querySelector("[data-step]")?.dataset.step}`;
  if (step !== shown) scrollTo(0, 0);
  const wanted = step !== shown && root.querySelector("[data-focus]");
  const lost = hadFocus && !root.contains(document.activeElement);
  (wanted || (lost && root.querySelector("h1")) || null)?.focus({ preventScroll: !wanted });
  shown = step;
}

function synced() {
  offline.update();
  render();
  // The rules or the release have changed. Nothing half entered may be lost to the reload.
  if (offline.outdated && sync.link === "ok" && !app.drafts.size && !app.waiting.length && queue.safe) {
    offline.outdated = false;
    location.reload();
  }
}

guardAgainstPull();
listen(root, render);
addEventListener("hashchange", () => {
  app.showQueue = false;
  dropMessages();
  render();
  sync.kick();
});
// The server never sees which table is open, and Undo should come back to it.
for (const next of document.querySelectorAll("#messages [name=next]")) next.value += location.hash;
// Entries are sent only while this page is open, and over plain HTTP a reload needs the network.
addEventListener("beforeunload", (event) => {
  const mustSignIn = sync.link === "signed-out" && queue.safe;
  if (!mustSignIn && (queue.waiting().length || (sync.link === "offline" && !offline.survivesReload))) event.preventDefault();
});
// An iPhone never asks that, so no link may lead away. The notice at the top says why.
document.addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]");
  if (sync.link !== "offline" || !link || link.getAttribute("href").startsWith("#")) return;
  event.preventDefault();
  link.closest("details")?.removeAttribute("open");
  scrollTo(0, 0);
});
document.addEventListener("submit", (event) => {
  if (sync.link !== "offline") return;
  event.preventDefault();
  document.querySelector(".staff-nav [data-staff-menu]")?.click();
  scrollTo(0, 0);
});
render();
sync.kick();
