"""A table's sheet: sums, penalties, each person's share of their seat, and the placing."""

from collections.abc import Iterable
from dataclasses import replace

from games.fouls import Ruling
from games.mcr.hands import payments
from games.mcr.rotation import PLAYING, by_wind
from games.mcr.rulebook import Rulebook
from games.table import (
    Outcome,
    Play,
    PlayerResult,
    Stint,
    exact,
    one_line_each,
    seat_of,
    share_places,
    sitting,
)
from games.totals import weigh


def players_at(play: Play) -> int:
    return max(play.size, PLAYING)


def hands_at(play: Play) -> int:
    return players_at(play) * play.wind_rounds


def reckon(play: Play, rules: Rulebook) -> Outcome:
    players = players_at(play)
    paid = tuple([payments(h, rules.base, n, players) for n, h in enumerate(play.results, 1)])
    by_hands, played_out = _add([(0,) * players, *paid]), len(paid) >= players * play.wind_rounds
    imbalance = sum(play.signed.points) if play.signed else 0
    weighed = weigh(play, by_hands, played_out=played_out, imbalance=imbalance)
    counting = weighed.counting
    sums = counting.points if counting else by_hands

    # A seat's starter holds all of it but what belongs to those who took it over.
    starters = [sitting(play.stints, seat) or Stint(seat, None) for seat in range(players)]
    earned = dict(zip(starters, sums, strict=True))
    shares = {(seat, hand): n for seat, hand, n in counting.shares} if counting else {}
    for stint in play.stints:
        if stint.from_hand > 1:
            own = (
                row[stint.seat]
                for hand, row in enumerate(paid, 1)
                if sitting(play.stints, stint.seat, hand) is stint
            )
            earned[stint] = shares.get((stint.seat, stint.from_hand), sum(own))
            earned[starters[stint.seat]] -= earned[stint]

    charges = {}
    for ruling in play.rulings:
        charge = [0] * players
        for stint, points in _charges(ruling, play, starters):
            earned[stint] += points
            charge[stint.seat] += points
        charges[ruling.foul.id] = tuple(charge)

    lines, walkover = _place(play, earned, rules), _is_walkover(play, rules)
    if walkover:
        award = exact(rules.walkover)
        lines = tuple(replace(x, place=1, table_points=award) if x.place else x for x in lines)

    return Outcome(
        finished=weighed.sound or play.ended or played_out or walkover,
        payments=paid,
        sums=sums,
        totals=_add([sums, *charges.values()]),
        lines=lines,
        charges=charges,
        by_totals=counting is not None,
        difference=weighed.difference,
        imbalance=imbalance,
    )


def _is_walkover(play: Play, rules: Rulebook) -> bool:
    """Only one or two have come, so there is no play. Their sheet may be signed with zeros."""
    if not rules.walkover or play.results or (play.signed and any(play.signed.points)):
        return False
    out = {ruling.foul.player for ruling in play.rulings if ruling.out}
    return len({stint.player for stint in play.stints} - out - {None}) <= 2


def dead_seats(play: Play, hand: int) -> set[int]:
    dead = (r.foul.player for r in play.rulings if r.dead and r.foul.hand == hand)
    return {seat for player in dead if (seat := seat_of(play.stints, player, hand)) is not None}


def _add(rows: Iterable[Iterable[int]]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*rows, strict=True)))


def _charges(ruling: Ruling, play: Play, starters: list[Stint]) -> Iterable[tuple[Stint, int]]:
    """Those whom a ruling names pay or are paid in person; for the rest, its hand decides."""
    named = {stint.player: stint for stint in play.stints if stint.player is not None}
    offender = named.get(ruling.foul.player or 0)
    if offender is None:
        return
    yield offender, -ruling.deducted
    if ruling.to_victim and (victim := named.get(ruling.foul.victim or 0)):
        yield offender, -ruling.to_victim
        yield victim, ruling.to_victim
    for seat in by_wind(ruling.foul.hand or 1, len(starters)):
        if seat != offender.seat:
            yield offender, -ruling.each
            yield sitting(play.stints, seat, ruling.foul.hand or 1) or starters[seat], ruling.each


def _place(play: Play, earned: dict[Stint, int], rules: Rulebook) -> tuple[PlayerResult, ...]:
    """Only those who sat the whole session are placed, and they share the first places."""
    out = {ruling.foul.player for ruling in play.rulings if ruling.out}
    barred = out | {ruling.foul.player for ruling in play.rulings if ruling.disqualified}
    changed = {stint.seat for stint in play.stints if stint.from_hand > 1}
    placed = [
        stint
        for stint in earned
        if stint.player is not None and stint.player not in barred and stint.seat not in changed
    ]
    awards = share_places([earned[stint] for stint in placed], rules.table_points)
    places = dict(zip(placed, awards, strict=True))
    fines = dict.fromkeys(out, 0)  # all that someone who is out takes from the table
    for ruling in (ruling for ruling in play.rulings if ruling.out):
        fines[ruling.foul.player] += ruling.deducted
    lines = []
    for stint in sorted(earned, key=lambda stint: (stint.seat, stint.from_hand)):
        if stint.player is not None:
            place, table_points = places.get(stint, (None, 0))
            there = stint.player not in out
            points = earned[stint] if there else -fines.pop(stint.player, 0)
            lines.append(
                PlayerResult(
                    stint.player,
                    stint.seat,
                    points,
                    table_points,
                    place,
                    stint.substitute,
                    stint.for_player,
                    played=there,
                )
            )
    return one_line_each(lines)
