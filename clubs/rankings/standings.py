"""A list's events and results, read once, and the standings that they give on any day."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from decimal import ROUND_HALF_EVEN, Decimal
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from clubs.models import Person, RankedEvent, RankedResult, Ranking
from clubs.people.queries import Merges
from clubs.rankings import tournaments
from games.rankings.events import base_rank
from games.rankings.working import Result, Working, months_later
from organising.importing.parsers.headers import key
from tournament.formatting import alphabetical


class Listed(NamedTuple):
    public_id: str
    name: str
    country: str
    ema_ids: str


class Row(NamedTuple):
    rank: int
    id: int
    person: Listed
    points: Decimal
    results: int
    moved: int | None = 0  # places gained in a month; None for a newcomer


def rounded(points: float) -> Decimal:
    """For show: ranks go by the exact figure. 919.525 is 919.52, as other programs have it."""
    return Decimal(repr(points)).quantize(Decimal("0.01"), ROUND_HALF_EVEN)


def doubles(events: Iterable[RankedEvent]) -> dict[int, RankedEvent]:
    """By the id of an event that is there twice, the fuller account of it, which counts."""
    by_day, found = defaultdict[date, list[RankedEvent]](list), {}
    for event in sorted(events, key=lambda event: -event.source):
        fuller = (one for one in by_day[event.first_day] if _same(one, event))
        if not event.distinct and (other := next(fuller, None)):
            found[event.pk] = other
        elif not event.paused:
            by_day[event.first_day].append(event)
    return found


def _same(fuller: RankedEvent, event: RankedEvent) -> bool:
    if fuller.source == event.source:
        return False
    named = fuller.key == event.key or (event.name and key(event.name) == key(fuller.name))
    one_country = len({fuller.host, event.host} - {""}) < 2
    return bool(named) or (one_country and fuller.players == event.players)


class Standings:
    def __init__(self, ranking: Ranking) -> None:
        tournaments.refresh(ranking)
        self.ranking, self.method = ranking, ranking.rules
        self.events = list(ranking.events.all())
        self.doubles = doubles(self.events)
        self.counted = {e.pk: e for e in self.events if not (e.paused or e.pk in self.doubles)}

    @cached_property
    def places(self) -> dict[int, dict[int, int]]:
        """By main person and event."""
        merges, found = Merges(), defaultdict[int, dict[int, int]](dict)
        rows = RankedResult.objects.filter(event__ranking=self.ranking)
        for event, person, place in rows.values_list("event", "person", "place"):
            if event in self.counted:
                own = found[merges.main(person)]
                own[event] = min(place, own.get(event, place))
        return dict(found)

    @cached_property
    def results(self) -> dict[int, list[Result]]:
        facts = {pk: (e.players, e.weight, e.last_day) for pk, e in self.counted.items()}
        return {
            person: [
                Result(base_rank(place, players), weight, last_day, event)
                for event, place in places.items()
                for players, weight, last_day in [facts[event]]
            ]
            for person, places in self.places.items()
        }

    @cached_property
    def people(self) -> dict[int, Listed]:
        """The main people, each with the EMA numbers of all who are merged into them."""
        results = RankedResult.objects.filter(event__ranking=self.ranking).values("person")
        merged, merges = Person.objects.exclude(merged_into=None), Merges()
        wanted = Person.objects.filter(pk__in=results) | Person.objects.filter(
            pk__in=merged.values("merged_into")
        )
        found = {pk: Listed(*rest) for pk, *rest in wanted.values_list("pk", *Listed._fields)}
        for pk, numbers in merged.exclude(ema_ids="").values_list("pk", "ema_ids"):
            main = found[merges.main(pk)]
            every = dict.fromkeys([*main.ema_ids.split(), *numbers.split()])
            found[merges.main(pk)] = main._replace(ema_ids=" ".join(every))
        return found

    @cached_property
    def _anonymous(self) -> Collection[int]:
        return set(Person.objects.filter(anonymous=True).values_list("pk", flat=True))

    def eligible(self, country: str = "") -> dict[int, list[Result]]:
        """An anonymous person's numbers are gone, so they stay whether or not they had one."""
        return {
            pk: results
            for pk, results in self.results.items()
            if country in ("", (person := self.people[pk]).country)
            and (person.ema_ids or not self.ranking.members_only or pk in self._anonymous)
        }

    def rows(self, on: date, country: str = "") -> list[Row]:
        rows = [
            Row(rank, pk, self.people[pk], rounded(points), results)
            for rank, pk, points, results in self.method.standings(self.eligible(country), on)
        ]
        return sorted(rows, key=lambda row: (row.rank, alphabetical(row.person.name), row.id))

    def with_movement(self, on: date, country: str = "") -> list[Row]:
        then = self.method.standings(self.eligible(country), months_later(on, -1))
        was = {place.person: place.rank for place in then}
        return [
            row._replace(moved=was[row.id] - row.rank if row.id in was else None if was else 0)
            for row in self.rows(on, country)
        ]

    def working(self, person: int, on: date) -> Working:
        return self.method.reckon(self.results.get(person, ()), on)


def told_double(event: RankedEvent, fuller: RankedEvent) -> str:
    text = _("“%(event)s” seems to be the same event as “%(other)s”, so only the second counts.")
    return text % {"event": event, "other": fuller}
