"""The EMA's results workbook: one event, whose facts every row repeats, and all its places."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from clubs.models import RankedEvent, Ranking
from clubs.models.rankings import MOST_DAYS
from clubs.people.rights import Editor
from clubs.rankings.importing import events, results
from clubs.rankings.importing.identities import Named
from clubs.rankings.importing.sheets import Outcome, Sheet
from organising.importing.parsers import cells, countries, dates
from organising.importing.parsers.matching import Layout

Value = TypeVar("Value")

LAYOUT = Layout(
    "report",
    columns=(
        "tournament", "participants", "place", "first_name", "last_name", "ema_id", "country",
        "date", "host", "mers", "shortname", "days", "rules",
    ),
    needs=(("tournament", "participants", "place", "last_name", "date"),),
    words={
        "tournament": ("tournament name",),
        "participants": ("number of participants",),
        "place": ("place",),
        "host": ("countrycourt",),
        "days": ("nbdays",),
    },
)  # fmt: skip
# A report with the same short name this near in time is the same event, with its date mended.
NEAR = timedelta(days=45)


def read(ranking: Ranking, sheet: Sheet, outcome: Outcome, by: Editor) -> None:
    # The template has its constants filled in on rows that nobody has used.
    rows = [row for row in sheet.rows if any(row.cells.get(c) for c in ("place", "last_name"))]
    sheet = sheet._replace(rows=rows)
    if not rows:
        outcome.refuse(None, _("it holds no results."))
    outcome.check()
    with outcome.reading(rows[0].number):
        facts = _facts(sheet, outcome)
        short = _fact(sheet, "shortname", events.event_key, outcome) or facts["name"][:60]
    outcome.check()
    event, found = _event(ranking, short, facts), []
    for row in rows:
        with outcome.reading(row.number):
            found.append(results.placed(row, RankedEvent(**facts)))
    outcome.check()
    facts["countries"] = len({one.named.country for one in found} - {""})
    with outcome.reading(rows[0].number):
        events.store(event, facts, outcome, rows[0].number)
    outcome.check()
    if len(found) != event.players:
        text = _("it states %(players)s participants, and has %(rows)s rows.")
        outcome.warn(None, text % {"players": event.players, "rows": len(found)})
    found = [
        one._replace(event=event, named=_spelt(one.named)) for one in found if _counts(one.named)
    ]
    results.store(ranking, _told_apart(found), outcome, by, whole=True)


def _fact(
    sheet: Sheet, column: str, read: Callable[[str], Value], outcome: Outcome
) -> Value | None:
    """It may stand in the first row alone."""
    found: dict[Value, int] = {}
    for row in sheet.rows:
        with outcome.reading(row.number):
            if (value := row.get(column, read)) is not None:
                found.setdefault(value, row.number)
    if len(found) > 1:
        first, second, *_rest = found.values()
        text = _("“%(column)s” is not as in row %(row)s. A report holds one event.")
        outcome.refuse(second, text % {"column": column, "row": first})
    outcome.check()
    return next(iter(found), None)


def _facts(sheet: Sheet, outcome: Outcome) -> dict[str, Any]:
    def needed(column: str, read: Callable[[str], Value]) -> Value:
        value = _fact(sheet, column, read, outcome)
        return sheet.rows[0].need(column, read) if value is None else value

    if "riichi" in (_fact(sheet, "rules", str.lower, outcome) or ""):
        raise cells.BadCell(_("this is the report of a Riichi tournament."))
    # Where a date could be either, a European report has the day first.
    first, days = (
        needed("date", lambda cell: dates.day_reader([cell], True)(cell)),
        needed("days", cells.whole),
    )
    return {
        "name": needed("tournament", events.title),
        "host": _fact(sheet, "host", countries.country, outcome) or "",
        "first_day": first,
        "last_day": first + timedelta(min(max(days, 1), MOST_DAYS) - 1),
        "days": days,
        "players": needed("participants", cells.whole),
        "stated_weight": _fact(sheet, "mers", events.weight, outcome),
    }


def _event(ranking: Ranking, short: str, facts: dict[str, Any]) -> RankedEvent:
    """Short names come back year after year."""
    day, own = facts["first_day"], ranking.events.exclude(source=RankedEvent.Source.SITE)
    near = own.filter(source=RankedEvent.Source.REPORT, first_day__range=(day - NEAR, day + NEAR))
    keys = [short, f"{short} {day}"]
    found = near.filter(key__in=keys, first_day=day).first()
    found = found or near.filter(key=short, name=facts["name"], players=facts["players"]).first()
    key = keys[own.filter(key=short).exists()]
    return found or RankedEvent(ranking=ranking, source=RankedEvent.Source.REPORT, key=key)


def _counts(named: Named) -> bool:
    """“Substitute 1” holds a place, but is no person."""
    return bool(named.numbers) or cells.status(named.name) != "substitute"


def _spelt(named: Named) -> Named:
    """The report has last names in capitals, which a list need not."""
    if not named.last_name.isupper() or len(named.last_name) < 2:
        return named
    last = named.last_name.title()
    return named._replace(last_name=last, name=named.name.replace(named.last_name, last))


def _told_apart(rows: list[results.Placed]) -> list[results.Placed]:
    """A guest with the name of another in the report is known by that event alone."""
    seen, told = set[tuple[str, str]](), []
    for one in sorted(rows, key=lambda one: (not one.named.numbers, one.place)):
        who = one.named.name.casefold(), one.named.country
        twice = who in seen and not one.named.numbers
        seen.add(who)
        own = f"{one.event.key} {one.place} {one.named.name}"
        told.append(one._replace(named=one.named._replace(id=own)) if twice else one)
    return told
