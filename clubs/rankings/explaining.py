"""One person in one list: how their points come about, and what an event could do to them."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from clubs.models import RankedEvent
from clubs.rankings.standings import Standings, rounded, same_event
from games.rankings.events import base_rank
from games.rankings.working import Result


class Line(NamedTuple):
    event: RankedEvent | None  # None: a placeholder
    place: int | None
    base_rank: int
    weight: float = 0  # on that day
    parts: str = ""  # such as "AB"
    halves: date | None = None
    expires: date | None = None

    @property
    def halved(self) -> bool:
        return bool(self.event and self.halves and self.weight < self.event.weight)


class Part(NamedTuple):
    name: str
    results: int
    total: float
    weights: float
    mean: Decimal


@dataclass(frozen=True)
class Account:
    rank: int | None  # None while they are not listed
    listed: int
    points: Decimal
    results: int
    parts: list[Part]
    lines: list[Line]
    expired: list[Line]


def account(standings: Standings, person: int, on: date) -> Account:
    method, working = standings.method, standings.working(person, on)
    names = dict(zip("AB", working.parts, strict=False))

    def line(result: Result, weight: float = 0, parts: str = "") -> Line:
        event, day = standings.counted[result.event], result.last_day
        place, dates = standings.places[person][event.pk], (method.halves(day), method.expires(day))
        return Line(event, place, result.base_rank, weight, parts, *dates)

    lines = []
    for at, one in enumerate(working.lines):
        within = "".join(name for name, (count, _mean) in names.items() if at < count)
        empty = Line(None, None, one.base_rank, one.weight, within)
        lines.append(line(one.result, one.weight, within) if one.result else empty)
    parts = [
        Part(
            name,
            count,
            sum(one.base_rank * one.weight for one in lines[:count]),
            sum(one.weight for one in lines[:count]),
            rounded(mean),
        )
        for name, (count, mean) in names.items()
    ]
    own = sorted(standings.results.get(person, ()), key=lambda r: r.last_day, reverse=True)
    expired = [line(result) for result in own if method.expires(result.last_day) <= on]
    listed = standings.listed(on, "")
    rank = next((place.rank for place in listed if place.person == person), None)
    points = rounded(working.points)
    return Account(rank, len(listed), points, working.results, parts, lines, expired)


class Outcome(NamedTuple):
    place: int | None  # None: without this event
    base_rank: int | None
    points: Decimal
    change: Decimal
    rank: int | None  # if nobody else's points moved; None where they would not be listed

    @property
    def loss(self) -> Decimal:
        return -self.change


def at_stake(standings: Standings, person: int, event: RankedEvent) -> list[Outcome]:
    """On the event's last day: first without it, and then with each place."""
    method, on = standings.method, event.last_day
    person = standings.same.shown_as(person)
    itself = {
        other.pk
        for other in standings.counted.values()
        if other.tournament_id == event.tournament_id
        or (other.first_day == event.first_day and not other.distinct and same_event(event, other))
    }

    def without(results: list[Result]) -> list[Result]:
        return [result for result in results if result.event not in itself]

    rivals = [place for place in standings.listed(on, "") if place.person != person]
    if itself:
        others = {place.person: without(standings.results[place.person]) for place in rivals}
        rivals = method.standings(others, on)
    ascending = sorted(place.points for place in rivals)
    own = without(standings.results.get(person, []))
    before = rounded(method.reckon(own, on).points)
    barred = standings.ranking.members_only and not standings.same.member(person)

    def outcome(place: int | None, base: int | None) -> Outcome:
        more = [] if base is None else [Result(base, weight, on)]
        working = method.reckon([*own, *more], on)
        rank = len(ascending) - bisect_right(ascending, working.points) + 1
        listed = working.results >= method.fewest_results and not barred
        points = rounded(working.points)
        return Outcome(place, base, points, points - before, rank if listed else None)

    weight, places = event.weight, range(1, event.players + 1)
    return [outcome(None, None), *(outcome(p, base_rank(p, event.players)) for p in places)]
