"""Who must be told of a change of seats, and which printouts it puts out of date."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from organising.seating.misfits import has_left
from organising.seating.planning import Plan
from organising.seating.state import State, seating_of
from scoring.read_model import SessionRecord
from seating.field import Seating
from seating.refit import Place
from seating.repair import Move, moves
from tournament.history import rows
from tournament.ids import local_id_of
from tournament.models import Bye, Entry, Seat, Table


@dataclass(frozen=True)
class PlayerNotice:
    number: int | None
    name: str
    was: str
    now: str
    newcomer: bool
    since: str = ""  # where a later change has put them


@dataclass(frozen=True)
class SessionChange:
    number: int
    published: bool
    moves: list[PlayerNotice]
    tables: list[int]  # whose score sheets are out of date
    closed: list[int]  # tables that are no longer played


def of_plan(plan: Plan) -> list[SessionChange]:
    state = plan.state
    changes = [_change(state, s, moves(state.planned(s), new), new) for s, new in plan.sessions]
    return [change for change in changes if change.moves or change.tables]


def of_entry(state: State, entry: Entry) -> list[SessionChange]:
    """The same for a change that has been made, read from its history entry."""
    tables = {local_id_of(t.id): t.number for s in state.record.sessions for t in s.tables}
    for model, local_id, before, after in entry.rows:
        if model == rows.label(Table):
            tables[local_id] = (before or after)["number"]
    # By session and player: the place before and after, and the bye before and after.
    found: dict[int, dict[int, list[Place | None]]] = defaultdict(dict)
    byes: set[tuple[int, int, int]] = set()
    for model, _id, *sides in entry.rows:
        for side, row in enumerate(sides):
            if model in (rows.label(Seat), rows.label(Bye)) and row and row["player_id"]:
                session, player = row["session_id"], entry.tournament.id_of(row["player_id"])
                places = found[session].setdefault(player, [None, None])
                if model == rows.label(Bye):
                    byes.add((session, player, side))
                else:
                    places[side] = tables.get(row["table_id"], 0), row["seat"]
    return [
        _change(
            state,
            session,
            (
                Move(player, was, now, (key, player, 0) in byes, (key, player, 1) in byes)
                for player, (was, now) in sorted(found[key].items())
                if player in state.names
            ),
            seating_of(session),
        )
        for session in state.record.sessions
        if (key := local_id_of(session.id)) in found
    ]


def concerns_players(state: State, entry: Entry) -> bool:
    """Whether it moved anybody from a seat that was published."""
    changes = of_entry(state, entry)
    return any(not move.newcomer for c in changes if c.published for move in c.moves)


def by_person(changes: Iterable[SessionChange]) -> list[list[tuple[int, PlayerNotice]]]:
    """Each player's moves with their sessions, so that nobody need be found twice."""
    people: dict[int, list[tuple[int, PlayerNotice]]] = defaultdict(list)
    for change in changes:
        for move in change.moves:
            people[move.number or 0].append((change.number, move))
    return [people[number] for number in sorted(people)]


def _change(
    state: State, session: SessionRecord, moved: Iterable[Move], seating: Seating
) -> SessionChange:
    """`seating` is the session as it stands after the moves, and after any later ones."""
    told, tables, places = [], set(), seating.places()
    for move in moved:
        tables |= {place[0] for place in (move.was, move.now) if place}
        player = state.record.players.get(move.player)
        if player is None or not has_left(state, player.id):
            was, now = _place(state, move.was, move.had_bye), _place(state, move.now, move.has_bye)
            newcomer = not (move.was or move.had_bye)
            number = player.number if player else None
            today = _place(state, places.get(move.player), move.player in seating.byes)
            since = "" if today == now else today
            told.append(PlayerNotice(number, state.names[move.player], was, now, newcomer, since))
    closed = sorted(table for table in tables if table not in seating.tables)
    return SessionChange(session.number, not session.draft, told, sorted(tables), closed)


def _place(state: State, place: Place | None, bye: bool) -> str:
    if place is None:
        return _("bye") if bye else _("no seat")
    seat = _(state.record.game.all_seats[place[1]].name)
    return _("table %(table)s, %(seat)s") % {"table": place[0], "seat": seat}
