"""Each process keeps the last state of a few clubs, and reads only the games that have changed."""

import threading
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from clubs.members import main_players
from clubs.models import Attendance, ClubGame, Guest, Season
from clubs.read_model.club import Club
from clubs.read_model.games import GameRecord, game_record
from publishing.public import public_view
from scoring.read_model import Record, record_of
from scoring.read_model.cache import KEPT_TOURNAMENTS
from tournament.models import Tournament, journal


@dataclass
class _Slot:
    # The lock only spares readers from building one club many times over.
    lock: threading.Lock = field(default_factory=threading.Lock)
    latest: Club | None = None


@lru_cache(KEPT_TOURNAMENTS)
def _slot(tournament_id: int, mark: str) -> _Slot:
    return _Slot()


def club_of(tournament: Tournament) -> Club:
    """As it stands now. It holds nothing that the club's own pages may not show."""
    slot = _slot(tournament.pk, tournament.mark)
    with slot.lock:
        record = public_view(record_of(tournament))
        if slot.latest is None or slot.latest.record is not record:
            slot.latest = _load(tournament, record, slot.latest)
        return slot.latest


def _load(tournament: Tournament, record: Record, last: Club | None) -> Club:
    """The rows may be newer than the record. The next reader then gets a newer record too."""
    main = main_players(tournament)
    present = defaultdict(set)
    for day, player in Attendance.objects.filter(tournament=tournament).values_list(
        "day", "player"
    ):
        if player in record.players:
            present[day].add(main.get(player, player))
    guests = set(Guest.objects.filter(tournament=tournament).values_list("player", flat=True))
    # Someone who came as a guest and was merged with a member is a member.
    members = {main.get(player, player) for player in record.players.keys() - guests}
    club = Club(
        record,
        _games(record, main, last if last and last.main == main else None),
        main,
        frozenset(guests - members),
        dict(present),
        tuple(Season.objects.filter(tournament=tournament).order_by("id")),
    )
    if last and club.has_figures_of(last):
        club.figures.update(last.figures.copy())
    return club


def _games(record: Record, main: dict[int, int], last: Club | None) -> list[GameRecord]:
    """A table's record is another object whenever its game has changed in any way."""
    games, changed = [], {}
    known = last.by_number if last else {}
    for table in (table for session in record.sessions for table in session.tables):
        if (was := known.get(table.session)) and was.table is table:
            games.append(was)
        else:
            changed[table.id] = table
    rows = ClubGame.objects.filter(tournament=record.tournament.id)
    if len(changed) <= journal.BATCH:
        rows = rows.filter(table__in=changed)
    for pk, day, position, label in rows.values_list("table", "day", "position", "label"):
        if pk in changed:
            games.append(game_record(record.game, changed[pk], day, position, label, main))
    return sorted(games, key=lambda game: game[:3])
