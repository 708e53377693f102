// One table's screen. A draft says which view is open and holds what has been tapped so far.
import { conflictView, resend } from "./conflict.js";
import { bar, button, h, points } from "./dom.js";
import { lineOf, linesBefore, naming } from "./lines.js";
import { addressAt, endView, moreView, seatsView, totalsButton } from "./more.js";
import { cancelView, penaltyView } from "./penalty.js";
import { lineView, sheetView } from "./sheet.js";
import { offenceOf, resultText, totalsText } from "./texts.js";
import { clock, timeLeft } from "./time.js";
import { notices, status } from "./waiting.js";

const VIEWS = {
  pad: (at) => [padHeading(at), at.app.pad.view(turnAt(at))],
  penalty: penaltyView,
  cancel: cancelView,
  sheet: sheetView,
  line: lineView,
  more: moreView,
  end: endView,
  seats: seatsView,
  totals: totalsView,
};

export function tableView(app, sessionNumber, number) {
  const { say, sync, setup } = app;
  const session = sync.sessions.get(sessionNumber);
  const held = session?.tables.get(number);
  const calls = sync.hall?.calls.filter((call) => call.session !== sessionNumber || call.table !== number).length;
  const back = h(
    "a.button.quiet.ref-back",
    { href: `#/${sessionNumber}` },
    `‹ ${say("hall")}`,
    calls ? h("span.badge.error", { title: say("calling") }, h("span.visually-hidden", say("calling")), calls) : null,
  );
  return h(
    ".ref-screen",
    { "data-key": `table ${sessionNumber} ${number}`, class: setup.only ? "ref-own" : "" },
    h(
      "header.ref-head",
      !setup.only && back,
      setup.club && h("a.button.quiet.ref-back", { href: setup.club.back }, `‹ ${say("hall")}`),
      h(
        ".grow",
        h("h1", { tabindex: -1 }, say("table", { table: number })),
        h("p.muted", held && clock(session, held.extra_minutes), " ", say("session", { session: sessionNumber })),
      ),
      status(app),
    ),
    notices(app, { session: sessionNumber, table: number }),
    held ? body(context(app, session, app.table(held))) : h("p.empty", say(sync.hall && (session || !sync.hall.sessions.includes(sessionNumber)) ? "no_table" : "loading")),
  );
}

function context(app, session, table) {
  const name = `${table.session}/${table.number}`;
  // A draft names seats, so it cannot outlive a change of who sits in them.
  const seating = JSON.stringify(table.stints.map(({ seat, player }) => [seat, player]));
  if (app.drafts.get(name)?.seating !== seating) app.drafts.delete(name);
  const open = (draft) => (draft ? app.drafts.set(name, { ...draft, seating }) : app.drafts.delete(name));
  const locked = table.confirmed || app.sync.hall.final;
  return {
    app,
    say: app.say,
    session,
    table,
    locked,
    mayRule: app.setup.can.rule && !table.own && !locked,
    draft: app.drafts.get(name),
    open,
    backTo: (draft = null) => button(app.say("back"), () => open(draft)),
    enter(entry, text) {
      app.enter(table, entry, text);
      open(null);
    },
  };
}

function body(at) {
  const { app, table, draft } = at;
  if (table.stopped && draft?.mode !== "again") return [states(at), conflictView(app, table, at.open), app.setup.only && bar(callButton(at))];
  if (draft?.mode === "next" && !draft.follows) at.draft = { ...draft, ...place(table, draft.number) };
  if (draft && (draft.mode !== "again" || table.stopped)) return VIEWS[draft.view](at);
  at.draft = null;
  const over = table.outcome.finished || at.locked;
  return [states(at), over ? resultView(at) : [lastLine(at), lastPenalty(at), app.pad.view(turnAt(at))]];
}

/** Where a new hand goes: after the hands that this phone has now. */
const place = (table, number) => ({ follows: naming(table.hands, number).follows, earlier: linesBefore(table.hands, number) });

