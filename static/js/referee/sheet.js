// The score sheet, with its columns in starting order, and what can be done to one of its lines.
import { bar, button, h, points } from "./dom.js";
import { lineOf, linesBefore, naming } from "./lines.js";
import { addressAt } from "./more.js";
import { offenceOf, resultText } from "./texts.js";

export function sheetView(at) {
  const { app, say, table, open } = at;
  const { payments, charges, totals, sums, by_totals: byTotals } = table.outcome;
  const cells = (figures) => figures.map((n) => h("td.num", n ? points(n) : h("span.muted", "·")));
  const remark = (...text) => h("tr.ref-remark", h("td", { colspan: totals.length + 1 }, text));
  const fouls = (test) =>
    table.rulings.filter(({ foul }) => test(foul.hand)).map(({ foul, verdict }) => {
      const click = at.mayRule ? () => open({ view: "cancel", id: foul.id }) : null;
      const about = `${table.stintOf(foul.player).name}: ${offenceOf(app, foul.offence).name}. ${verdict.join(" ")}`;
      const key = h("button.ref-line", { disabled: !click, "aria-label": `${say("penalty")}. ${about}` }, "⚑");
      return h("tbody.ref-foul", { click }, h("tr", h("th", { scope: "row" }, key), cells(charges[foul.id])), remark(about, unsent(foul)));
    });
  const unsent = (thing) => thing.unsent && [" ", h("span.badge.warning", say("unsent"))];
  const line = (hand, index) => {
    const number = index + 1;
    const click = at.locked ? null : () => open({ view: "line", number, hand: hand.id });
    const result = table.results[index];
    const label = say("entry_result", { number, what: resultText(app, table, number, result) });
    const key = h("button.ref-line", { disabled: !click, "aria-label": label }, h("b", number), h("span.muted", app.pad.brief(result)));
    const figures = cells(payments[index] ?? totals.map(() => 0));
    const about = [app.pad.remark?.(table, number), voidNote(at, hand, number), hand.amended].filter(Boolean).join(" · ");
    return [
      fouls((n) => n === number),
      h("tbody", { click }, h("tr", h("th", { scope: "row" }, key), figures), (about || hand.unsent) && remark(about, unsent(hand))),
    ];
  };
  const head = (seat, index) => {
    const names = table.stints.filter((stint) => stint.seat === index).map(({ name }) => name);
    return h("th.num", { scope: "col" }, h("span.seat", { title: seat.name }, seat.short), h("span.ref-column", names.join(" / ")));
  };
  const foot = (word, figures) => h("tr", h("th", { scope: "row" }, say(word)), figures.map((n) => h("td.num", points(n))));
  return [
    h(
      ".card.flush",
      { "data-step": "sheet" },
      h(
        "table.table.ref-sheet",
        { class: table.seats.length > 4 ? "ref-crowded" : "" },
        h("thead", h("tr", h("th", { scope: "col" }, say("word")), table.seats.map(head))),
        fouls((n) => !n),
        table.hands.map(line),
        fouls((n) => n > table.hands.length),
        h("tfoot", table.signed && foot("signed", byTotals ? sums : table.signed.points), foot("total", totals)),
      ),
    ),
    !at.locked && !(byTotals && !table.hands.length) && h("p.muted.center", say(table.hands.length + table.fouls.length ? "sheet_help" : "empty_sheet")),
    h(".ref-gap"),
    bar(at.backTo()),
  ];
}

function voidNote({ app, say, table }, hand, number) {
  return hand.void && say("void_win", { what: resultText(app, table, number, table.withSeats(hand.void)) });
}

export function lineView(at) {
  const { app, say, table, draft, open } = at;
  const number = lineOf(table.hands, { hand: app.sync.ids.get(draft.hand) || draft.hand }, draft.number);
  const hand = table.hands[number - 1];
  if (!hand || at.locked) return sheetView(at);
  // A removal is sent with the version that was on the screen when it was first asked for.
  const seen = draft.removing ? draft.seen : hand.version;
  const was = table.results[number - 1];
  const content = draft.removing ? draft.content : hand.content;
  const named = { ...naming(table.hands, number), earlier: linesBefore(table.hands, number) };
  const pad = (more) => () => open({ view: "pad", number, seen, content, ...named, pad: {}, ...more });
  const remove = () => at.enter({ kind: "remove", number, seen, hand: hand.id, was: content }, say("entry_remove", { number }));
  const room = at.mayRule && table.hands.length < table.most_results;
  const onInsert = app.pad.moving?.(table, number, +1);
  const moving = draft.removing ? app.pad.moving?.(table, number + 1, -1) : draft.inserting && onInsert;
  const insert = pad({ mode: "insert" });
  return [
    h(
      "section.card.ref-version",
      { "data-step": "line" },
      h("h2", say("numbered", { number })),
      h("p", resultText(app, table, number, was)),
      hand.void && h("p.small", voidNote(at, hand, number)),
      hand.amended && h("p.small.muted", hand.amended),
    ),
    h(".ref-gap"),
    hand.locked
      ? h("p.notice.info", say("referees_line"))
      : draft.removing || moving
      ? h(".stack-s", draft.removing && !moving?.barred && h("p.notice.error", { role: "alert" }, say("remove_ask")), moving && movingNote(at, moving))
      : h(
          ".stack-s",
          button(say("correct"), pad({ mode: "correct", was, pad: { ...was } }), "large block"),
          room && button(say("insert"), onInsert ? () => open({ ...draft, inserting: true }) : insert, "large block"),
          button(say("remove"), () => open({ ...draft, seen, content, removing: true }), "large block danger"),
        ),
    bar(
      at.backTo({ view: "sheet" }),
      !moving?.barred && (draft.removing ? button(say("remove"), remove, "danger primary") : moving && button(say("put_in"), insert, "primary")),
    ),
  ];
}

function movingNote({ app, say, table, mayRule }, { barred, texts }) {
  const { desk } = app.setup.pages ?? {};
  return [
    h(".notice.stack-s", { class: barred ? "error" : "warning", role: "alert" }, texts.map((text) => h("p", text))),
    mayRule && desk && h("a.button.large.block", { href: addressAt(table, desk) }, say("to_totals")),
  ];
}
