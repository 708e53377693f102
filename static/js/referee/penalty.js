// Giving a penalty (who, what, and the ruling before it is given), and cancelling one.
import { bar, button, field, h, points, select } from "./dom.js";
import { naming } from "./lines.js";
import { foulFacts, offenceOf, resultText } from "./texts.js";

const NEW = "new";

export function penaltyView(at) {
  const { player, offence } = at.draft;
  return !player ? whoView(at) : !offence ? whatView(at) : rulingView(at);
}

function earlierFouls({ app, say, table }, player) {
  const mine = (foul) => foul.player === player;
  const line = (when, foul, verdict) => h("li", [when, offenceOf(app, foul.offence).name].filter(Boolean).join(" · "), h("span.muted", ` ${verdict.join(" ")}`));
  return [
    ...table.other_fouls.filter(mine).map((foul) => line(foul.session && say("session", foul), foul, foul.verdict)),
    ...table.rulings.filter(({ foul }) => mine(foul)).map(({ foul, verdict }) => line(foul.hand && say("numbered", { number: foul.hand }), foul, verdict)),
  ];
}

function record(at, player) {
  const lines = earlierFouls(at, player);
  return lines.length ? h(".small", h("h3.eyebrow", at.say("fouls", { n: lines.length })), h("ul", lines)) : h("p.small.muted", at.say("no_fouls"));
}

/** The hand in play, or the last one once play is over. */
const handNow = ({ table }) => table.hands.length + (table.outcome.finished ? 0 : 1) || null;

function whoView(at) {
  const { say, table, open } = at;
  const key = ({ player, name }) => {
    const n = earlierFouls(at, player).length;
    const click = () => open({ view: "penalty", player, hand: handNow(at) });
    return h("button.ref-person", { click }, h("strong", name), h("span.small", n ? say("fouls", { n }) : say("no_fouls")));
  };
  return [
    h(".ref-gap", { "data-step": "who" }),
    h("h2.ref-prompt", say("who")),
    h(".stack-s", table.stints.filter((stint) => table.stintOf(stint.player) === stint).map(key)),
    bar(at.backTo()),
  ];
}

function whatView(at) {
  const { app, say, table, draft, open } = at;
  const key = ({ slug, name, needs }) =>
    button(name, () => open({ ...draft, offence: slug, hand: needs.includes("minutes") ? null : draft.hand }));
  return [
    h("h2.ref-prompt", { "data-step": "what" }, say("what", table.stintOf(draft.player))),
    record(at, draft.player),
    h(".ref-gap"),
    h(".ref-offences", app.setup.offences.map(key)),
    bar(at.backTo({ view: "penalty" })),
  ];
}

/** The foul that the draft describes, or null while something is missing or out of range. */
function foulOf({ app, draft }, offence) {
  const { player, hand, victim = null, dead = false, note = "" } = draft;
  const [low, high] = offence.points_range ?? [1, app.setup.most.points];
  const whole = (text, least, most) => (!text?.trim() ? null : /^\d+$/.test(text.trim()) && +text >= least && +text <= most ? +text : NaN);
  const decimal = draft.table_points?.trim().replace(",", ".") || null;
  const foul = { offence: offence.slug, player, hand, victim, dead, note: note.trim() };
  foul.points = whole(draft.points, low, high);
  foul.minutes = whole(draft.minutes, 1, app.setup.most.minutes);
  foul.table_points = decimal && (/^\d{1,3}(\.\d\d?)?$/.test(decimal) && +decimal > 0 && +decimal <= 999 ? String(+decimal) : NaN);
  const missing = offence.needs.some((name) => foul[name] === null);
  const idle = offence.allows.includes("table_points") && !(foul.points || foul.table_points || dead);
  return missing || idle || Object.values(foul).some(Number.isNaN) ? null : foul;
}

function fields(at, offence) {
  const { app, say, table, draft, open } = at;
  const uses = (name) => offence.needs.includes(name) || offence.allows.includes(name);
  const set = (name) => (value) => open({ ...draft, [name]: value });
  const typed = (name, label, traits) =>
    field(label, h("input", { value: draft[name] ?? "", input: ({ value }) => set(name)(value), "data-key": name, ...traits }));
  const figure = (name, label, inputmode = "numeric") => uses(name) && typed(name, label, { inputmode, maxlength: 6, "data-focus": offence.needs.includes(name) });
  const [low, high] = offence.points_range ?? [1, app.setup.most.points];
  const others = table.stints.filter((stint) => table.stintOf(stint.player) === stint && stint.player !== draft.player);
  const last = Math.max(handNow(at) ?? 0, draft.hand ?? 0);
  const hands = Array.from({ length: last }, (_, i) => [last - i, say("numbered", { number: last - i })]);
  const tick = h("input", { type: "checkbox", checked: Boolean(draft.dead), input: ({ checked }) => set("dead")(checked) });
  return h(
    ".field-row",
    { "data-key": "fields" },
    figure("points", say("amount", { low, high })),
    figure("minutes", say("minutes")),
    figure("table_points", say("table_points"), "decimal"),
    uses("victim") && field(say("victim"), select([[null, "–"], ...others.map((s) => [s.player, s.name])], draft.victim, set("victim"))),
    uses("dead") && h("label.choice", tick, say("dead")),
    field(say("when"), select([...hands, [null, say("outside_play")]], draft.hand, set("hand"))),
    typed("note", say("note"), { maxlength: 500 }),
  );
}