/** What a pad's `view` gets. Its own `draft` is null until the first tap. */
function turnAt(at) {
  const { app, say, table, draft } = at;
  // The number is fixed at the first tap: if another phone is quicker, the two must meet.
  const next = table.hands.length + 1;
  const base = draft ?? { view: "pad", mode: "next", number: next, ...place(table, next) };
  const { number, mode, seen, hand, follows, earlier } = base;
  return {
    table,
    number,
    draft: draft?.pad ?? null,
    /** The result that is being corrected. */
    was: base.was,
    inserting: mode === "insert",
    set: (pad) => at.open({ ...base, pad }),
    back: () => at.backTo(),
    /** The results so far, for room that the keys leave free. */
    earlier: () => earlierLines(at, table.hands.length - (draft ? 0 : 1)),
    /** The foot of the screen while nothing is being entered, with the pad's own keys first. */
    bar: (...keys) => mainBar(at, keys),
    save(result) {
      const content = table.withPlayers(result, number);
      const kind = (mode === "again" ? table.stopped.entry.kind : mode) === "insert" ? "insert" : "result";
      const text = say(`entry_${kind}`, { number, what: resultText(app, table, number, result) });
      const fouls = table.fouls.filter((foul) => mode === "next" && foul.hand === number).map(({ id }) => id);
      if (mode !== "again") return at.enter({ kind, number, content, seen, hand, follows, earlier, fouls, was: base.content }, text);
      resend(app, table.stopped, { content, ids: table.ids() }, text);
      return at.open(null);
    },
  };
}

/** The draft keeps the totals that stood when it was opened, so that a change since then is noticed. */
function totalsView(at) {
  const { app, table, draft } = at;
  const players = table.people().map(({ player }) => player);
  return app.pad.totals({
    table,
    was: draft.replaces,
    draft: draft.pad ?? null,
    set: (pad) => at.open({ ...draft, pad }),
    back: () => at.backTo(),
    /** By seat. With none, those that stand are removed. */
    save: (totals) => at.enter({ kind: "totals", players, totals, replaces: draft.replaces }, totalsText(app, table, totals)),
  });
}

function padHeading({ app, say, table, draft }) {
  const { mode, number } = draft;
  const other = mode === "next" && table.results[lineOf(table.hands, draft, number) - 1];
  if (other) return h("p.notice.warning", say("taken_meanwhile", { what: resultText(app, table, number, other) }));
  const word = { correct: "correcting", insert: "inserting" }[mode];
  return h("p.notice.info", { hidden: !word }, word && say(word, { number }));
}

/** A club has no referee to call, and confirms nothing. */
const callButton = ({ app, say, table, enter }) => !app.setup.club && button(say("call"), () => enter({ kind: "call" }, say("call")), "", { disabled: Boolean(table.calling) });

function mainBar(at, keys) {
  const { app, say, table, open } = at;
  return bar(
    keys,
    at.mayRule && button(say("penalty"), () => open({ view: "penalty" })),
    app.setup.only && !at.locked && callButton(at),
    button(say("sheet"), () => open({ view: "sheet" })),
    button(say("more"), () => open({ view: "more" })),
  );
}

function states(at) {
  const { app, say, table, session } = at;
  const { only, can, pages } = app.setup;
  const note = (tone, text, action) => h(".notice.message", { class: tone }, h("p", text), action);
  const answer = say(only ? "uncall" : "answer");
  const gong = timeLeft(session, table.extra_minutes) === 0 && !table.outcome.finished && !at.locked && !table.stopped;
  return h(
    ".stack-s.ref-notices",
    table.calling &&
      note("error", say(table.calling === "unsent" && app.sync.link !== "ok" ? "call_unsent" : "called"), button(answer, () => at.enter({ kind: "answer" }, answer), "small")),
    table.protest && note("warning", say("is_provisional")),
    table.queries?.length > 0 &&
      h(".notice.message.error", h("div", table.queries.map((text) => h("p", text)), table.queried && !at.locked && h("p.small", say("is_queried"))), h("a.button.small", { href: addressAt(table, pages.desk) }, say("desk"))),
    table.own && can.rule && note("info", say("own_table")),
    gong && note("warning", say("gong"), button(say("end"), () => at.open({ view: "end" }), "small")),
  );
}

