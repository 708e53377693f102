"""Undo: a new, checked change that puts rows back as they were."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import islice
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from organising.history.dependencies import (
    MOST_UNCLEARED,
    Cleared,
    Outdated,
    in_the_way,
    look_ahead,
    standing_after,
    undone,
)
from organising.history.edits import PastEdit, edits_of
from penalties.models import Penalty
from scoring.integrity.guard import Unsound
from tournament import history, staging
from tournament.errors import Forbidden, Refused
from tournament.finality import undoable_when_final
from tournament.history import rows
from tournament.models import (
    Entry,
    Seat,
    Staff,
    Tournament,
    journal,
)
from tournament.rights import Actor, Right

# Reading this many later entries takes about as long as writing one row.
ENTRIES_A_ROW = 4

T = TypeVar("T")


class Blocked(Refused):
    """`cause` is set where the state that the undo would leave cannot be."""

    status = 409

    def __init__(self, entries: list[Entry], cause: str = "") -> None:
        message = _("A later change builds on this one. Undo it first: %(change)s")
        super().__init__("blocked", cause or message % {"change": entries[0].sentence})
        self.entries, self.cause = entries, cause


def undo(
    entry: Entry, *, by: Actor, reason: str = "", cleared: Cleared | None = None
) -> Entry | None:
    """Returns the new entry. A caller who takes the lock first brings what it has `cleared`."""
    return _undo(entry, by, reason, cleared)


def check_undo(entry: Entry, by: Actor) -> None:
    """Refuses whatever `undo` would, and writes nothing."""
    _undo(entry, by, dry_run=True)


def rows_to_write(entry: Entry, by: Actor) -> int:
    """0 for someone who will be refused, and so must not pause the tournament."""
    allowed = by.may(Right(entry.needs)) and (by.may(Right.OVERSEE) or entry.made_by(by))
    if allowed and "rows" in entry.get_deferred_fields():  # an import's take long to load
        name = "jsonb_array_length" if connection.vendor == "postgresql" else "json_array_length"
        count = models.Func("rows", function=name, output_field=models.IntegerField())
        return sum(Entry.objects.filter(pk=entry.pk).values_list(count, flat=True))
    return len(entry.rows) if allowed else 0


def takes_long(entry: Entry, by: Actor) -> bool:
    rows, later = rows_to_write(entry, by), entry.tournament.revision - entry.revision
    return bool(rows) and staging.is_large(rows + later // ENTRIES_A_ROW)


def prepare_and_run(
    entry: Entry,
    by: Actor,
    work: Callable[[Cleared | None], T],
    *,
    dry_run: bool = False,
    also: Sequence[type[models.Model]] = (),
) -> T:
    """Does `work`, which takes the lock and undoes, once the later history has been read."""
    tournament, size = entry.tournament, rows_to_write(entry, by)
    run = staging.rehearse if dry_run else staging.run
    later = tournament.entries.filter(revision__gt=entry.revision)
    cleared = look_ahead(entry) if size and later.exists() else None
    try:
        return run(tournament, lambda: work(cleared), rows=size, also=also)
    except Outdated:
        return run(tournament, lambda: work(None), rows=size + MOST_UNCLEARED, also=also)


def _undo(
    entry: Entry,
    by: Actor,
    reason: str = "",
    cleared: Cleared | None = None,
    *,
    dry_run: bool = False,
) -> Entry | None:
    tournament, edits = entry.tournament, edits_of(entry)
    harmless = undoable_when_final(entry)

    def work(cleared: Cleared | None) -> Entry | None:
        with history.change(
            tournament,
            by=by,
            needs=Right(entry.needs),
            reason=reason,
            even_if_final=harmless,
            dry_run=dry_run,
        ) as change:
            _check_may_undo(entry, edits, by, cleared)
            change.undoes = entry.revision
            change.marks += entry.subjects.split()
            change.say("undo", gettext_noop("Undid: %(change)s"), change=entry.wording)
            _put_back(tournament, edits)
        return change.entry

    try:
        return work(cleared) if cleared else prepare_and_run(entry, by, work, dry_run=dry_run)
    except (IntegrityError, ValidationError, models.RestrictedError) as error:
        message = _("This cannot be undone: a number, name or seat that it needs is now in use.")
        raise Refused("blocked", message) from error
    except Unsound as unsound:
        there = models.Q(subjects__contains=f" t{unsound.session}.{unsound.table} ")
        latest = islice(standing_after(entry, there, with_rows=False), 1)
        raise Blocked(list(latest), unsound.message) from unsound
    finally:
        tournament.refresh_from_db()  # what was rolled back may still be set on it


def _check_may_undo(
    entry: Entry, edits: list[PastEdit], by: Actor, cleared: Cleared | None
) -> None:
    if not (by.may(Right.OVERSEE) or entry.made_by(by)):
        raise Forbidden("forbidden", _("Your role does not allow this."))
    if by.player_id and entry.needs in (Right.RULE, Right.OVERSEE):
        penalised = (edit.data["player_id"] for edit in edits if edit.model is Penalty)
        if by.player_id in (player and entry.tournament.id_of(player) for player in penalised):
            raise Forbidden("own-table", _("Another referee must rule on your own penalty."))
        own = Seat.objects.filter(player=by.player_id)
        tables = own.values_list("session__number", "table__number")
        if any(f" t{session}.{table} " in entry.subjects for session, table in tables):
            raise Forbidden("own-table", _("You play at this table, so another referee must rule."))
    if entry.action == "create":
        raise Refused("first", _("To take this back, delete the tournament in its settings."))
    if any(e.model is Staff and entry.tournament.id_of(e.id) == by.staff_id for e in edits):
        raise Refused("own-role", _("Only another organiser can take away your role."))
    if entry.action == "renew-code" or not any(edit.changed for edit in edits):
        raise Refused("secret", _("The history keeps no codes, so the old one cannot come back."))
    if entry.revision in undone(entry.tournament):
        raise Refused("undone", _("This has already been undone."))
    if later := in_the_way(entry, cleared):
        raise Blocked(later)


def _put_back(tournament: Tournament, edits: list[PastEdit]) -> None:
    by_model: dict[type[models.Model], list[PastEdit]] = defaultdict(list)
    for edit in edits:
        if edit.changed:
            by_model[edit.model].append(edit)
    for edit in by_model.pop(Tournament, []):
        for name, value in _old_values(tournament, edit).items():
            setattr(tournament, name, value)
        tournament.save()

    # Changed rows are lifted out and put in again, as two may have to exchange unique numbers.
    kept, back = journal.current(), {}
    assert kept is not None
    for model, own in by_model.items():
        pks = [tournament.id_of(edit.id) for edit in own]
        kept.touch(model, pks)
        now = journal.read(model, pks)
        back[model] = [
            model(**now.get(pk, {"id": pk}) | _old_values(tournament, edit))
            for pk, edit in zip(pks, own, strict=True)
            if edit.before is not None
        ]
        journal.delete_without_cascade(model, [row.pk for row in back[model]])
    for model in _children_first(list(by_model)):
        made = [tournament.id_of(edit.id) for edit in by_model[model] if edit.before is None]
        for batch in journal.batches(made):
            model._default_manager.filter(pk__in=batch).delete()
    for model, old in back.items():
        model._default_manager.bulk_create(old)


def _old_values(tournament: Tournament, edit: PastEdit) -> dict[str, object]:
    data = {name: value for name, value in (edit.before or {}).items() if name in edit.changed}
    return rows.from_data(edit.model, tournament, data)


def _children_first(kinds: list[type[models.Model]]) -> list[type[models.Model]]:
    def depth(model: type[models.Model]) -> int:
        parents = (field.related_model for field in rows.fields(model).values())
        return max((1 + depth(p) for p in parents if isinstance(p, type) and p != model), default=0)

    return sorted(kinds, key=depth, reverse=True)