function rulingView(at) {
  const { app, say, table, draft } = at;
  const offence = offenceOf(app, draft.offence);
  const { name, seat } = table.stintOf(draft.player);
  const foul = foulOf(at, offence);
  const rulings = foul && table.rule([...table.fouls, { ...foul, id: NEW }]);
  const ruling = rulings?.at(-1);
  const charge = ruling && app.pad.reckon({ ...table, rulings }).charges[NEW];
  const won = ruling?.dead && table.results[foul.hand - 1] && app.pad.winner(table.results[foul.hand - 1]) === seat;
  const barred = ruling?.disqualified && !app.setup.can.oversee;
  const obstacle = ruling && app.pad.obstacle?.(table, ruling);
  const give = (word, more = {}) => {
    const known = foul && table.fouls.filter((f) => ["player", "offence", "hand"].every((part) => f[part] === foul[part])).length;
    const click = () => at.enter({ kind: "penalty", foul, known, ...(foul.hand && naming(table.hands, foul.hand)), ...more }, say("entry_penalty", foulFacts(app, table, foul)));
    return button(say(word), click, "primary", { disabled: !ruling || barred || Boolean(obstacle) || !at.mayRule });
  };
  const orders = ruling?.orders.map((text) => h("p", text));
  const paid = (person, index) => (charge[index] !== 0 || charge.length <= 4) && h("div", h("dt", index === seat ? name : person.name), h("dd", points(charge[index])));
  return [
    h("div", { "data-step": "ruling" }, h("h2", `${name}: ${offence.name}`), h("p.small.muted", offence.description)),
    fields(at, offence),
    h(
      "section.card.accent.stack-s",
      { "aria-live": "polite" },
      ruling ? h(".ref-verdict", ruling.verdict.map((text) => h("p", text))) : h("p.muted", say("fill_in")),
      !won && !obstacle && charge?.some(Boolean) && h("dl.ref-paid", table.people(foul.hand ?? 1).map(paid)),
      !won && orders,
    ),
    won && [
      h("p.notice.warning", say("ask_win", { name, hand: foul.hand }), " ", say("win_goes", { what: resultText(app, table, foul.hand, table.results[foul.hand - 1]) })),
      totalsTable(at, [true, false].map((stands) => [say(stands ? "if_stands" : "if_void"), table.with({ kind: "penalty", foul, win_stands: stands })])),
      orders,
    ],
    record(at, draft.player),
    h(".ref-gap"),
    barred && h("p.notice.error", say("head_only")),
    obstacle && h("p.notice.error", { role: "alert" }, obstacle),
    bar(
      at.backTo({ view: "penalty", player: draft.player, hand: handNow(at) }),
      won ? [give("win_stands", { win_stands: true }), give("win_void", { win_stands: false })] : give("give"),
    ),
  ];
}

/** Each seat's total now, and in each of these tables, which come with their headings. */
function totalsTable({ say, table }, others) {
  const columns = [[say("totals_now"), table], ...others];
  const row = ({ name }, seat) => h("tr", h("th.fill", { scope: "row" }, name), columns.map(([, one]) => h("td.num", points(one.outcome.totals[seat]))));
  return h(
    "table.table.compact.ref-totals",
    h("thead", h("tr", h("th", say("player")), columns.map(([heading]) => h("th.num", heading)))),
    h("tbody", table.people(Infinity).map(row)),
  );
}

export function cancelView(at) {
  const { app, say, table, draft, open } = at;
  const id = app.sync.ids.get(draft.id) || draft.id;
  const cancelled = table.rulings.find(({ foul }) => foul.id === id);
  if (!cancelled) return [h(".ref-gap"), bar(at.backTo({ view: "sheet" }))];
  const without = table.with({ kind: "cancel", penalty: id });
  const { rulings } = without;
  const { hand, voids } = cancelled.foul;
  const back = voids && without.hands[hand - 1] && without.hands[hand - 1].content !== table.hands[hand - 1]?.content;
  const said = ({ verdict }) => ({ what: verdict.join(" ") });
  const steps = rulings
    .map((then) => [table.rulings.find(({ foul }) => foul.id === then.foul.id), then])
    .filter(([now, then]) => said(now).what !== said(then).what);
  const step = ([now, then]) =>
    h("li", foulFacts(app, table, now.foul).what, h("p.muted", say("was", said(now))), h("p", h("strong", say("becomes", said(then)))));
  const facts = foulFacts(app, table, cancelled.foul);
  const cancel = () => at.enter({ kind: "cancel", penalty: id, reason: draft.reason ?? "" }, say("entry_cancel", facts));
  const barred = cancelled.disqualified && !app.setup.can.oversee;
  return [
    h("div", { "data-step": "cancel" }, h("h2", say("entry_penalty", facts)), h("p.muted", said(cancelled).what)),
    h("section.card.stack-s", h("h3", say(steps.length ? "steps_down" : "no_steps")), steps.length > 0 && h("ul.stack-s.small", steps.map(step))),
    back && h("p.notice.info", say("win_back", { number: hand, what: resultText(app, without, hand, without.results[hand - 1]) })),
    voids && !back && without.hands[hand - 1]?.void_wins?.length > 0 && h("p.notice.warning", say("win_replaced", { number: hand })),
    totalsTable(at, [[say("totals_then"), without]]),
    field(say("reason"), h("input", { maxlength: 500, value: draft.reason ?? "", input: ({ value }) => open({ ...draft, reason: value }) })),
    h(".ref-gap"),
    barred && h("p.notice.error", say("head_only")),
    bar(at.backTo({ view: "sheet" }), button(say("cancel_penalty"), cancel, "danger primary", { disabled: barred || !at.mayRule })),
  ];
}
