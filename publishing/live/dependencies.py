"""What each kind of public page is made from. While that stays equal, so does the page.

Records never change, and the next one shares most of its parts, so comparing is quick. A page
that is not listed here is rendered after every change, which is always right.
"""

from collections.abc import Callable
from typing import Any

from publishing.pages import games, progress
from publishing.pages.places import place_of
from publishing.public.memo import once, remembered
from scoring.read_model import Record, TableRecord
from tournament.ids import row_id

Inputs = tuple[object, ...] | None


def inputs_of(record: Record, route: str | None, parts: dict[str, Any]) -> Inputs:
    """`parts` are those of the address. None where only rendering the page will tell."""
    if record.tournament.is_club or route not in PAGES:
        return None

    def find() -> Inputs:
        own = PAGES[route](record, parts)
        return None if own is None else (_shared(record, _outline), *own)

    return once(record, ("inputs", route, *parts.values()), find)


def _shared(record: Record, find: Callable[[Record], object]) -> object:
    """A token that stays the same while `find` gives equal values, and the memo stays the same."""
    return once(record, find, lambda: remembered(record, find, find(record), object))


def _outline(record: Record) -> object:
    """All but tables and penalties, and how far each session has come."""
    sessions = [
        (s.outline, s.started, s.finished, [table.number for table in s.tables])
        for s in record.sessions
    ]
    counted = [session.number for session in progress.counted(record)]
    told = record.breaks, record.announcements, record.prizes, record.revealed
    now = record.now and record.now.number
    return sessions, counted, told, now, record.final_standings


def _results(record: Record) -> object:
    """All but the hands at tables that are still in play."""

    def settled(table: TableRecord) -> object:
        return table if table.finished else (table.play.stints, table.extra_minutes)

    tables = [settled(table) for session in record.sessions for table in session.tables]
    return tables, record.penalties, record.reckoned(), _in_play(record)


def _in_play(record: Record) -> bool:
    return once(record, "in play", lambda: progress.tables_under_way(record) > 0)


def _by_results(record: Record, parts: dict[str, Any]) -> Inputs:
    return (_shared(record, _results),)


def _home(record: Record, parts: dict[str, Any]) -> Inputs:
    # Until play starts, a higher package may put a page of its own there.
    return _by_results(record, parts) if record.last_started else None


def _screen(record: Record, parts: dict[str, Any]) -> Inputs:
    return None if games.adds_to("screen", record) else _by_results(record, parts)


def _standings(record: Record, parts: dict[str, Any]) -> Inputs:
    if parts["kind"] == "standings" and games.adds_to("standings", record):
        return None
    if (after := parts.get("after")) is None:
        return _by_results(record, parts)
    earlier = [session for session in record.sessions if session.number <= after]
    return earlier, record.penalties, _in_play(record)


def _session(record: Record, parts: dict[str, Any]) -> Inputs:
    if games.adds_to("session", record):
        return None
    return (record.session(parts["number"]) if "number" in parts else record.now,)


def _table(record: Record, parts: dict[str, Any]) -> Inputs:
    table = record.table(parts["session"], parts["table"])
    if table is None or not games.keeps_to_its_tables("table", record):
        return None
    fouls = {ruling.foul.id for ruling in table.play.rulings}
    return table, fouls and [penalty for penalty in record.penalties if penalty.foul.id in fouls]


def _player(record: Record, parts: dict[str, Any]) -> Inputs:
    by_id = record.players.get(row_id(record.tournament.id, parts.get("id", 0)))
    player = record.by_number.get(parts.get("number", 0)) or by_id
    if player is None or not games.keeps_to_its_tables("player", record):
        return None
    return [s.table_of.get(player.id) for s in record.sessions], place_of(record, player)


PAGES: dict[str | None, Callable[[Record, dict[str, Any]], Inputs]] = {
    "home": _home,
    "screen": _screen,
    "groups": _by_results,
    "prizes": _by_results,
    "table": _table,
    **dict.fromkeys(["me", "timetable", "rulebook"], lambda record, parts: ()),
    **dict.fromkeys(["tables", "session"], _session),
    **dict.fromkeys(["player", "player-by-id"], _player),
    **{
        f"{kind}standings{when}": _standings
        for kind in ("", "team-", "country-")
        for when in ("", "-after")
    },
}
