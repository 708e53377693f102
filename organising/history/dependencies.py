"""Which later changes build on an earlier one, and so stand in the way of undoing it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from django.db.models import Q, UniqueConstraint

from organising.history.edits import Data, PastEdit, edits_of
from penalties.models import Penalty
from scoring.models import Hand, Totals
from tournament import history
from tournament.ids import local_id_of
from tournament.models import Entry, Player, Seat, Session, Table, Tournament
from tournament.models.entry import newest_first
from tournament.names import Name
from tournament.rights import Right

MOST_NAMED = 10
# Of the later entries and their edits, no more than these are read under the lock.
MOST_UNCLEARED = 2000


class Outdated(Exception):
    """What was cleared no longer holds, and too much would have to be read again."""


def undone(tournament: Tournament) -> dict[int, int]:
    """For each revision that stands undone, the one that undid it. An undo can be undone."""
    found: dict[int, int] = {}
    undos = tournament.entries.filter(undoes__isnull=False)
    for revision, undoes in undos.values_list("revision", "undoes"):
        if revision not in found and undoes:
            found[undoes] = revision
    return found


@dataclass(frozen=True)
class Cleared:
    """A stretch of the history that was read before the lock was taken, and need not be again."""

    basis: object  # it holds while this is the same
    oldest: int
    newest: int
    but_for: list[int]  # the revisions in it that build on the entry, undone or not


def look_ahead(entry: Entry) -> Cleared:
    with history.snapshot():
        tournament = Tournament.objects.get(pk=entry.tournament_id)
        dependencies, gone = _Dependencies(entry), undone(tournament)
        oldest, found, standing = entry.revision, [], 0
        later_ones = tournament.entries.filter(revision__gt=entry.revision)
        for later in newest_first(later_ones.only("revision", "undoes", "rows", "tournament"), 200):
            if dependencies.blocked_by(later):
                found.append(later.revision)
                standing += _stands(later, entry, gone)
            if standing == MOST_NAMED:
                oldest = later.revision
                break
        return Cleared(dependencies.basis(tournament), oldest, tournament.revision, found)


def in_the_way(entry: Entry, cleared: Cleared | None = None) -> list[Entry]:
    """The newest few, which is the order in which to undo them."""
    dependencies, read = _Dependencies(entry), 0

    def blocking(among: Q) -> Iterator[Entry]:
        nonlocal read
        for later in standing_after(entry, among):
            if cleared and (read := read + 1 + len(later.rows)) > MOST_UNCLEARED:
                raise Outdated
            if dependencies.blocked_by(later):
                yield later

    found: Iterable[Entry] = blocking(Q())
    if cleared and cleared.basis == dependencies.basis(entry.tournament):
        found = chain(
            blocking(Q(revision__gt=cleared.newest)),
            standing_after(entry, Q(revision__in=cleared.but_for), with_rows=False),
            blocking(Q(revision__lt=cleared.oldest)),
        )
    return list(islice(found, MOST_NAMED))


def standing_after(entry: Entry, among: Q, *, with_rows: bool = True) -> Iterator[Entry]:
    """The newest first. An import's rows take a second to read."""
    gone = undone(entry.tournament)
    later_ones = entry.tournament.entries.filter(among, revision__gt=entry.revision)
    later_ones = later_ones if with_rows else later_ones.defer("rows")
    return (later for later in newest_first(later_ones) if _stands(later, entry, gone))


def _stands(later: Entry, entry: Entry, gone: dict[int, int]) -> bool:
    """A later change and its undo cancel out."""
    return later.revision not in gone and (later.undoes or 0) < entry.revision


class _Dependencies:
    """The later edits that would mean something else without this entry, and so block undoing it.

    Whether the state after an undo is sound is not asked here: every change is checked for that.
    """

    def __init__(self, entry: Entry) -> None:
        edits = edits_of(entry)
        self.edits = {edit.key: edit for edit in edits}
        self.made = {edit.key for edit in edits if edit.before is None}
        self.needed = {key for edit in edits for key in edit.points_at(edit.before)}
        self.claims = {claim for edit in edits for claim in _claims(edit, edit.before)}
        self.reseated = _tables(e for e in edits if e.model is Seat)
        self.renumbered = _tables(e for e in edits if e.model is Hand and "number" in e.changed)
        # An organiser seats a session only before it starts, and play then follows that seating.
        planned = edits if entry.needs == Right.MANAGE else []
        self.planned = {e.before["session_id"] for e in planned if e.model is Seat and e.before}
        tables = Table.objects.filter(session__in=map(entry.tournament.id_of, self.planned))
        self.planned_tables = {local_id_of(pk) for pk in tables.values_list("pk", flat=True)}
        # Entering the next hand moves no line, and a penalty may name a hand that is still in play.
        moved = _tables(
            e for e in edits if e.model is Hand and not e.whole and "number" in e.changed
        )
        seats = Seat.objects.filter(table__in=map(entry.tournament.id_of, moved)).exclude(
            player=None
        )
        self.moved_players = {
            (local_id_of(session), local_id_of(player))
            for session, player in seats.values_list("session", "player")
        }

    def basis(self, tournament: Tournament) -> object:
        """All that the answers depend on, beyond the history itself."""
        return tournament.mark, self.planned_tables, self.moved_players

    def blocked_by(self, later: Entry) -> bool:
        return any(map(self.include, edits_of(later)))

    def include(self, later: PastEdit) -> bool:
        if (own := self.edits.get(later.key)) and _values(own) & _values(later):
            return True
        if self.made.intersection(later.points_at(later.after)):
            return True
        if later.after is None and later.key in self.needed:
            return True
        return bool(self.claims.intersection(_claims(later, later.after))) or self._in_play(later)

    def _in_play(self, later: PastEdit) -> bool:
        """Results name seats and penalties name lines, so both depend on how those were."""
        data = later.data
        if later.model is Session:
            return later.id in self.planned and "started_at" in later.changed
        if later.model is Table:
            return later.id in self.planned_tables and "ended" in later.changed and data["ended"]
        if later.model is Penalty:
            line = data["hand"] if "hand" in later.changed else None
            return bool(line) and (data["session_id"], data["player_id"]) in self.moved_players
        if later.model is Seat:
            return data["table_id"] in self.reseated | self.renumbered
        if later.model not in (Hand, Totals):
            return False
        table = data["table_id"]
        moved = later.model is Hand and "number" in later.changed and table in self.renumbered
        return moved or table in self.reseated or table in self.planned_tables


def _values(edit: PastEdit) -> set[str]:
    """The fields that it changed. A player's name and its two parts count as one."""
    if edit.model is Player and edit.changed.intersection(Name._fields):
        return edit.changed.union(Name._fields)
    return edit.changed


def _tables(edits: Iterable[PastEdit]) -> set[int]:
    return {side["table_id"] for edit in edits for side in (edit.before, edit.after) if side}


def _claims(edit: PastEdit, side: Data | None) -> Iterator[tuple[object, ...]]:
    """The unique numbers, names and seats that an edit takes on this side."""
    meta = edit.model._meta
    for constraint in meta.constraints:
        if side and isinstance(constraint, UniqueConstraint):
            names = [meta.get_field(name).attname for name in constraint.fields]  # type: ignore[union-attr]
            values = [side[name] for name in names if name in side]
            if edit.changed.intersection(names) and None not in values:
                yield constraint.name, *values
