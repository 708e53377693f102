// Ramsch on the referee's screen. It reckons as game.py does, since the phone may be offline.
import { bar, button, field, h, signed } from "../js/referee/dom.js";

const SEATS = [0, 1, 2];

export default function pad(setup, say) {
  const { least, most } = setup.pad;
  const { rounds } = setup.rules;

  function reckon({ stints, results, rulings, ended }) {
    const cost = (payer, points) => SEATS.map((seat) => (seat === payer ? -points : 0));
    const add = (rows) => SEATS.map((seat) => rows.reduce((sum, row) => sum + row[seat], 0));
    const seatOf = (player) => stints.find((stint) => stint.player === player)?.seat;
    const payments = results.slice(0, rounds).map(({ loser, points }) => cost(loser, points));
    const charges = Object.fromEntries(rulings.map(({ foul }) => [foul.id, cost(seatOf(foul.player), foul.points ?? 0)]));
    const decided = payments.length === rounds;
    const totals = add([...payments, ...Object.values(charges)]);
    return { finished: decided || ended, decided, payments, sums: add(payments), charges, totals, by_totals: false };
  }

  function ruling(foul) {
    const disqualified = foul.offence === "disqualified";
    const verdict = disqualified ? say("disqualified") : say("deducted", { n: foul.points });
    return { foul, dead: false, disqualified, verdict: [verdict], orders: [] };
  }

  function view({ table, number, draft, set, save, back, bar: mainBar }) {
    const player = ({ name }, loser) =>
      button(`${name}: ${signed(table.outcome.totals[loser])}`, () => set({ ...draft, loser }), "large block", {
        "aria-pressed": draft?.loser === loser,
      });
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
    rule: (fouls) => fouls.map(ruling),
    describe: ({ loser, points }, names) => say("loses", { name: names[loser], points }),
    brief: ({ points }) => String(points),
    stage: ({ results }) => ({ label: `${results.length}/${rounds}`, progress: results.length / rounds }),
    winner: () => null,
  };
}
