// MCR on the referee's screen: winner, discarder or self-drawn, value, save.
// In a draft, `undefined` is not yet chosen, and null is nobody: a draw, or a self-drawn win.
import { bar, button, field, h, select } from "../referee/dom.js";
import { bench, chairChange, drawing, stageSign } from "./drawing.js";
import { PLAYING } from "./rotation.js";
import { rule } from "./rulings.js";
import { payments, playsIn, reckon } from "./sums.js";

const DRAW = { value: 0, winner: null, discarder: null };
const VALUE_KEYS = 23; // 8 to 30

export default function pad(setup, say) {
  const { rules } = setup;
  const { orders } = setup.pad;

  function describe({ winner, discarder, value, flowers, chicken }, names) {
    if (winner === null) return say("a_draw");
    const facts = { winner: names[winner], discarder: names[discarder], value };
    const parts = [say(discarder === null ? "self_drawn_win" : "discard_win", facts)];
    return [...parts, flowers && say("with_flowers", { n: flowers }), chicken && say("chicken")].filter(Boolean).join(", ");
  }

  function fault({ value, flowers = 0 }) {
    if (!Number.isInteger(value) || value > setup.pad.highest) return say("bad_value", { most: setup.pad.highest });
    if (value - flowers >= rules.minimum) return null;
    return say(flowers ? "too_low_flowers" : "too_low", { minimum: rules.minimum, value: value - flowers });
  }

  function resultOf({ winner, discarder, value, flowers, chicken }, was) {
    if (winner === null) return DRAW;
    const result = { value, winner, discarder, ...(flowers && { flowers }), ...(chicken && { chicken }) };
    // The judge's tiles and fans are of the hand that was judged, and no other.
    const same = was && ["value", "winner", "discarder", "flowers"].every((part) => was[part] === result[part]);
    return same ? { ...result, ...(was.tiles && { tiles: was.tiles }), ...(was.fans && { fans: was.fans }) } : result;
  }

  function places(turn, paid) {
    const { table, number, was } = turn;
    const draft = turn.draft ?? {};
    const { winner, discarder } = draft;
    const choosing = winner === undefined || winner === null;
    const people = table.people(number);
    return (seat) => {
      const killed = ({ dead, foul }) => dead && foul.hand === number && foul.player === people[seat].player;
      const dead = !turn.inserting && table.rulings.some(killed);
      const gone = ({ out, disqualified, foul }) => (out || (disqualified && number > (foul.hand ?? table.hands.length))) && foul.player === people[seat].player;
      const out = table.rulings.some(gone);
      const chosen = choosing ? { winner: seat, discarder: undefined } : seat === winner ? { winner: undefined, discarder: undefined } : { discarder: seat };
      const role = seat === winner ? "winner" : !choosing && seat === discarder ? "discarder" : null;
      return {
        click: () => turn.set({ ...draft, value: draft.value || undefined, ...chosen }),
        disabled: !people[seat].player || (choosing && (dead || out) && was?.winner !== seat),
        pressed: role,
        mark: role ? { text: say(role), tone: role } : dead || out ? { text: say(out ? "out_mark" : "dead_mark"), tone: "dead" } : null,
        figure: (paid ?? table.outcome.totals)[seat],
        paid,
      };
    };
  }

  function valueKeys({ draft, set }) {
    const keys = Array.from({ length: VALUE_KEYS }, (_, i) => i + Math.min(8, rules.minimum));
    const choose = (value, typed) => set({ ...draft, value, typed, asked: false });
    const typed = draft.typed ?? (draft.value && !keys.includes(draft.value) ? String(draft.value) : undefined);
    const input = ({ value }) => choose(value.trim() ? (/^\d+$/.test(value.trim()) ? Number(value) : NaN) : undefined, value);
    const flowers = Array.from({ length: setup.pad.flowers + 1 }, (_, n) => [n, n]);
    return [
      h(
        ".mcr-values",
        { role: "group", "aria-label": say("tap_value"), "data-key": "values" },
        keys.map((value) => button(value, () => choose(value), "", { "aria-pressed": value === draft.value })),
        h("input", { inputmode: "numeric", maxlength: 4, placeholder: `${keys.at(-1) + 1}+`, "aria-label": say("other_value"), value: typed ?? "", input }),
      ),
      h(
        ".mcr-extras",
        field(say("flowers"), select(flowers, draft.flowers ?? 0, (n) => set({ ...draft, flowers: n }))),
        button(say("chicken"), () => set({ ...draft, chicken: !draft.chicken }), "", { "aria-pressed": Boolean(draft.chicken) }),
      ),
    ];
  }

  function view(turn) {
    const { draft, set, number } = turn;
    const { winner, discarder, value } = draft ?? {};
    const won = winner !== undefined && winner !== null;
    const valuing = won && discarder !== undefined;
    const problem = valuing && value !== undefined && fault(draft);
    const ready = winner === null || (valuing && value !== undefined && !problem);
    const doubtful = ready && won && value >= setup.pad.doubtful && value !== turn.was?.value;
    const asking = doubtful && draft.asked;
    const paid = ready ? payments(draft, rules.base, playsIn(orders, turn.table, number)) : null;

    const selfDrawn = button(say("self_drawn"), () => set({ ...draft, discarder: null }), "", { "aria-pressed": discarder === null });
    const centre = won ? [h("span", say("numbered", { number })), selfDrawn] : stageSign(setup, say, turn);
    const step = winner === null ? "draw_help" : valuing ? "tap_value" : won ? "tap_discarder" : "tap_winner";
    const prompt = problem || (asking ? say("doubtful", { value }) : say(step));
    const draw = button(say("draw"), () => set({ ...DRAW }));
    const save = () => (doubtful && !asking ? set({ ...draft, asked: true }) : turn.save(resultOf(draft, turn.was)));
    return [
      !draft && chairChange(setup, say, turn),
      turn.earlier(),
      h(
        ".mcr-pad",
        { "data-key": "pad", class: valuing ? "valuing" : "", "data-layout": valuing ? "value" : null },
        !valuing && bench(setup, say, turn),
        drawing(setup, say, turn, places(turn, paid), centre),
        h(
          ".mcr-keys",
          { class: valuing ? "ref-keys" : "" },
          h("p.ref-prompt", { "aria-live": "polite", class: problem || asking ? "minus" : "" }, prompt),
          valuing && valueKeys(turn),
        ),
      ),
      draft
        ? bar(turn.back(), (winner === undefined || (won && turn.was)) && draw, button(asking ? say("sure", { value }) : say("save"), save, "primary", { disabled: !ready }))
        : turn.bar(draw),
    ];
  }

  /** Why this ruling cannot be given as it is, where players sit out. */
  function obstacle(table, { foul, each, to_victim: toVictim }) {
    if (table.seats.length === PLAYING || !(each || toVictim)) return null;
    if (!foul.hand) return each ? say("needs_hand") : null;
    const plays = playsIn(orders, table, foul.hand);
    const out = [foul.player, foul.victim].map(table.stintOf).find((stint) => stint && !plays[stint.seat]);
    return out ? say("not_in_hand", { name: out.name, line: foul.hand }) : null;
  }

  /** A hand's number decides who pays it. Only the players know whether they sat by the old numbers or the new. */
  function moving(table, first, step) {
    const wins = table.results.map((result, i) => ({ ...result, number: i + 1 })).filter(({ number, winner }) => number >= first && winner !== null);
    if (table.seats.length === PLAYING || !wins.length) return null;
    for (const { number, winner, discarder } of wins) {
      const plays = playsIn(orders, table, number + step);
      const out = [winner, discarder].find((seat) => seat !== null && !plays[seat]);
      if (out === undefined) continue;
      const facts = { number, line: number + step, name: table.people(number)[out].name };
      return { barred: true, texts: [say("cannot_move", facts), say("draw_first", facts), say("sat_as_shown")] };
    }
    return { barred: false, texts: [say("paid_by_others"), say("sat_as_shown")] };
  }

  return {
    view,
    obstacle,
    moving,
    describe,
    draw: DRAW,
    brief: ({ winner, value }) => (winner === null ? "–" : value),
    winner: (result) => result.winner,
    rule: (fouls, elsewhere = []) => rule(fouls, rules, say, elsewhere),
    reckon: (table) => reckon(table, rules, orders),
    stage: ({ hands, most_results: most }) => ({ label: say("numbered", { number: hands.length + 1 }), progress: hands.length / most }),
  };
}
