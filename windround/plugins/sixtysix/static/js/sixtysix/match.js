// A match's figures and rulings, as games/sixtysix has them. A test holds the two together.
export const SEATS = [0, 1];
const HALFWAY = 33;

/** A stored deal's own 1 to 3. The server has made sure that its figures leave one answer. */
export function gamePoints({ ending, game_points: given, opponent_points: points, opponent_tricks: tricks }) {
  if (ending === "draw") return 0;
  if (given) return given;
  if (!points && !tricks) return 3;
  return ending === "out" && points >= HALFWAY ? 1 : 2;
}

export const winnerOf = ({ ending, player }) => (ending === "draw" ? null : ending === "out" ? player : 1 - player);

/** `lines` are the deals that count: none does once the match is won. */
export function matchOf(deals, rules) {
  const match = { lines: [], totals: [0, 0], carry: 0, winner: null };
  for (const deal of deals) {
    const winner = winnerOf(deal);
    const carried = winner === null ? 0 : match.carry;
    const points = gamePoints(deal) + carried;
    match.carry = winner === null ? match.carry + Number(rules.draws_carry) : 0;
    match.lines.push({ winner, points, carried });
    if (winner !== null && (match.totals[winner] += points) >= rules.match_points) return { ...match, winner };
  }
  return match;
}

export function reckon({ stints, results, rulings, ended, signed }, rules) {
  const match = matchOf(results, rules);
  const short = match.winner === null && !ended && String(signed?.points) !== String(match.totals);
  const byTotals = Boolean(signed && (signed.stands || !results.length || short));
  const sums = byTotals ? signed.points : match.totals;
  const seatOf = ({ foul }) => stints.find(({ player }) => player && player === foul.player)?.seat;
  const lost = rulings.filter((ruling) => (ruling.forfeit || ruling.disqualified) && seatOf(ruling) !== undefined);
  const score = lost.length ? SEATS.map((seat) => (lost.some((r) => seatOf(r) === seat) ? 0 : rules.match_points)) : sums;
  // Of each seat's forfeits the last stands, and the earlier of those carries the change of score.
  const carrier = lost.find((ruling, i) => !lost.slice(i + 1).some((later) => seatOf(later) === seatOf(ruling)));
  const charge = (ruling) =>
    SEATS.map((seat) => (ruling === carrier ? score[seat] - sums[seat] : 0) - (seatOf(ruling) === seat ? ruling.deducted : 0));
  const charges = Object.fromEntries(rulings.map((ruling) => [ruling.foul.id, charge(ruling)]));
  const decided = match.winner !== null || lost.length > 0;
  return {
    finished: decided || ended || Boolean(signed),
    decided,
    forfeit: lost.length > 0,
    score,
    payments: match.lines.map(({ winner, points }) => SEATS.map((seat) => (seat === winner ? points : 0))),
    sums,
    charges,
    totals: SEATS.map((seat) => Object.values(charges).reduce((sum, row) => sum + row[seat], sums[seat])),
    by_totals: byTotals,
  };
}

export function rule(fouls, rules, say) {
  return fouls.map((foul) => {
    const [forfeit, disqualified] = [foul.offence === "forfeit", foul.offence === "disqualified"];
    const deducted = foul.points ?? 0;
    const word = forfeit || disqualified ? foul.offence : deducted ? "deducted" : foul.offence === "warning" ? "warning" : "noted";
    const verdict = [say(`rule_${word}`, { points: rules.match_points, n: deducted })];
    return { foul, forfeit, disqualified, deducted, dead: false, verdict, orders: [] };
  });
}
