"""What the offences that the test uses cost under each rulebook."""

from dataclasses import dataclass
from fractions import Fraction

from tests.stateful.model.facts import Penalty

_MCR = {"base": 8, "table_points": (4, 2, 1, 0), "bye": Fraction(7, 4)}
RULEBOOKS = {
    "club": _MCR | {"book": "club", "ladder_paid": True, "ladder_together": False},
    "ema": _MCR | {"book": "ema", "ladder_paid": False, "ladder_together": True},
    "green-book": _MCR | {"book": "green-book", "ladder_paid": False, "ladder_together": False},
    "sixty-six": {"book": "sixty-six", "match_points": 7, "draws_carry": True},
}


@dataclass
class Cost:
    penalty: Penalty
    each: int = 0
    to_victim: int = 0
    deducted: int = 0
    dead: bool = False
    out: bool = False


def costs(tournament):
    """One for each penalty that stands, in the order of giving."""
    rules, climbed, found = tournament.rules, [], []
    for penalty in tournament.standing_penalties:
        cost, offence = Cost(penalty), penalty.offence
        if climbs(offence, rules):
            ladder = penalty.session, penalty.player, rules["ladder_together"] or offence
            earlier = climbed.count(ladder)
            climbed.append(ladder)
            step = 5 * earlier if earlier < 2 else 10 * (earlier - 1)
            cost.each, cost.deducted = (step, 0) if rules["ladder_paid"] else (0, step)
        elif offence == "false-hu-under-8":
            cost.each = 10
        elif offence == "opponent-tile-exposed":
            cost.to_victim = penalty.points or 0
        elif offence == "late-arrival":
            cost.out = penalty.minutes > 15
            cost.deducted = 0 if cost.out else 10 if penalty.minutes <= 10 else 20
        else:
            cost.deducted = penalty.points or 0
        cost.dead = kills(offence, rules)
        found.append(cost)
    return found


def climbs(offence, rules):
    in_ema = offence in ("false-set-mended", "opponent-tile-exposed")
    return offence == "late-claim" or (in_ema and rules["book"] == "ema")


def kills(offence, rules):
    mended = offence == "false-set-mended" and rules["book"] != "ema"
    return mended or offence in ("false-hu-under-8", "wrong-tile-count")


def costs_at(tournament, table):
    return [cost for cost in costs(tournament) if tournament.table_of(cost.penalty) is table]


def disqualified(tournament):
    return {p.player for p in tournament.standing_penalties if p.offence == "disqualified"}


def dead_rulings(tournament, table, number, result):
    """The penalties that make the winner's hand dead, were this the result of that hand."""
    if result.get("winner") is None or not tournament.penalties:
        return []
    winner = table.player_at(result["winner"], number)
    return [
        penalty
        for penalty in tournament.standing_penalties
        if (penalty.session, penalty.player, penalty.hand) == (table.session, winner, number)
        and kills(penalty.offence, tournament.rules)
    ]


def is_out(tournament, table, player):
    return any(cost.out and cost.penalty.player == player for cost in costs_at(tournament, table))
