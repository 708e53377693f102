// Sixty-Six on the referee's screen: what happened, what the opponent has, save.
import { bar, button, h } from "../referee/dom.js";
import { judgeScore } from "./final-score.js";
import { SEATS, gamePoints, matchOf, reckon, rule, winnerOf } from "./match.js";

const DRAW = { ending: "draw", player: null };

export default function pad(setup, say) {
  const { rules } = setup;
  const { endings, draws } = setup.pad;
  const namesAt = (table, number) => table.people(number).map(({ name }) => name);

  function describe(deal, names) {
    if (deal.ending === "draw") return say("a_draw");
    const points = gamePoints(deal);
    const facts = { player: names[deal.player], opponent: names[1 - deal.player], points };
    return say(deal.ending === "out" ? `went_out_${points}` : `lost_${deal.ending}`, facts);
  }

  function voidNotice(deals) {
    const [end, last] = [matchOf(deals, rules).lines.length, deals.length];
    return end < last && h("p.notice.warning", { role: "alert" }, say(last - end > 1 ? "void_many" : "void_one", { end, first: end + 1, last }));
  }

  /** The deal that the draft describes, or null while it lacks something. */
  function dealOf(draft, was) {
    if (!draft?.ending) return null;
    if (draft.ending === "draw") return DRAW;
    const points = "chosen" in draft ? draft.chosen : gamePoints(draft);
    if (!points) return null;
    // An unchanged deal keeps the counts that the judge or a file gave it.
    const same = was && was.ending === draft.ending && was.player === draft.player && gamePoints(was) === points;
    return same ? was : { ending: draft.ending, player: draft.player, game_points: points };
  }

  function column({ draft, set, number }, seat, name, total) {
    const key = (ending) =>
      button(say(`ending_${ending}`), () => set({ ending, player: seat, chosen: null }), `sx-${ending}`, {
        "aria-pressed": draft?.ending === ending && draft.player === seat,
      });
    const deals = (number - 1) % 2 === seat;
    return h(
      ".sx-column",
      { role: "group", "aria-label": name },
      h(".sx-player", h("strong", name), h("span", h("b", String(total)), deals && h("span.badge", say("dealer")))),
      Object.keys(endings).map(key),
    );
  }

  function opponentKeys({ draft, set }, deal) {
    const key = (points) => {
      const has = points === 2 && draft.ending !== "out" ? "has_trick" : `has_${points}`;
      const pressed = Boolean(deal) && gamePoints(deal) === points;
      return button([h("b", say(has)), " ", h("small", say(`pays_${points}`))], () => set({ ...draft, chosen: points }), "", { "aria-pressed": pressed });
    };
    return h(".sx-has.ref-keys", endings[draft.ending].map(key));
  }

  function explanation(deal, after, number, names) {
    if (deal.ending === "draw") return say("draw_help");
    const line = after.lines[number - 1];
    const won = after.winner !== null && after.lines.length === number;
    return [`${describe(deal, names)}.`, line.carried && say("with_carried", line), won && say("wins", { name: names[after.winner] })].filter(Boolean).join(" ");
  }

  function view(turn) {
    const { table, draft, number, was } = turn;
    const names = namesAt(table, number);
    const earlier = table.results.slice(0, number - 1);
    const before = matchOf(earlier, rules);
    if (before.winner !== null) {
      return [h("p.notice.warning", say("already_won", { end: before.lines.length })), h(".ref-gap"), bar(turn.back())];
    }
    const deal = dealOf(draft, was);
    const deals = deal && [...earlier, deal, ...table.results.slice(turn.inserting ? number - 1 : number)];
    const after = deal && matchOf(deals, rules);
    const asking = draft?.ending && draft.ending !== "draw";
    const prompt = deal ? explanation(deal, after, number, names) : asking ? say("tap_opponent", { name: names[1 - draft.player] }) : say("tap_ending");
    const draw = draws && button(say("ending_draw"), () => turn.set({ ...DRAW }), "", { "aria-pressed": draft?.ending === "draw" });
    const begun = Boolean(draft && !was && !turn.inserting);
    const stage = [say("numbered", { number }), say("first_to", { points: rules.match_points }), before.carry && say("carried", { points: before.carry })];
    return [
      h(
        ".sx-pad",
        { "data-key": "pad", class: begun ? "sx-begun" : "" },
        begun && turn.earlier(),
        h("p.small.muted.center", stage.filter(Boolean).join(" · ")),
        h(".sx-columns", SEATS.map((seat) => column(turn, seat, names[seat], (after ?? before).totals[seat]))),
        h(".sx-foot", h("p.ref-prompt", { "aria-live": "polite" }, prompt), deal && voidNotice(deals), asking && opponentKeys(turn, deal)),
      ),
      draft ? bar(turn.back(), draw, button(say("save"), () => turn.save(deal), "primary", { disabled: !deal })) : turn.bar(draw),
    ];
  }

  const verdictOn = (score, names) => (score[0] === score[1] ? say("level") : say("wins", { name: names[Number(score[1] > score[0])] }));

  function totals({ table, was, draft, set, back, save }) {
    const names = namesAt(table, Infinity);
    const typed = draft ?? SEATS.map((seat) => String(was[seat] ?? ""));
    const score = typed.every((text) => /^\s*-?\d+\s*$/.test(text)) ? typed.map(Number) : null;
    const { fault, doubt, facts } = score ? judgeScore(score, rules.match_points, setup.pad.most_carried) : {};
    const figure = (seat) => {
      const input = ({ value }) => set(typed.map((text, at) => (at === seat ? value : text)));
      return h("label", h("strong", names[seat]), h("input", { input, value: typed[seat], inputmode: "numeric", maxlength: 3, autocomplete: "off", "data-focus": seat === 0 }));
    };
    return [
      h("h2.ref-prompt", { "data-step": "totals" }, say("signed")),
      h(".sx-final", { "data-key": "totals" }, figure(0), h("b", { "aria-hidden": true }, ":"), figure(1)),
      h(
        ".stack-s",
        { "aria-live": "polite" },
        !fault && h("p.ref-prompt", score ? verdictOn(score, names) : say("tap_score")),
        (fault || doubt) && h("p.notice", { class: fault ? "error" : "warning" }, say(`score_${fault || doubt}`, facts)),
      ),
      h(".ref-gap"),
      bar(back(), was.length > 0 && button(say("remove"), () => save([]), "danger"), button(say("save"), () => save(score), "primary", { disabled: !score || Boolean(fault) })),
    ];
  }

  function result(table) {
    const { score, forfeit, finished, by_totals: byTotals } = table.outcome;
    const names = namesAt(table, Infinity);
    const verdict = verdictOn(score, names);
    return h(
      ".stack-s",
      h(".card.sx-result", h("p.sx-score", h("span", names[0]), h("b", score.join(" : ")), h("span", names[1])), finished && h("p.ref-prompt", verdict)),
      byTotals && !forfeit && h("p.small.muted.center", say("by_score")),
      forfeit && h("p.notice.warning", say("forfeit")),
      voidNotice(table.results),
    );
  }

  return {
    view,
    describe,
    result,
    totals,
    draw: DRAW,
    brief: (deal) => (deal.ending === "draw" ? "–" : ""),
    remark: (table, number) => (number > table.outcome.payments.length ? say("void_line") : null),
    winner: winnerOf,
    rule: (fouls) => rule(fouls, rules, say),
    reckon: (table) => reckon(table, rules),
    stage: ({ outcome }) => ({ label: outcome.score.join(" : "), progress: Math.max(...outcome.score) / rules.match_points }),
  };
}
