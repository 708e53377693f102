"""What each kind of public page is made from. While that stays equal, so does the page.

Live pages compare these inputs, and the static site keeps a digest of them (`input_digests.py`).
Records never change, and the next one shares most of its parts, so comparing is quick. A page
that is not listed here is rendered after every change, which is always right.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from publishing.pages import games, progress
from publishing.pages.places import place_of
from publishing.public.memo import once, remembered
from scoring.read_model import Record, SessionRecord, TableRecord
from tournament.ids import row_id

Inputs = tuple[object, ...] | None


@dataclass(frozen=True, eq=False)
class Shared:
    """What many pages are made from. It is the same object while its value stays equal."""

    value: object


def inputs_of(record: Record, route: str | None, parts: dict[str, Any]) -> Inputs:
    """None where only rendering the page will tell. `parts` are those of the address.

    Every page also goes by the tournament's settings, rules, players and teams.
    """
    if record.tournament.is_club or route not in PAGES:
        return None

    def find() -> Inputs:
        own = PAGES[route](record, parts)
        return None if own is None else (_shared(record, _menu), *own)

    return once(record, ("inputs", route, *parts.values()), find)


def frame_inputs(record: Record, route: str | None) -> Inputs:
    """What all of a page but #live is made from: its title, scripts, menu and footer."""
    if record.tournament.is_club or route not in IGNORE_QUERY or not record.last_started:
        return None
    return _shared(record, _menu), record.now and record.now.number


def _shared(record: Record, find: Callable[[Record], object]) -> Shared:
    """A new memo gives a new one too, so live pages notice a change of settings or players."""

    def latest() -> Shared:
        value = find(record)
        return remembered(record, find, value, lambda: Shared(value))

    return once(record, find, latest)


def _menu(record: Record) -> object:
    return record.has_groups, bool(record.prizes)


def _outline(record: Record) -> object:
    """All but tables and penalties, and how far each session has come."""
    sessions = [(_plan(session), session.started, session.finished) for session in record.sessions]
    counted = [session.number for session in progress.counted(record)]
    told = record.breaks, record.announcements, record.prizes, record.revealed
    now = record.now and record.now.number
    return sessions, counted, told, now, record.final_standings


def _plan(session: SessionRecord) -> object:
    return session.outline, [table.number for table in session.tables]


def _results(record: Record) -> object:
    """All but the hands at tables that are still in play."""

    def settled(table: TableRecord) -> object:
        return table if table.finished else (table.play.stints, table.extra_minutes)

    tables = [settled(table) for session in record.sessions for table in session.tables]
    return tables, record.penalties, record.reckoned(), _in_play(record)


def _in_play(record: Record) -> bool:
    return progress.tables_under_way(record) > 0


def _by_results(record: Record, parts: dict[str, Any]) -> Inputs:
    return _shared(record, _outline), _shared(record, _results)


def _by_outline(record: Record, parts: dict[str, Any]) -> Inputs:
    return (_shared(record, _outline),)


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
    return _shared(record, _outline), earlier, record.penalties, _in_play(record)


def _session(record: Record, parts: dict[str, Any]) -> Inputs:
    if games.adds_to("session", record):
        return None
    shown = record.session(parts["number"]) if "number" in parts else record.now
    return shown, [session.number for session in record.published]


def _table(record: Record, parts: dict[str, Any]) -> Inputs:
    session = record.session(parts["session"])
    table = session.table(parts["table"]) if session else None
    if session is None or table is None or not games.keeps_to_its_tables("table", record):
        return None
    fouls = {ruling.foul.id for ruling in table.play.rulings}
    penalties = [one for one in record.penalties if one.foul.id in fouls] if fouls else []
    return table, penalties, once(record, ("plan", session.number), lambda: _plan(session))


def _player(record: Record, parts: dict[str, Any]) -> Inputs:
    by_id = record.players.get(row_id(record.tournament.id, parts.get("id", 0)))
    player = record.by_number.get(parts.get("number", 0)) or by_id
    if player is None or not games.keeps_to_its_tables("player", record):
        return None
    tables = [session.table_of.get(player.id) for session in record.sessions]
    return _shared(record, _outline), tables, place_of(record, player)


PAGES: dict[str | None, Callable[[Record, dict[str, Any]], Inputs]] = {
    "home": _home,
    "screen": _screen,
    "groups": _by_results,
    "prizes": _by_results,
    "table": _table,
    "me": lambda record, parts: (),
    **dict.fromkeys(["timetable", "rulebook"], _by_outline),
    **dict.fromkeys(["tables", "session"], _session),
    **dict.fromkeys(["player", "player-by-id"], _player),
    **{
        f"{kind}standings{when}": _standings
        for kind in ("", "team-", "country-")
        for when in ("", "-after")
    },
}
# The routes whose pages are the same whatever follows the question mark. `frame_inputs` also
# counts on each to extend publishing/base.html, and to show no results outside #live.
IGNORE_QUERY = {
    *PAGES.keys() - {"screen"},
    *("statistics", "standings-now", "team-standings-now", "country-standings-now"),
}
