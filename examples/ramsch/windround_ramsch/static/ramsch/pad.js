// Ramsch on the referee's screen. It reckons as game.py does, since the phone may be offline.
import { bar, button, field, h, signed } from "../js/referee/dom.js";

const SEATS = [0, 1, 2];

/**
 * @typedef {{loser: number, points: number}} Round
 * @typedef {{id: string, player: number, offence: string, points?: number}} Foul
 * @typedef {{stints: {seat: number, player: number}[], results: Round[], rulings: {foul: Foul}[], ended: boolean}} Play
 */

/**
 * @param {{pad: {least: number, most: number}, rules: {rounds: number}}} setup
 * @param {(word: string, values?: object) => string} say
 */
export default function pad(setup, say) {
  const { least, most } = setup.pad;
  const { rounds } = setup.rules;

  /** @param {Play} play */
  function reckon({ stints, results, rulings, ended }) {
    /** @type {(payer: number | undefined, points: number) => number[]} */
    const cost = (payer, points) => SEATS.map((seat) => (seat === payer ? -points : 0));
    /** @param {number[][]} rows */
    const add = (rows) => SEATS.map((seat) => rows.reduce((sum, row) => sum + row[seat], 0));
    /** @param {number} player */
    const seatOf = (player) => stints.find((stint) => stint.player === player)?.seat;
    const payments = results.slice(0, rounds).map(({ loser, points }) => cost(loser, points));
    const charges = Object.fromEntries(rulings.map(({ foul }) => [foul.id, cost(seatOf(foul.player), foul.points ?? 0)]));
    const decided = payments.length === rounds;
    const totals = add([...payments, ...Object.values(charges)]);
    return { finished: decided || ended, decided, payments, sums: add(payments), charges, totals, by_totals: false };
  }

  /** @param {Foul} foul */
  function ruling(foul) {
    const disqualified = foul.offence === "disqualified";
    const verdict = disqualified ? say("disqualified") : say("deducted", { n: foul.points });
    return { foul, dead: false, disqualified, verdict: [verdict], orders: [] };
  }

  /** @param {Record<string, any>} screen The head of static/js/referee/app.js says what it holds. */
  function view({ table, number, draft, set, save, back, bar: mainBar }) {
    /** @type {(stint: {name: string}, loser: number) => unknown} */
    const player = ({ name }, loser) =>
      button(`${name}: ${signed(table.outcome.totals[loser])}`, () => set({ ...draft, loser }), "large block", {
        "aria-pressed": draft?.loser === loser,
      });
    /** @param {HTMLInputElement} input */
    const type = ({ value }) => set({ ...draft, points: Number(value) || null });
    const ready = draft?.loser >= 0 && Number.isInteger(draft.points) && draft.points >= least && draft.points <= most;
    return [
      h("p.ref-prompt", `${say("numbered", { number })}: ${say("tap_loser")}`),
      h(".stack-s", table.people(number).map(player)),
      draft && field(say("card_points", { least, most }), h("input", { type: "text", inputmode: "numeric", value: draft.points, input: type })),
      h(".ref-gap"),
      draft ? bar(back(), button(say("save"), () => save({ loser: draft.loser, points: draft.points }), "primary", { disabled: !ready })) : mainBar(),
    ];
  }

  return {
    view,
    reckon,
    /** @param {Foul[]} fouls */
    rule: (fouls) => fouls.map(ruling),
    /** @type {(round: Round, names: string[]) => string} */
    describe: ({ loser, points }, names) => say("loses", { name: names[loser], points }),
    /** @param {Round} round */
    brief: ({ points }) => String(points),
    /** @param {Play} play */
    stage: ({ results }) => ({ label: `${results.length}/${rounds}`, progress: results.length / rounds }),
    winner: () => null,
  };
}
