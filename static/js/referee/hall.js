// The hall at a glance.
import { h } from "./dom.js";
import { clock, isBehind, minutesSince } from "./time.js";
import { notices, status } from "./waiting.js";

export function hallView(app, number) {
  const { say, sync } = app;
  const session = sync.sessions.get(number);
  const tables = [...(session?.tables.values() ?? [])].sort((a, b) => a.number - b.number).map(app.table);
  const count = (test) => tables.filter(test).length;
  const tally = { all: tables.length, finished: count((t) => t.outcome.finished), confirmed: count((t) => t.confirmed) };
  // A table with no entry may score on paper. It is behind only where half of the tables have one.
  const followed = count((table) => table.hands.length) * 2 >= tables.length;
  const unpublished = sync.hall && !sync.hall.sessions.includes(number);
  return h(
    ".stack",
    { "data-key": `hall ${number}` },
    h(
      "header.spread",
      h(
        "div",
        h("h1", { tabindex: -1 }, session ? say("session", { session: number }) : say("hall")),
        session && h("p.muted.small", say("tally", tally)),
      ),
      h(".row", session?.paused_at && h("span.badge.warning", say("paused")), session && clock(session), status(app)),
    ),
    notices(app),
    h(".stack-s.ref-calls", { role: "status" }, calls(app)),
    h(".ref-notices", { role: "status" }, referred(app)),
    session
      ? h("ul.ref-hall", tables.map((table) => h("li", tile(app, session, table, followed))))
      : h("p.empty", say(unpublished ? "nothing_published" : "loading")),
    sessions(app, number),
  );
}

function calls({ say, sync }) {
  return sync.hall?.calls.map(({ session, table, at }) =>
    h(
      ".notice.message.error",
      h("p", say("calls", { table, minutes: minutesSince(at) })),
      h("a.button.small", { href: `#/${session}/${table}` }, say("go")),
    ),
  );
}

function referred({ say, sync, setup }) {
  if (!sync.hall?.referred) return null;
  const link = setup.desk_url && h("a.button.small", { href: setup.desk_url }, say("desk"));
  return h(".notice.message.info", h("p", say("referred", { n: sync.hall.referred })), link || null);
}

function tile({ say, pad }, session, table, followed) {
  const { label, progress } = pad.stage(table);
  const { finished } = table.outcome;
  const badges = [
    [table.calling, "error", say("calling")],
    [table.stopped, "error", say("stopped")],
    [table.waiting && !table.stopped, "warning", say("waiting", { n: table.waiting })],
    [table.protest, "warning", say("provisional")],
    [table.queried, "error", say("queried")],
    [(followed || table.hands.length) && isBehind(session, table, progress), "warning", say("behind")],
    [finished || table.confirmed, table.confirmed ? "success" : "info", say(table.confirmed ? "confirmed" : "finished")],
  ];
  return h(
    "a.ref-tile",
    { href: `#/${session.number}/${table.number}`, class: table.calling ? "calling" : "" },
    h("span.spread", h("strong", say("table", { table: table.number })), !finished && clock(session, table.extra_minutes)),
    !finished && h("span", label),
    !finished && progress !== null && h("progress", { value: progress, "aria-hidden": true }),
    h("span.ref-names", table.people(table.hands.length + 1).map(({ name }) => h("span", name))),
    h("span.row", badges.map(([due, tone, text]) => (due ? h("span.badge", { class: tone }, text) : null))),
  );
}

function sessions({ say, sync }, shown) {
  if (!(sync.hall?.sessions.length > 1)) return null;
  const link = (session) =>
    h("a", { href: `#/${session}`, "aria-current": session === shown ? "page" : null, "aria-label": say("session", { session }) }, session);
  return h(".stack-s", h("p.eyebrow", say("sessions")), h("nav.tabs", { "aria-label": say("sessions") }, sync.hall.sessions.map(link)));
}
