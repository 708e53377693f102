"""Turning lines from a file or from another site into rows, trusting none of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction

from games.messages import Breach
from organising.backups import format
from organising.backups.saving import COUNTERS, ENTRY_FIELDS
from scoring.read_model import Record
from tournament import ids
from tournament.errors import Refused
from tournament.formatting import say
from tournament.history import rows
from tournament.models import Entry, Tournament, Tracked, journal
from tournament.registry import GameUnavailable
from tournament.rights import Right
from tournament.services.checks import validate

# What a file with a sound checksum can still make our own code raise.
_NONSENSE = (
    ArithmeticError,
    AttributeError,
    LookupError,
    StopIteration,
    TypeError,
    ValueError,
    OSError,
    ValidationError,
    DataError,
    IntegrityError,
)
BATCH = 2000
# What a backup in the first format does not say.
_FORMAT_1 = {"data_format": 1, "identity": ""}


@contextmanager
def writing_whole() -> Iterator[None]:
    """A transaction outside the history, in which nonsense becomes a refusal."""
    with refusing_nonsense(), transaction.atomic(), journal.switched_off():
        yield


@contextmanager
def refusing_nonsense() -> Iterator[None]:
    try:
        yield
    except GameUnavailable as error:
        raise Refused("game-unavailable", say(error.phrase)) from error
    except _NONSENSE as error:
        raise format.damaged(error) from error


def tournament_in(line: Any, slug: str = "") -> Tournament:
    """From the first line. It is not saved."""
    _kind, data, counters = line
    tournament = Tournament(**_values(Tournament, Tournament(), data))
    for name in COUNTERS:
        setattr(tournament, name, count((_FORMAT_1 | counters)[name]))
    tournament.slug = slug or tournament.slug
    validate(tournament)
    ZoneInfo(tournament.time_zone)
    return tournament


def rows_in(
    tournament: Tournament,
    lines: Iterator[Any],
    secrets: dict[tuple[str, int], dict[str, Any]],
    extra: list[list[Any]],
) -> Iterator[models.Model]:
    """The lines of `tournament.extras` are added to `extra`."""
    known = {rows.label(model): model for model in rows.tracked_models()}
    entry = None
    for kind, *line in lines:
        if kind == "row":
            label, local_id, revision, data = line
            if not 0 < local_id <= tournament.last_id or count(revision) > tournament.revision:
                raise ValueError(f"{label} {local_id}")
            pk = tournament.id_of(local_id)
            values = _values(known[label], tournament, data)
            values |= secrets.get((label, pk), {})
            yield known[label](id=pk, tournament=tournament, revision=revision, **values)
        elif kind == "entry":
            if entry:
                yield entry
            fields = {name: (_FORMAT_1 | line[0])[name] for name in ENTRY_FIELDS}
            entry = Entry(tournament=tournament, rows=[], **fields)
            entry.at = line[0]["at"]
            entry.clean_fields(exclude=["tournament", "rows", "by", "action"])
            if Right(entry.needs) and entry.revision > tournament.revision:
                raise ValueError(f"entry {entry.revision}")
            tournament.changed_at = entry.at
        elif kind == "edit" and entry and _is_edit(line, known):
            entry.rows.append(line)
        elif kind == "extra":
            extra.append([kind, *line])
        else:
            raise ValueError(kind)
    if entry:
        yield entry


def _is_edit(line: list[Any], known: dict[str, type[Tracked]]) -> bool:
    label, local_id, before, after = line
    sides = all(side is None or isinstance(side, dict) for side in (before, after))
    return sides and type(local_id) is int and (label in known or label == rows.label(Tournament))


def _values(model: type[models.Model], tournament: Tournament, data: Any) -> dict[str, Any]:
    fields = rows.fields(model)
    if unknown := data.keys() - fields.keys():
        raise ValueError(f"{rows.label(model)}.{min(unknown)}")
    values = rows.from_data(model, tournament, data)
    for name, value in values.items():
        if isinstance(value, str) and "\0" in value:
            raise ValueError(name)
        if value not in (None, "") and not fields[name].is_relation:
            fields[name].run_validators(value)
    return values


def count(number: Any) -> int:
    if type(number) is not int or not 0 <= number < ids.SPAN // 2:
        raise ValueError(number)
    return number


def insert(new: Iterable[models.Model]) -> None:
    waiting: dict[type[models.Model], list[models.Model]] = defaultdict(list)
    for row in new:
        waiting[type(row)].append(row)
        if len(waiting[type(row)]) >= BATCH:
            journal.insert(type(row), waiting.pop(type(row)))
    for model, batch in waiting.items():
        journal.insert(model, batch)


def secrets_of(
    old: Tournament, kinds: Iterable[type[Tracked]]
) -> dict[tuple[str, int], dict[str, Any]]:
    """Codes that are in people's hands keep working, though no backup holds them."""
    return {
        (rows.label(model), row.pop("id")): row
        for model in kinds
        if model.secret_fields
        for row in journal.plain(model).filter(tournament=old).values("id", *model.secret_fields)
    }


def check_it_reckons(record: Record, since: int = -1) -> None:
    """Tables that have not changed after the revision `since` are taken on trust."""
    game = record.game
    if len(record.standings) > len(record.players) or len(record.team_standings) > len(
        record.teams
    ):
        raise ValueError("standings")
    for table in (t for session in record.sessions for t in session.tables if t.revision > since):
        if [hand.number for hand in table.entered] != list(range(1, len(table.entered) + 1)):
            raise ValueError(f"table {table.number} of session {table.session}")
        if any(type(total) is not int for total in table.outcome.totals):
            raise ValueError(f"table {table.number} of session {table.session}")
        for result in (r for hand in table.entered for r in (hand.content, *hand.void_wins)):
            try:
                game.check_result(result, record.rules)
            except Breach as breach:
                # The rulebook may have been changed after the hand was played.
                if breach.code not in game.rulebook_breaches:
                    raise