function lineText({ app, say, table }, number) {
  const what = app.pad.describe(table.results[number - 1], table.people(number).map(({ name }) => name));
  return say("entry_result", { number, what });
}

function lastLine(at) {
  const { say, table, open } = at;
  const number = table.hands.length;
  if (!number) return !table.signed && h(".center.ref-first", button(say("draw_seats"), () => open({ view: "seats", order: [] }), "quiet"), totalsButton(at, "quiet"));
  return h(
    "button.ref-last",
    { click: () => open({ view: "line", number, hand: table.hands[number - 1].id }) },
    h("span.grow", lineText(at, number)),
    fate(say, table.hands[number - 1]),
  );
}

function earlierLines(at, count) {
  const line = (_, index) => h("li", lineText(at, index + 1));
  return h(".ref-earlier", { "data-key": "earlier", "aria-hidden": true }, h("ol", at.table.results.slice(0, count).map(line).reverse()));
}

/** Until the next result. A warning moves no figure, and would leave the referee in doubt. */
function lastPenalty({ app, say, table, open }) {
  const number = table.hands.length + 1;
  const ruling = table.rulings.filter(({ foul }) => (foul.hand ?? 1) === number).pop();
  if (!ruling) return null;
  const { foul, verdict } = ruling;
  return h(
    "button.ref-last.ref-foul",
    { click: () => open({ view: "sheet" }) },
    h("span.grow", `${table.stintOf(foul.player).name}: ${offenceOf(app, foul.offence).name}. ${verdict.join(" ")}`),
    fate(say, foul),
  );
}

const fate = (say, { unsent }) => (unsent ? h("span.badge.warning", say("unsent")) : h("span.badge.success", say("one_saved")));

function resultView(at) {
  const { app, say, table } = at;
  const { totals, finished } = table.outcome;
  // Places are the server's to give, so they show once it has every entry.
  const lines = table.waiting ? table.people(Infinity).map(({ name }, seat) => ({ name, points: totals[seat] })) : table.lines;
  const placed = finished && !table.waiting && !app.setup.club;
  const confirm = () => at.enter({ kind: "confirm", totals }, say("confirm"));
  // A correction that still waits may be what settles the query.
  const queried = at.mayRule && table.queried && !table.waiting;
  const word = table.confirmed ? "is_confirmed" : at.locked ? "is_final" : at.mayRule ? "confirm_help" : "await_referee";
  const row = (line) =>
    h("tr", h("th.fill", { scope: "row" }, line.name), h("td.num", points(line.points)), placed && h("td.num", line.table_points));
  return [
    app.pad.result?.(table) ?? h(
      ".card.flush",
      h(
        "table.table.ref-result",
        h("thead", h("tr", h("th", say("player")), h("th.num", say("points")), placed && h("th.num", say("table_points")))),
        h("tbody", [...lines].sort((a, b) => b.points - a.points).map(row)),
      ),
    ),
    !queried && h("p.notice", { class: table.confirmed ? "success" : "info" }, say(word)),
    table.signed && totalsButton(at, "block", say("correct")),
    h(".ref-gap"),
    app.setup.club && h("a.button.primary.large.block", { href: app.setup.club.done }, say("done")),
    at.mayRule && !app.setup.club && button(say("confirm"), confirm, "primary large block ref-confirm", { disabled: queried, "data-key": "confirm" }),
    mainBar(at, []),
  ];
}
