"""What a change did to each row, and whom that concerns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from django.db import models

from games.prizes import Kind
from tournament.history import rows
from tournament.ids import local_id_of
from tournament.models import Audience, Player, Seat, Session, Table, Tournament, journal
from tournament.models.journal import Journal, Values


@cache
def _names(model: type[models.Model]) -> frozenset[str]:
    return frozenset((*rows.fields(model), *getattr(model, "secret_fields", ())))


@cache
def _naming_players(model: type[models.Model]) -> list[str]:
    return [name for name, field in rows.fields(model).items() if field.related_model is Player]


@dataclass(frozen=True, slots=True)
class Edit:
    model: type[models.Model]
    pk: int
    before: Values | None
    after: Values | None

    @property
    def changed(self) -> frozenset[str]:
        names = _names(self.model)
        if self.before is None or self.after is None:
            return frozenset() if self.before is self.after else names
        return frozenset(name for name in names if self.before[name] != self.after[name])

    @property
    def sides(self) -> list[Values]:
        return [side for side in (self.before, self.after) if side]

    @property
    def tables(self) -> set[int]:
        if self.model is Table:
            return {self.pk}
        return {side["table_id"] for side in self.sides if side.get("table_id")}

    def as_data(self) -> list[object]:
        sides = [side and rows.to_data(self.model, side) for side in (self.before, self.after)]
        local_id = 0 if self.model is Tournament else local_id_of(self.pk)
        return [rows.label(self.model), local_id, *sides]


def collect(kept: Journal) -> list[Edit]:
    """The rows that really changed. Those written back as they were get their revision back."""
    edits = []
    for model, befores in kept.before.items():
        afters = journal.read(model, list(befores))
        for pk, before in befores.items():
            edit = Edit(model, pk, before, after := afters.get(pk))
            if edit.changed:
                edits.append(edit)
            elif before and after and before["revision"] != after["revision"]:
                journal.plain(model).filter(pk=pk).update(revision=before["revision"])
    return edits


class Affected:
    """Where a change's edits lie: at which tables, for which players, and in whose sight."""

    def __init__(
        self, tournament: Tournament, edits: list[Edit], kept: Journal | None = None
    ) -> None:
        self.tournament, self.edits = tournament, edits
        self._read = kept.read if kept else journal.read
        self.table_ids = sorted({pk for edit in edits for pk in edit.tables})
        self.tables = self._rows(Table, self.table_ids)
        sides = [*self.tables.values(), *(side for edit in edits for side in edit.sides)]
        session_ids = {side["session_id"] for side in sides if side.get("session_id")}
        self.sessions = self._rows(Session, sorted(session_ids))

    def _rows(self, model: type[models.Model], pks: list[int]) -> dict[int, Values]:
        deleted = {e.pk: e.before for e in self.edits if e.model is model and e.before}
        return deleted | self._read(model, pks)

    @property
    def beyond_tables(self) -> bool:
        """Whether readers must do more than load the touched tables again."""
        return any(
            not edit.tables or (edit.model is Table and edit.changed & {"number", "session_id"})
            for edit in self.edits
        )

    @property
    def public(self) -> bool:
        seen = any(self._seen(edit, side) for edit in self.edits for side in edit.sides)
        return seen or self._moves_a_tags_prize

    @property
    def _moves_a_tags_prize(self) -> bool:
        """Tags are private, but the prizes that go by them are not."""
        retagged = any(edit.model is Player and "tags" in edit.changed for edit in self.edits)
        return retagged and self.tournament.prizecategory_set.filter(kind=Kind.TAG).exists()

    def _seen(self, edit: Edit, side: Values) -> bool:
        audience = getattr(edit.model, "audience", Audience.ALWAYS)
        changed = edit.changed - set(getattr(edit.model, "private_fields", ()))
        if not changed or audience in (Audience.NEVER, Audience.ALWAYS):
            return bool(changed) and audience is Audience.ALWAYS
        place = self.tables.get(side.get("table_id") or 0, side)
        session = self.sessions.get(place.get("session_id") or 0)
        if audience is Audience.SEATING:
            if session and session["state"] == Session.State.DRAFT:
                return False
            if changed - set(getattr(edit.model, "result_fields", ())):
                return True
        if self.tournament.prizes:  # the winners called at a prize-giving count every result
            return True
        number = session["number"] if session else side["after_session"]
        return not self.tournament.hides(number)

    @property
    def subjects(self) -> str:
        marks = dict.fromkeys(self._marks())
        return f" {' '.join(marks)} " if marks else ""

    def _marks(self) -> Iterator[str]:
        for edit in self.edits:
            if edit.model is Player:
                yield f"p{local_id_of(edit.pk)}"
            for name in _naming_players(edit.model):
                yield from (f"p{local_id_of(side[name])}" for side in edit.sides if side[name])
        # Results name seats, and they concern everyone at the table.
        for batch in journal.batches(self.table_ids):
            seats = journal.plain(Seat).filter(table__in=batch).exclude(player=None)
            yield from (f"p{local_id_of(pk)}" for pk in seats.values_list("player", flat=True))
        for pk in self.table_ids:
            table = self.tables[pk]
            yield f"t{self.sessions[table['session_id']]['number']}.{table['number']}"
