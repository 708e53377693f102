"""A file of places: a row for each player of each event. It may hold any part of an event."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from clubs.models import RankedEvent, RankedResult, Ranking
from clubs.people.rights import Editor
from clubs.people.services import drop_unused
from clubs.rankings import services
from clubs.rankings.importing.events import EVENT, event_key
from clubs.rankings.importing.identities import Identities, Identity, Named
from clubs.rankings.importing.sheets import Outcome, Row, Sheet
from organising.importing.parsers import cells, vocabulary
from organising.importing.parsers.matching import Layout

PLACE = ("place", "rank, position, pos, platz, plaats, puesto, rang, classement")
LAYOUT = Layout(
    "results",
    columns=("event", "player", "first_name", "last_name", "place", "country", "ema_id", "person"),
    needs=(("event", "player", "place"), ("event", "first_name", "last_name", "place")),
    words={
        "event": EVENT,
        "place": PLACE,
        "person": ("person, person id",),
        "player": ("player", "name", *vocabulary.HEADERS["name"]),
    },
)


class Placed(NamedTuple):
    row: int
    event: RankedEvent
    named: Named
    place: int


def place(cell: str) -> int:
    """Also "3.", and "=3" or "3=" for a shared one."""
    return cells.whole(cell.strip("=.") or cell)


def placed(row: Row, event: RankedEvent) -> Placed:
    found = Placed(row.number, event, Named.of(row), row.need("place", place))
    services.check_place(event, found.place)
    return found


def read(ranking: Ranking, sheet: Sheet, outcome: Outcome, by: Editor) -> None:
    events, found = {event.key: event for event in ranking.events.order_by("-source")}, []
    passed_over: dict[str, int] = {}
    for row in sheet.rows:
        with outcome.reading(row.number):
            if (event := events.get(key := row.need("event", event_key))) is None:
                message = _("the list has no event %(event)s. Import the events first.")
                raise cells.BadCell(message % {"event": cells.quoted(key)})
            if event.from_site:  # as in this list's own export
                passed_over.setdefault(key, row.number)
            else:
                found.append(placed(row, event))
    for key, number in passed_over.items():
        text = _("%(event)s is a tournament of this site, so its places are taken from there.")
        outcome.warn(number, text % {"event": cells.quoted(key)})
    store(ranking, found, outcome, by)


def store(
    ranking: Ranking, rows: Sequence[Placed], outcome: Outcome, by: Editor, *, whole: bool = False
) -> None:
    """With `whole`, the rows are all that their events have, and other results go."""
    people = Identities(ranking, by, outcome)
    wanted: dict[tuple[int, int], tuple[Placed, Identity]] = {}
    for one in sorted(rows, key=_fullest_first):
        with outcome.reading(one.row):
            identity = people.of(one.named, one.row)
            key = one.event.pk, people.main(identity.person)
            if (first := wanted.setdefault(key, (one, identity))[0]).place != one.place:
                message = _(
                    "%(name)s has another place in this event in row %(row)s. If they are two "
                    "people, give their EMA numbers."
                )
                raise cells.BadCell(message % {"name": one.named.name, "row": first.row})
    outcome.check()
    people.save()
    _write(ranking, list(wanted.values()), people, outcome, whole)


def _fullest_first(one: Placed) -> tuple[object, ...]:
    """So the file's order decides nothing.

    A row with only a name finds all who have it, and a new person gets their latest country.
    """
    named = one.named
    marks = not named.id, -len(named.numbers), not named.country
    return *marks, -one.event.last_day.toordinal()


def _write(
    ranking: Ranking,
    rows: list[tuple[Placed, Identity]],
    people: Identities,
    outcome: Outcome,
    whole: bool,
) -> None:
    events = {one.event.pk for one, _identity in rows}
    stored = RankedResult.objects.filter(event__ranking=ranking)
    left = {
        (event, people.merges.main(person)): (pk, place, person)
        for pk, event, person, place in stored.values_list("pk", "event", "person", "place")
        if event in events
    }
    new = []
    for one, (person, name, number) in rows:
        pk, was, _person = left.pop((one.event.pk, people.main(person)), (None, None, None))
        if pk is None:
            digests = {"name_digest": name, "number_digest": number}
            result = RankedResult(
                event_id=one.event.pk, person_id=person.pk, place=one.place, **digests
            )
            new.append((one, result))
        elif was != one.place:
            outcome.mended["results"] += stored.filter(pk=pk).update(place=one.place)
    RankedResult.objects.bulk_create([result for _one, result in new], batch_size=2000)
    outcome.added["results"] += len(new)
    if whole:
        outcome.mended["results"] += len(left)
        stored.filter(pk__in=[pk for pk, _place, _person in left.values()]).delete()
        drop_unused([person for _pk, _place, person in left.values()])
        return
    held = {(event, place) for (event, _main), (_pk, place, _person) in left.items()}
    for one, _result in new:
        if (one.event.pk, one.place) in held:
            text = _(
                "the list has someone else in place %(place)s too. Unless they share it, remove "
                "one on the event’s page."
            )
            outcome.warn(one.row, text % {"place": one.place})
