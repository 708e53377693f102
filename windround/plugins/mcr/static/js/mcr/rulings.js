// From one session's fouls to their rulings, as games/mcr/rulings.py has it. A test holds the two
// together.

// Seeing the tile is worse, but it is the same foul.
const CLIMBS_WITH = { "early-touch-seen": "early-touch" };
const FREE = { step: null, each: 0, to_victim: 0, deducted: 0, table_points: 0, dead: false, out: false, disqualified: false };

export function rule(fouls, rules, say) {
  const steps = new Map();
  return fouls.map((foul) => {
    const sanction = rules.sanctions[foul.offence];
    let step = null;
    if (sanction?.ladder) {
      const ladder = `${foul.player} ${rules.ladder_together ? "" : (CLIMBS_WITH[foul.offence] ?? foul.offence)}`;
      step = (steps.get(ladder) ?? 0) + 1;
      steps.set(ladder, step);
    }
    const ruling = { ...FREE, foul, ...(sanction ? sanctioned(foul, sanction, step, rules) : special(foul, rules)) };
    return { ...ruling, ...worded(ruling, sanction ?? {}, say) };
  });
}

function ladderStep(step, { ladder, ladder_rise: rise }) {
  const beyond = Math.max(0, step - ladder.length);
  return ladder[step - beyond - 1] + beyond * rise;
}

function sanctioned(foul, sanction, step, rules) {
  const cost = step ? ladderStep(step, rules) : 0;
  const amount = foul.points ?? 0;
  return {
    step,
    each: sanction.each + (rules.ladder_paid ? cost : 0),
    to_victim: sanction.amount === "victim" ? amount : 0,
    deducted: sanction.deducted + (rules.ladder_paid ? 0 : cost) + (sanction.amount === "deducted" ? amount : 0),
    dead: sanction.dead,
  };
}

function special(foul, rules) {
  if (foul.offence === "disqualified") return { disqualified: true };
  if (foul.offence === "late-arrival") {
    const band = rules.late_minutes.findIndex((limit) => foul.minutes <= limit);
    return band < 0 ? { out: true } : { deducted: rules.late_points[band] };
  }
  return { deducted: foul.points ?? 0, table_points: Number(foul.table_points ?? 0), dead: foul.dead };
}

function worded(ruling, sanction, say) {
  const free = !(ruling.each || ruling.deducted || ruling.to_victim);
  const due = (parts) => Object.entries(parts).filter(([, n]) => n).map(([word, n]) => say(word, { n }));
  const verdict = due({
    rule_step: ruling.step,
    rule_warning: sanction.warning || (ruling.step && free),
    rule_each: ruling.each,
    rule_victim: ruling.to_victim,
    rule_deducted: ruling.deducted,
    rule_table_points: ruling.table_points,
    rule_dead: ruling.dead,
    rule_out: ruling.out,
    rule_disqualified: ruling.disqualified,
  });
  const orders = due({
    order_dead: ruling.dead,
    order_discard: sanction.discard,
    order_win_stands: ruling.foul.offence === "winning-tile-left" && !ruling.dead,
    order_substitute: ruling.out || ruling.disqualified,
  });
  return { verdict: verdict.length ? verdict : [say("rule_noted")], orders };
}
