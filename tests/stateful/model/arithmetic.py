"""What a table comes to, in each game."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tests.stateful.model.facts import MCR
from tests.stateful.model.rulings import costs_at
from tests.stateful.model.sheet import results


class Figures(NamedTuple):
    finished: bool
    sums: tuple  # by seat, before penalties
    earned: dict  # (table points, points) by player


def figures(tournament, table):
    return (_mahjong if tournament.game == MCR else _match)(tournament, table)


def read_out(tournament, table):
    """What the players confirm: the points and the placing, whatever the places earn."""
    plain = replace(tournament, rules=tournament.rules | {"table_points": (4, 2, 1, 0)})
    now = figures(plain, table)
    return now._replace(sums=()) if tournament.game != MCR and forfeited(plain, table) else now


def payments(result, base):
    paid = [0, 0, 0, 0]
    for seat in range(4):
        if result["winner"] not in (None, seat):
            due = base + (result["value"] if result["discarder"] in (None, seat) else 0)
            paid[seat] -= due
            paid[result["winner"]] += due
    return paid


def hand_sums(tournament, table):
    if tournament.game != MCR:
        scored = deals_scored(tournament, results(tournament, table))
        return tuple(sum(pair[seat] for pair in scored) for seat in (0, 1))
    paid = [payments(result, tournament.rules["base"]) for result in results(tournament, table)]
    return tuple(sum(row[seat] for row in paid) for seat in range(4))


def played_out(tournament, table):
    lines = results(tournament, table)
    if tournament.game != MCR:
        return table.ended or is_won(tournament, deals_scored(tournament, lines))
    return table.ended or len(lines) == 16


def balances(points):
    """A final score has two figures, and no sum to keep to."""
    return len(points) == 2 or not sum(points)


def totals_are_sound(table):
    return bool(table.totals) and (table.totals.accepted or balances(table.totals.points))


def can_be(tournament, totals):
    """Whether a match can end so. Up to three draws in a row are believed."""
    if tournament.game == MCR:
        return True
    rules, (low, high) = tournament.rules, sorted(totals.points)
    most = rules["match_points"] + 2 + 3 * rules["draws_carry"]
    parts = (sum(n for at, _, n in totals.shares if at == seat) for seat in (0, 1))
    within = all(part <= whole for part, whole in zip(parts, totals.points, strict=True))
    return 0 <= low < rules["match_points"] and 0 < high <= most and within


def totals_count(tournament, table):
    """The hands count if they reach the end of play, or if they say the same."""
    if not totals_are_sound(table):
        return False
    enough = played_out(tournament, table) or table.totals.points == hand_sums(tournament, table)
    return table.totals.stands or not (enough and results(tournament, table))


def _mahjong(tournament, table):
    rules, by_totals = tournament.rules, totals_count(tournament, table)
    sums = table.totals.points if by_totals else hand_sums(tournament, table)

    stints = Counter()
    for number, result in enumerate(results(tournament, table), 1):
        for seat, paid in enumerate(payments(result, rules["base"])):
            stints[table.stint(seat, number)] += paid
    if by_totals:
        for seat, first, share in table.totals.shares:
            stints[seat, first] = share
        for seat in range(4):
            later = sum(stints[key] for key in table.sitters if key[0] == seat and key[1] > 1)
            stints[seat, 1] = sums[seat] - later
    points = Counter()
    for key, sitter in table.sitters.items():
        points[sitter.player] += stints[key]

    out, barred = set(), set()
    for cost in costs_at(tournament, table):
        penalty = cost.penalty
        points[penalty.player] -= cost.deducted + 3 * cost.each
        for seat in set(range(4)) - {table.seat_of(penalty.player)}:
            points[table.player_at(seat, penalty.hand or 1)] += cost.each
        if penalty.victim in table.players:
            points[penalty.player] -= cost.to_victim
            points[penalty.victim] += cost.to_victim
        if cost.out:
            out.add(penalty.player)
        if cost.out or penalty.offence == "disqualified":
            barred.add(penalty.player)

    placed = [p for p in table.players if p not in barred and _sat_throughout(table, p)]
    earned = {p: (0, 0 if p in out else points[p]) for p in table.players}
    for player in placed:
        above = sum(points[other] > points[player] for other in placed)
        level = sum(points[other] == points[player] for other in placed)
        pot = sum(rules["table_points"][above : above + level])
        earned[player] = Fraction(pot, level), points[player]
    return Figures(totals_are_sound(table) or played_out(tournament, table), sums, earned)


def deals_scored(tournament, deals):
    """The game points by seat of each deal, up to the one that wins the match."""
    rules, scored, carried = tournament.rules, [], 0
    for deal in deals:
        if is_won(tournament, scored):
            break
        pair = [0, 0]
        if deal["ending"] == "draw":
            carried += rules["draws_carry"]
        else:
            theirs = deal["opponent_points"]
            worth = 3 if not theirs else 1 if deal["ending"] == "out" and theirs >= 33 else 2
            winner = deal["player"] if deal["ending"] == "out" else 1 - deal["player"]
            pair[winner], carried = worth + carried, 0
        scored.append(pair)
    return scored


def is_won(tournament, scored):
    return any(sum(pair[s] for pair in scored) >= tournament.rules["match_points"] for s in (0, 1))


def forfeited(tournament, table):
    penalties = (cost.penalty for cost in costs_at(tournament, table))
    return {table.seat_of(p.player) for p in penalties if p.offence in ("forfeit", "disqualified")}


def _match(tournament, table):
    scored = deals_scored(tournament, results(tournament, table))
    by_totals = totals_count(tournament, table)
    sums = table.totals.points if by_totals else hand_sums(tournament, table)
    shares = {(seat, first): n for seat, first, n in table.totals.shares} if by_totals else {}
    lost, most = forfeited(tournament, table), tournament.rules["match_points"]
    points, earned = Counter(), {}
    for cost in costs_at(tournament, table):
        points[cost.penalty.player] -= cost.deducted
    for seat in (0, 1):
        lead = sums[seat] - sums[1 - seat]
        margin = lead if not lost else -most if seat in lost else most
        points[table.player_at(seat, 1)] += margin
        for key in (key for key in table.sitters if key[0] == seat and key[1] > 1):
            own = (p for n, p in enumerate(scored, 1) if table.stint(seat, n) == key)
            part = shares.get(key, sum(pair[seat] - pair[1 - seat] for pair in own))
            points[table.sitters[key].player] += part
            points[table.player_at(seat, 1)] -= part
        for player in table.players:
            if table.seat_of(player) == seat:
                earned[player] = int(margin > 0 and _sat_throughout(table, player)), points[player]
    return Figures(played_out(tournament, table) or bool(lost or table.totals), sums, earned)


def _sat_throughout(table, player):
    return sum(seat == table.seat_of(player) for seat, _ in table.sitters) == 1
