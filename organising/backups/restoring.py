"""Putting a backup's tournament on this site, beside the others or in the place of one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO, Any
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, models, transaction
from django.utils.translation import gettext as _

from games.messages import Breach
from organising.backups import format, identity, retention
from organising.backups.saving import COUNTERS, ENTRY_FIELDS
from scoring.models import CodeRenewal
from scoring.read_model.loading import load
from scoring.upgrading import upgrade
from tournament import extras, ids
from tournament.errors import Forbidden, Refused
from tournament.formatting import say
from tournament.history import rows
from tournament.models import Entry, Player, Staff, Tournament, Tracked, journal
from tournament.registry import GameUnavailable
from tournament.rights import Actor, Right
from tournament.services import tournaments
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


@dataclass(frozen=True)
class Restored:
    tournament: Tournament
    replaced: Path | None  # the backup of what was in its place


def restore(
    file: IO[bytes], *, by: Actor, slug: str = "", replace: bool = False, limited: bool = True
) -> Restored:
    """With `replace`, a tournament of that slug is backed up and gives way. Its staff stay."""
    with format.read(file, limited=limited) as lines:
        try:
            with transaction.atomic(), journal.switched_off():
                return _restore(lines, by, slug, replace)
        except GameUnavailable as error:
            raise Refused("game-unavailable", say(error.phrase)) from error
        except _NONSENSE as error:
            raise format.damaged(error) from error


def _restore(lines: Iterator[Any], by: Actor, slug: str, replace: bool) -> Restored:
    _kind, data, counters = next(lines)
    tournament = Tournament(**_values(Tournament, Tournament(), data))
    for name in COUNTERS:
        setattr(tournament, name, _count((_FORMAT_1 | counters)[name]))
    tournament.slug = slug or tournament.slug
    validate(tournament)
    ZoneInfo(tournament.time_zone)

    old = Tournament.objects.select_for_update().filter(slug=tournament.slug).first()
    replaced, secrets, staff, made = None, {}, [], None
    extra = extras.lines(old.pk, everything=True) if old and replace else []
    renewals = _renewals(old) if old and replace else Counter()
    if old and replace:
        if not by.may(Right.MANAGE) or by.tournament_id not in (None, old.pk):
            raise Forbidden("forbidden", _("Your role does not allow this."))
        replaced = retention.automatic(old, "restore")
        secrets, staff, made = _secrets(old), _staff_of(old), identity.of_tournament(old).made
        # The same id keeps its backups and its staff's open pages; the new mark tells caches.
        tournament.pk, tournament.last_id = old.pk, max(old.last_id, tournament.last_id)
        old.delete()
    tournaments.insert(tournament)
    _insert(_rows(tournament, lines, secrets, extra))
    extras.load(tournament, extra)
    _keep_staff(tournament, staff, same_event=made == identity.of_tournament(tournament).made)
    _keep_renewals(tournament, renewals)
    tournament.save()
    connection.check_constraints([model._meta.db_table for model in rows.tracked_models()])
    _check_it_reckons(tournament)
    upgrade(tournament)
    return Restored(tournament, replaced)


def _rows(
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
            if not 0 < local_id <= tournament.last_id or _count(revision) > tournament.revision:
                raise ValueError(f"{label} {local_id}")
            pk = tournament.id_of(local_id)
            values = _values(known[label], tournament, data)
            if known[label] is not Staff:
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


def _count(number: Any) -> int:
    if type(number) is not int or not 0 <= number < ids.SPAN // 2:
        raise ValueError(number)
    return number


def _insert(new: Iterable[models.Model]) -> None:
    waiting: dict[type[models.Model], list[models.Model]] = defaultdict(list)
    for row in new:
        waiting[type(row)].append(row)
        if len(waiting[type(row)]) >= BATCH:
            journal.insert(type(row), waiting.pop(type(row)))
    for model, batch in waiting.items():
        journal.insert(model, batch)


def _secrets(old: Tournament) -> dict[tuple[str, int], dict[str, Any]]:
    """Codes that are in people's hands keep working, though no backup holds them."""
    return {
        (rows.label(model), row.pop("id")): row
        for model in rows.tracked_models()
        if model.secret_fields
        for row in journal.plain(model).filter(tournament=old).values("id", *model.secret_fields)
    }


def _staff_of(tournament: Tournament) -> list[tuple[Staff, datetime | None]]:
    """Each member, and when the player whom they play as was entered."""
    members = tournament.staff_set.select_related("player")
    return [(member, _entered(member.player) if member.player else None) for member in members]


def _entered(player: Player) -> datetime | None:
    about = Entry.objects.filter(
        tournament=player.tournament_id, subjects__contains=f" p{player.local_id} "
    )
    return about.order_by("revision").values_list("at", flat=True).first()


def _same_player(tournament: Tournament, was: Player, entered: datetime | None) -> Player | None:
    """By id. Another event, or a copy that went on elsewhere, gave that id at another time."""
    players = tournament.player_set
    if (same := players.filter(pk=was.pk).first()) and entered and _entered(same) == entered:
        return same
    return players.filter(number=was.number, name=was.name).first()


def _keep_staff(
    tournament: Tournament, staff: list[tuple[Staff, datetime | None]], *, same_event: bool
) -> None:
    """Going back in time must neither lock out today's staff nor let the revoked back in."""
    for member, entered in staff:
        member.player = member.player and _same_player(tournament, member.player, entered)
        member.tournament, member.revision = tournament, tournament.revision
        earlier = Staff.objects.filter(pk=member.pk)
        (earlier if same_event else earlier.filter(name=member.name)).delete()
        if Staff.objects.filter(pk=member.pk).exists():
            tournament.last_id += 1
            member.pk = tournament.id_of(tournament.last_id)
        member.save(force_insert=True)


def _renewals(tournament: Tournament) -> Counter[tuple[int, int]]:
    own = CodeRenewal.objects.filter(tournament=tournament)
    return Counter(own.values_list("session", "table"))


def _keep_renewals(tournament: Tournament, renewals: Counter[tuple[int, int]]) -> None:
    """Nor may it bring back a table's code that has been replaced since."""
    for session, table in (renewals - _renewals(tournament)).elements():
        tournament.last_id += 1
        pk = tournament.id_of(tournament.last_id)
        row = CodeRenewal(pk=pk, tournament=tournament, session=session, table=table)
        row.revision = tournament.revision
        row.save(force_insert=True)


def _check_it_reckons(tournament: Tournament) -> None:
    record = load(tournament)
    game = record.game
    if len(record.standings) > len(record.players) or len(record.team_standings) > len(
        record.teams
    ):
        raise ValueError("standings")
    for table in (table for session in record.sessions for table in session.tables):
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
