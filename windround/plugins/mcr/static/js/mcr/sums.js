// A table's figures, as games/mcr/sheet.py has them. A test holds the two together.

const SEATS = [0, 1, 2, 3];
export const HANDS = 16;

const add = (rows) => SEATS.map((seat) => rows.reduce((sum, row) => sum + row[seat], 0));

/** Everyone pays the winner the base; whoever is liable adds the hand's value. */
export function payments({ winner, discarder, value }, base) {
  if (winner === null) return [0, 0, 0, 0];
  const owed = SEATS.map((seat) => (seat === winner ? 0 : base + (discarder === null || seat === discarder ? value : 0)));
  return SEATS.map((seat) => (seat === winner ? owed.reduce((a, b) => a + b) : 0 - owed[seat]));
}

function charge({ foul, each, deducted, to_victim: toVictim }, stints) {
  const seatOf = (player) => stints.find((stint) => player && stint.player === player)?.seat;
  const [offender, victim] = [seatOf(foul.player), seatOf(foul.victim)];
  if (offender === undefined) return [0, 0, 0, 0];
  const paid = SEATS.map((seat) => (seat === offender ? 0 - deducted - 3 * each : each));
  if (victim !== undefined) {
    paid[offender] -= toVictim;
    paid[victim] += toVictim;
  }
  return paid;
}

export function reckon({ stints, results, rulings, signed, ended }, rules) {
  const paid = results.map((hand) => payments(hand, rules.base));
  const sound = Boolean(signed) && (signed.accepted || signed.points.reduce((a, b) => a + b) === 0);
  const short = sound && paid.length < HANDS && !ended && add(paid).some((sum, seat) => sum !== signed.points[seat]);
  const byTotals = sound && (signed.stands || !paid.length || short);
  const sums = byTotals ? signed.points : add(paid);
  const charges = Object.fromEntries(rulings.map((ruling) => [ruling.foul.id, charge(ruling, stints)]));
  return {
    finished: sound || ended || paid.length >= HANDS,
    payments: paid,
    sums,
    charges,
    totals: add([sums, ...Object.values(charges)]),
    by_totals: byTotals,
  };
}
