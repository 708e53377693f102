// Whether the last entry is saved, what still waits, and what became of entries that were not taken.
import { bar, button, h } from "./dom.js";
import { sameTable } from "./queue.js";

const SHUT_OUT = ["signed-out", "barred", "revoked", "gone"];

export function status(app) {
  const { say, sync, waiting } = app;
  let [tone, text] = ["success", say("saved")];
  if (waiting.some((item) => item.stop)) [tone, text] = ["error", `${say("stopped")} · ${waiting.length}`];
  else if (SHUT_OUT.includes(sync.link)) [tone, text] = ["error", [say("shut_out"), waiting.length && say("waiting", { n: waiting.length })].filter(Boolean).join(" · ")];
  else if (waiting.length === 1 && sync.link === "ok") [tone, text] = ["info", say("saving")];
  else if (waiting.length) [tone, text] = ["warning", say("waiting", { n: waiting.length })];
  else if (sync.link !== "ok") [tone, text] = ["warning", `${say(sync.link === "offline" ? "offline" : "not_taking")} · ${say("saved")}`];
  else if (app.items.length) [tone, text] = ["warning", say("see_notice")];
  const open = () => (app.showQueue = true);
  return h("button.ref-status", { click: open, "data-key": "status" }, h("span.badge", { class: tone, role: "status" }, text));
}

function linkText({ say, sync, offline }) {
  if (sync.link === "copy") return `${sync.elsewhere} ${say("link_copy")}`;
  if (sync.link !== "offline") return say(`link_${sync.link}`);
  if (!sync.hall) return say("no_tables_kept");
  const text = say(offline.survivesReload ? "offline_kept" : "link_offline");
  if (!offline.restoredFrom) return text;
  const time = new Date(offline.restoredFrom).toLocaleString(document.documentElement.lang, { weekday: "short", hour: "2-digit", minute: "2-digit" });
  return `${text} ${say("tables_from", { time })}`;
}

/** `here` is the table on the screen, which shows its own conflict. */
export function notices(app, here = null) {
  const { say, sync, queue, setup } = app;
  const note = (tone, text, action) => h(".notice.message", { class: tone }, h("p", text), action);
  const signIn = sync.link === "signed-out" && h("a.button.small", { href: setup.sign_in_url }, say("sign_in"));
  const answered = app.items.filter((item) => item.outcome);
  const stopped = app.waiting.filter(({ stop, entry }) => stop && !(here && sameTable(here, entry)));
  const told = ({ outcome, text, detail, entry }) =>
    h("span.ref-told", `${say(setup.club ? "place" : "table", entry)}. ${say(outcome === "desk" ? "went_to_desk" : "not_taken", { what: text })} ${detail}`);
  // A whole sheet may have gone to the desk, and the table must stay in view.
  const listed = app.showQueue ? answered : answered.slice(0, 1);
  const rest = answered.length > listed.length && h("span.ref-told", button(`${say("more")} (${answered.length - listed.length})`, () => (app.showQueue = true), "small"));
  return h(
    ".stack-s.ref-notices",
    { role: "status", "data-key": "notices" },
    sync.link !== "ok" && note("warning", linkText(app), signIn),
    !queue.safe && note("error", say("no_storage")),
    stopped.map(({ entry }) =>
      note("error", say("stopped_at", entry), h("a.button.small", { href: setup.club?.pad.replace("{session}", entry.session) ?? `#/${entry.session}/${entry.table}` }, say("go"))),
    ),
    answered.length > 0 && note("error", [listed.map(told), rest], button(say("ok"), () => answered.forEach((item) => queue.remove(item)), "small")),
  );
}

/** Large and in order, for the desk to type from. */
export function queueView(app) {
  const { say, waiting } = app;
  const places = waiting.map(({ entry }) => entry).filter((entry, i, all) => all.findIndex((e) => sameTable(e, entry)) === i);
  const close = () => Object.assign(app, { showQueue: false, forgetting: null });
  return h(
    ".ref-screen",
    { "data-key": "queue" },
    h("header.ref-head", h("h1.grow", { tabindex: -1 }, say("queue")), status(app)),
    notices(app),
    h("p.muted", say(waiting.length ? "queue_help" : "queue_empty")),
    places.map((place) => tableQueue(app, place)),
    h(".ref-gap"),
    bar(button(say("back"), close)),
  );
}

function tableQueue(app, place) {
  const { say, queue } = app;
  const items = app.waiting.filter(({ entry }) => sameTable(entry, place));
  const asking = app.forgetting === place.key;
  return h(
    "section.card.stack-s",
    h("h2", say("place", place)),
    h("ol.ref-queue", items.map(({ text }) => h("li", text))),
    asking && h("p.notice.error", say("forget_ask")),
    asking
      ? h(".actions", button(say("back"), () => (app.forgetting = null)), button(say("remove"), () => items.forEach((item) => queue.remove(item)), "danger"))
      : button(say("forget"), () => (app.forgetting = place.key), "small"),
  );
}
