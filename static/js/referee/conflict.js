// An entry that the server would not take as it is. Its table's queue waits until a person chooses.
import { button, h } from "./dom.js";
import { lineOf } from "./lines.js";
import { foulFacts, resultText, seatsText, totalsText } from "./texts.js";

/** Sends the stopped entry again, changed. It keeps its key and its place in the queue. */
export function resend({ queue, sync }, item, changes, text = item.text) {
  // Entries later than `lastBefore` are made on a sheet that already shows this choice.
  const lastBefore = Math.max(...queue.all().map(({ order }) => order));
  queue.put({ ...item, stop: null, lastBefore, entry: { ...item.entry, ...changes }, text });
  sync.kick();
}

/** Both accounts of the hands, line by line, and the choices that the server has worked out. */
function clashView(app, table) {
  const { say } = app;
  const item = table.stopped;
  const { rows, choices } = item.stop.clash;
  const cell = (line, asked) =>
    h("td", line ? [h("b", `${line.number}. `), line.what, line.by && h("span.small.muted", say("entered_by", { name: line.by })), asked && h("span.badge.warning", say("this_one"))] : h("span.muted", "–"));
  const row = ({ theirs, mine, differs, asked }) => h("tr", { class: differs ? "ref-differs" : "muted" }, cell(theirs), cell(mine, asked));
  const choice = ({ word, changes }, i) => button(say(word), () => resend(app, item, changes), i || !/^(both|add_mine|count_once)$/.test(word) ? "block" : "block primary");
  return [
    h("p.notice.error", { role: "alert", "data-step": "conflict" }, say("sheet_changed")),
    h(".card.flush", h("table.table.compact.ref-clash", h("thead", h("tr", h("th", say("theirs")), h("th", say("mine")))), h("tbody", rows.map(row)))),
    table.waiting > 1 && h("p.small.muted", say("held_up", { n: table.waiting - 1 })),
    h(".ref-gap"),
    h(".stack-s.ref-choices", choices.map(choice)),
  ];
}

export function conflictView(app, table, setDraft) {
  if (table.stopped.stop.clash) return clashView(app, table);
  const { say } = app;
  const item = table.stopped;
  const { entry, stop } = item;
  const number = lineOf(table.hands, entry, entry.number ?? entry.foul?.hand);
  const standing = table.hands[number - 1];
  const choice = (word, changes) => button(say(word), () => resend(app, item, changes), "large block");
  const keep = choice("keep_theirs", { give_up: "aside" });
  const penalties = (test) =>
    table.rulings.filter(test).map(({ foul }) => h("p", say("entry_penalty", foulFacts(app, table, foul))));

  let theirs = standing
    ? [h("p", say("entry_result", { number, what: resultText(app, table, number, table.results[number - 1]) })), h("p.small.muted", standing.amended), standing.void && penalties(({ foul, dead }) => dead && foul.hand === number)]
    : h("p", say("nothing"));
  // A correction of a hand that is gone comes back as a new hand, after the one that it followed.
  const mine = standing ? { seen: standing.version } : { seen: null, hand: null };
  let choices = [keep, (standing ? !standing.locked : entry.kind === "result") && choice("use_mine", mine)];
  if (stop.code === "twice") {
    theirs = penalties(({ foul }) => ["player", "offence", "hand"].every((name) => foul[name] === entry.foul[name]));
    choices = [keep, choice("give_again", { known: null })];
  } else if (stop.code === "other-totals") {
    const points = table.signed?.points ?? [];
    const replaces = points.length ? entry.players.map((player) => points[table.stintOf(player)?.seat] ?? 0) : [];
    theirs = h("p", totalsText(app, table, points));
    choices = [keep, choice("use_mine", { replaces })];
  } else if (stop.code === "win-stands") {
    choices = [choice("win_stands", { win_stands: true }), choice("win_void", { win_stands: false })];
  } else if (stop.code === "sits-out") {
    const draft = { view: "pad", mode: "again", number: number ?? entry.number, pad: {} };
    choices = [entry.kind === "result" && button(say("enter_again"), () => setDraft(draft), "large block"), keep];
  } else if (stop.code === "dead-hand" || stop.code === "out-of-session") {
    const draft = { view: "pad", mode: "again", number: number ?? entry.number, pad: {} };
    theirs = penalties(({ foul, dead, out, disqualified }) => (stop.code === "dead-hand" ? dead && foul.hand === number : out || disqualified));
    // The stop may be older than a hand-over or a cancelled ruling.
    const people = table.people(draft.number);
    const lifted = !theirs.length && people.some(({ player }) => player && player === table.winnerOf(entry.content));
    theirs = [theirs, stop.code === "out-of-session" && h("p", seatsText(app, people))];
    choices = [button(say("enter_again"), () => setDraft(draft), "large block"), standing && keep, lifted && choice("try_again", {})];
  }
  return [
    h("p.notice.error", { role: "alert", "data-step": "conflict" }, stop.detail),
    h("section.card.ref-version", h("h2.eyebrow", say("theirs")), theirs),
    h("section.card.ref-version", h("h2.eyebrow", say("mine")), h("p", item.text)),
    table.waiting > 1 && h("p.muted", say("held_up", { n: table.waiting - 1 })),
    h(".ref-gap"),
    h(".stack-s.ref-choices", choices, choice("to_desk", { give_up: "desk" })),
  ];
}
