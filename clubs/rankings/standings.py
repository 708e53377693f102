"""A list's events and results, read once, and the standings that they give on any day."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import ROUND_HALF_EVEN, Decimal
from functools import lru_cache
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from clubs.models import Person, RankedEvent, RankedResult, Ranking
from clubs.rankings import tournaments
from clubs.rankings.same_people import Listed, SamePeople
from games.rankings.events import base_rank
from games.rankings.working import Place, Result, Working, months_later
from organising.importing.parsers.headers import key
from tournament.errors import Gone
from tournament.formatting import alphabetical
from tournament.history.snapshots import snapshot

LISTS_CACHED, DAYS_CACHED = 12, 8
# By the list's id, the least recently read first.
_cached: dict[int, tuple[tuple[int, int], "Standings"]] = {}
_cache_lock = threading.Lock()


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
        fuller = (one for one in by_day[event.first_day] if same_event(one, event))
        if not event.distinct and (other := next(fuller, None)):
            found[event.pk] = other
        elif not event.paused:
            by_day[event.first_day].append(event)
    return found


def same_event(fuller: RankedEvent, event: RankedEvent) -> bool:
    if fuller.source == event.source:
        return False
    named = fuller.key == event.key or (event.name and key(event.name) == key(fuller.name))
    one_country = len({fuller.host, event.host} - {""}) < 2
    return bool(named) or (one_country and fuller.players == event.players)


class Standings:
    """Readers share one, so nobody changes what it holds or returns."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking, self.method = ranking, ranking.rules
        self.events = list(ranking.events.all())
        self.doubles = doubles(self.events)
        self.counted = {e.pk: e for e in self.events if not (e.paused or e.pk in self.doubles)}
        stored = defaultdict[int, dict[int, int]](dict)
        rows = RankedResult.objects.filter(event__ranking=ranking)
        for event, person, place in rows.values_list("event", "person", "place"):
            if event in self.counted:
                stored[person][event] = place
        self.same = SamePeople(stored)
        self.people = self.same.listed
        # By listed person and event.
        self.places: dict[int, dict[int, int]] = {}
        for person, places in stored.items():
            own = self.places.setdefault(self.same.shown_as(person), {})
            own |= {event: min(place, own.get(event, place)) for event, place in places.items()}
        self.listed = lru_cache(DAYS_CACHED)(self._listed)
        self.with_movement = lru_cache(DAYS_CACHED)(self._with_movement)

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
    def waiting(self) -> list[RankedEvent]:
        """Reopened or hidden tournaments, unless a file's account of them counts meanwhile."""
        return [
            event
            for event in self.events
            if event.paused in (RankedEvent.Paused.OPEN, RankedEvent.Paused.HIDDEN)
            and not any(
                other.first_day == event.first_day and same_event(event, other)
                for other in self.counted.values()
            )
        ]

    @cached_property
    def namesakes(self) -> list[str]:
        return self.same.namesakes(self.places)

    def placed_in(self, event: int) -> list[tuple[int, Listed]]:
        """An event's places, each with its person."""
        own = ((places.get(event), person) for person, places in self.places.items())
        return sorted((place, self.people[person]) for place, person in own if place)

    def _listed(self, on: date, country: str = "") -> list[Place]:
        eligible = {
            pk: results
            for pk, results in self.results.items()
            if country in ("", (person := self.people[pk]).country)
            and (person.member or not self.ranking.members_only)
        }
        return self.method.standings(eligible, on)

    def rows(self, on: date, country: str = "") -> list[Row]:
        rows = [
            Row(rank, pk, self.people[pk], rounded(points), results)
            for rank, pk, points, results in self.listed(on, country)
        ]
        return sorted(rows, key=lambda row: (row.rank, alphabetical(row.person.name), row.id))

    def _with_movement(self, on: date, country: str = "") -> list[Row]:
        was = {place.person: place.rank for place in self.listed(months_later(on, -1), country)}
        return [
            row._replace(moved=was[row.id] - row.rank if row.id in was else None if was else 0)
            for row in self.rows(on, country)
        ]

    def working(self, person: int, on: date) -> Working:
        return self.method.reckon(self.results.get(person, ()), on)


def standings_of(ranking: Ranking) -> Standings:
    """As the list is now. It is read afresh only if it, or any person, has changed."""
    tournaments.refresh(ranking)
    return stored_standings(ranking)


def stored_standings(ranking: Ranking) -> Standings:
    """For a reader that has just refreshed the list itself."""
    with snapshot():
        if (now := Ranking.objects.filter(pk=ranking.pk).first()) is None:
            raise Gone("gone", _("Someone has just removed this. Load the page again."))
        version = now.version, Person.objects.version()
        if (found := _cached.get(now.pk)) is None or found[0] != version:
            found = version, Standings(now)
    with _cache_lock:
        _cached.pop(now.pk, None)
        _cached[now.pk] = found
        if len(_cached) > LISTS_CACHED:
            del _cached[next(iter(_cached))]
    return found[1]


def told_double(event: RankedEvent, fuller: RankedEvent) -> str:
    text = _("“%(event)s” seems to be the same event as “%(other)s”, so only the second counts.")
    return text % {"event": event, "other": fuller}
