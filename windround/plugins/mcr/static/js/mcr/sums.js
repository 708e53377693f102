// A table's figures, as games/mcr/sheet.py has them. A test holds the two together.
import { turnOf } from "./rotation.js";
import { numberOf } from "./rulings.js";

/** All who play pay the winner the base; whoever is liable adds the hand's value. `plays` runs by seat. */
export function payments({ winner, discarder, value }, base, plays) {
  if (winner === null) return plays.map(() => 0);
  const owed = plays.map((pays, seat) => (seat === winner || !pays ? 0 : base + (discarder === null || seat === discarder ? value : 0)));
  return owed.map((points, seat) => (seat === winner ? owed.reduce((a, b) => a + b) : 0 - points));
}

/** By seat, whether it plays this hand. */
export const playsIn = (orders, { seats }, hand) => seats.map((_, seat) => turnOf(orders, seats.length, hand).plays(seat));

function charge({ foul, each, deducted, to_victim: toVictim }, stints, plays) {
  const seatOf = (player) => stints.find((stint) => player && stint.player === player)?.seat;
  const [offender, victim] = [seatOf(foul.player), seatOf(foul.victim)];
  if (offender === undefined) return plays.map(() => 0);
  const paid = plays.map((paid, seat) => (paid && seat !== offender ? each : 0));
  paid[offender] = 0 - deducted - paid.reduce((a, b) => a + b);
  if (victim !== undefined) {
    paid[offender] -= toVictim;
    paid[victim] += toVictim;
  }
  return paid;
}

export function reckon(table, rules, orders) {
  const { seats, stints, results, rulings, signed, ended, most_results: most } = table;
  const add = (rows) => seats.map((_, seat) => rows.reduce((sum, row) => sum + row[seat], 0));
  const paid = results.map((hand, i) => payments(hand, rules.base, playsIn(orders, table, i + 1)));
  const sound = Boolean(signed) && (signed.accepted || signed.points.reduce((a, b) => a + b) === 0);
  const short = sound && paid.length < most && !ended && add(paid).some((sum, seat) => sum !== signed.points[seat]);
  const byTotals = sound && (signed.stands || !paid.length || short);
  const sums = byTotals ? signed.points : add(paid);
  const charges = Object.fromEntries(rulings.map((ruling) => [ruling.foul.id, charge(ruling, stints, playsIn(orders, table, ruling.foul.hand ?? 1))]));
  const out = rulings.filter((ruling) => ruling.out).map(({ foul }) => foul.player);
  const present = new Set(stints.map(({ player }) => player).filter((player) => player && !out.includes(player)));
  const walkover = numberOf(rules.walkover) > 0 && !paid.length && !signed?.points.some(Boolean) && present.size <= 2;
  return {
    finished: sound || ended || paid.length >= most || walkover,
    payments: paid,
    sums,
    charges,
    totals: add([sums, ...Object.values(charges)]),
    by_totals: byTotals,
  };
}
