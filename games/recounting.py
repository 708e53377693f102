"""Whose figures a change can reach, so that the standings count only theirs again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from games.fouls import Ruling
from games.table import Outcome

if TYPE_CHECKING:
    from games.standings import SessionPlay


def table_counts(table: Outcome, in_play: bool) -> bool:
    return table.finished or (in_play and bool(table.payments or table.charges))


def players_reached(
    old: Sequence["SessionPlay"], new: Sequence["SessionPlay"], in_play: bool
) -> set[int] | None:
    """Those at the tables that differ. None where it may be anybody."""
    if len(old) != len(new):
        return None
    found: set[int] = set()
    for was, now in zip(old, new, strict=True):
        if was == now:
            continue
        if _terms(was, in_play) != _terms(now, in_play):
            return None
        for number, table in now.tables.items():
            if (before := was.tables[number]) is not table and before != table:
                for line in (*before.lines, *table.lines):
                    found |= {line.player, line.for_player or line.player}
    return found


def _terms(session: "SessionPlay", in_play: bool) -> object:
    """What in a session concerns everybody. Byes and the carry-over wait for its first result."""
    begun = any(table_counts(table, in_play) for table in session.tables.values())
    return replace(session, tables={}), list(session.tables), begun


def changed_rulings(old: Sequence[Ruling], new: Sequence[Ruling]) -> Iterator[Ruling]:
    """Those that have come or gone. An equal copy counts as both, which only costs time."""
    for one, other in ((old, new), (new, old)):
        same = set(map(id, other))
        yield from (ruling for ruling in one if id(ruling) not in same)
