// From a table's fouls to their rulings, as games/mcr/rulings.py has it. A test holds the two
// together.

// Seeing the tile is worse, but it is the same foul.
const CLIMBS_WITH = { "early-touch-seen": "early-touch" };
const FREE = { step: null, each: 0, to_victim: 0, deducted: 0, table_points: 0, dead: false, out: false, disqualified: false };

/** `elsewhere` are the players' fouls in other sessions. */
export function rule(fouls, rules, say, elsewhere = []) {
  const [steps, missed] = [new Map(), new Map()];
  const ruled = (foul) => {
    const sanction = rules.sanctions[foul.offence];
    let step = null;
    if (sanction?.ladder) {
      const kind = rules.ladder_together ? "" : (CLIMBS_WITH[foul.offence] ?? foul.offence);
      const ladder = [sanction.climbs, sanction.climbs === "table-points" ? "" : foul.session, foul.player, kind].join();
      step = (steps.get(ladder) ?? 0) + 1;
      steps.set(ladder, step);
    }
    const ruling = { ...FREE, foul, ...(sanction ? sanctioned(foul, sanction, step, rules) : special(foul, rules)) };
    if (ruling.out) {
      missed.set(foul.player, new Set(missed.get(foul.player)).add(foul.session));
      ruling.disqualified = rules.late_out_times > 0 && missed.get(foul.player).size >= rules.late_out_times;
    }
    return { ...ruling, ...worded(ruling, sanction ?? {}, say) };
  };
  const waiting = [...elsewhere];
  return fouls.map((foul) => {
    // A foul that has not been sent has no number yet, and comes after all the others.
    while (waiting.length && !(Number(waiting[0].id) > Number(foul.id))) ruled(waiting.shift());
    return ruled(foul);
  });
}

/** A rulebook's fractions come as text, such as "1/2". */
export const numberOf = (text) => String(text).split("/").map(Number).reduce((above, below) => above / below);

function ladderStep(step, climbs, rules) {
  const name = { first: "ladder", second: "second_ladder", "table-points": "table_point_ladder" }[climbs];
  const beyond = Math.max(0, step - rules[name].length);
  return numberOf(rules[name][step - beyond - 1]) + beyond * numberOf(rules[`${name}_rise`]);
}

function sanctioned(foul, sanction, step, rules) {
  const worth = step ? ladderStep(step, sanction.climbs, rules) : 0;
  const [cost, tablePoints] = sanction.climbs === "table-points" ? [0, worth] : [worth, 0];
  const amount = foul.points ?? 0;
  return {
    step,
    each: sanction.each + (rules.ladder_paid ? cost : 0),
    to_victim: sanction.amount === "victim" ? amount : 0,
    deducted: sanction.deducted + (rules.ladder_paid ? 0 : cost) + (sanction.amount === "deducted" ? amount : 0),
    table_points: Math.round(tablePoints * 100) / 100,
    dead: sanction.dead,
  };
}

function special(foul, rules) {
  if (foul.offence === "disqualified") return { disqualified: true };
  if (foul.offence === "late-arrival") {
    const band = rules.late_minutes.findIndex((limit) => foul.minutes <= limit);
    return band < 0 ? { out: true, deducted: rules.late_out_points } : { deducted: rules.late_points[band] };
  }
  return { deducted: foul.points ?? 0, table_points: Number(foul.table_points ?? 0), dead: foul.dead };
}

function worded(ruling, sanction, say) {
  const free = !(ruling.each || ruling.deducted || ruling.to_victim || ruling.table_points);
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
    order_claim_void: sanction.then === "claim-void",
    order_replay: sanction.then === "replay",
    order_win_stands: ruling.foul.offence === "winning-tile-left" && !ruling.dead,
    order_substitute: ruling.out || ruling.disqualified,
  });
  return { verdict: verdict.length ? verdict : [say("rule_noted")], orders };
}
