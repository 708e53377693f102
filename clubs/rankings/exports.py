"""A list as files. Its `events` and `results`, read into an empty list, give the same standings."""

from collections.abc import Callable
from datetime import date
from fractions import Fraction

from django.utils import timezone

from clubs.models import RankedEvent
from clubs.rankings.standings import Standings
from games.rankings.events import base_rank
from publishing.exports.writers import Cell, Listing


def _counted(standings: Standings, on: date | None) -> dict[int, tuple[str, RankedEvent]]:
    """The oldest first, each under a key of its own."""
    found: dict[str, RankedEvent] = {}
    for event in sorted(standings.counted.values(), key=lambda event: (event.last_day, event.pk)):
        if on is None or event.last_day <= on:
            found[f"{event.key} {event.first_day}" if event.key in found else event.key] = event
    return {event.pk: (key, event) for key, event in found.items()}


def events(standings: Standings, on: date | None, private: bool) -> Listing:
    columns = (
        "event", "name", "host", "first_day", "last_day", "days", "players", "countries",
        "qualification", "weight",
    )  # fmt: skip
    rows: list[list[Cell]] = [
        [
            key, event.name, event.host, event.first_day, event.last_day, event.days, event.players,
            event.countries, "yes" if event.qualification else "no", Fraction(event.weight),
        ]
        for key, event in _counted(standings, None).values()
    ]  # fmt: skip
    return Listing("events", columns, rows)


def results(standings: Standings, on: date | None, private: bool) -> Listing:
    """EMA numbers are for the list's owner alone."""
    counted, rows = _counted(standings, on), list[list[Cell]]()
    order = {pk: at for at, pk in enumerate(counted)}
    every = (
        (order[event], place, event, person)
        for person, places in standings.places.items()
        for event, place in places.items()
        if event in counted
    )
    for _at, place, pk, who in sorted(every):
        (key, event), person = counted[pk], standings.people[who]
        numbers, base = person.ema_ids if private else "", base_rank(place, event.players)
        rows.append([key, person.name, place, person.country, numbers, person.public_id, base])
    columns = ("event", "player", "place", "country", "ema_id", "person", "base_rank")
    return Listing("results", columns, rows)


def ranks(standings: Standings, on: date | None, private: bool) -> Listing:
    rows: list[list[Cell]] = [
        [
            row.rank,
            row.person.name,
            row.person.country,
            row.points,
            row.results,
            row.person.public_id,
        ]
        for row in standings.rows(on or timezone.localdate())
    ]
    return Listing("standings", ("rank", "name", "country", "points", "results", "person"), rows)


EXPORTS: dict[str, Callable[[Standings, date | None, bool], Listing]] = {
    "standings": ranks,
    "events": events,
    "results": results,
}
