"""What is doubtful at a table, and so holds up confirming it and making the tournament final."""

from typing import NamedTuple

from tests.stateful.model import arithmetic
from tests.stateful.model.facts import MCR
from tests.stateful.model.rulings import costs_at, disqualified, is_out
from tests.stateful.model.sheet import dead_wins, results, voiding

ABOUT_TOTALS = ("unbalanced", "totals-differ")


class Queries(NamedTuple):
    """By the codes that the API gives them."""

    sure: set
    possible: set  # these too: the rules leave it open whether they are raised


def queries(tournament, table):
    sure, perhaps = set(), set()
    for kind, certain in _all(tournament, table):
        left = {one[3] for one in tournament.left if one[:3] == (table.session, table.number, kind)}
        if kind in ABOUT_TOTALS:
            if at_issue(tournament, table, kind) not in left:
                sure.add(kind)
        else:
            (sure if certain and not left else perhaps).add(kind)
    return Queries(sure, sure | perhaps)


def at_issue(tournament, table, kind):
    """With other figures, a query about the totals is a new one."""
    if kind == "totals-differ":
        counting = arithmetic.totals_count(tournament, table)
        return table.totals.points, arithmetic.hand_sums(tournament, table), counting
    return table.totals.points if kind == "unbalanced" else None


def contested(tournament, table):
    """What an upheld protest is against."""
    figures = arithmetic.read_out(tournament, table)[1:]
    return results(tournament, table), figures, table.players_in(1)  # mending seats answers one too


def _all(tournament, table):
    lines = results(tournament, table)
    yield from _of_totals(tournament, table, lines)
    yield from _of_wins(tournament, table, lines)
    if tournament.game != MCR and len(arithmetic.deals_scored(tournament, lines)) < len(lines):
        yield "past-the-end", True
    costs = costs_at(tournament, table)
    forfeit = any(cost.penalty.offence == "forfeit" for cost in costs)
    if table.ended and not (lines or table.totals or forfeit or table.confirmed):
        yield "no-play", True
    if any(cost.to_victim and cost.penalty.victim not in table.players for cost in costs):
        yield "victim-elsewhere", True
    here = (r for r in tournament.referrals.values() if r.waiting and r.session == table.session)
    if any(referral.table == table.number for referral in here):
        yield "waiting", True
    now = contested(tournament, table)
    for against in table.protests.values():
        if against not in ("open", "rejected"):
            later = any((cost.penalty.hand or 0) > len(lines) for cost in costs)
            mended = len(against[0]) == len(lines) and against[1] != now[1] and not later
            if not mended:
                yield "upheld", against == now


def _of_totals(tournament, table, lines):
    totals, starters = table.totals, set(table.players_in(1)) - {None}
    taken_over = [
        key for key, s in table.sitters.items() if key[1] > 1 and s.player not in starters
    ]
    too_late = any(first > len(lines) for _, first in taken_over)
    differ = totals and lines and totals.points != arithmetic.hand_sums(tournament, table)
    if totals and not arithmetic.totals_are_sound(table):
        yield "unbalanced", True
    if totals and not arithmetic.can_be(tournament, totals):
        yield "totals-impossible", True
    if differ and not totals.stands:
        yield "totals-differ", True
    if arithmetic.totals_count(tournament, table):
        if any(is_out(tournament, table, player) for player in table.players):
            yield "gains-while-out", False
        if (differ or not lines) and set(taken_over) - {share[:2] for share in totals.shares}:
            yield "share-unknown", True
    elif lines and too_late and arithmetic.figures(tournament, table).finished:
        yield "handed-over-after-play", True


def _of_wins(tournament, table, lines):
    if not all(dead_wins(tournament, table).values()):
        yield "dead-hand", True
    for key, hand in table.hands.items():
        if any(not voiding(tournament, table, key, win) for win in hand.displaced):
            yield "two-results", True
    for number, result in enumerate(lines, 1):
        if result.get("winner") is not None:
            if number in (c.penalty.hand for c in costs_at(tournament, table) if c.penalty.voids):
                yield "void-win-paid", False
            winner = table.player_at(result["winner"], number)
            if (out := is_out(tournament, table, winner)) or winner in disqualified(tournament):
                yield "out-of-session", out
