"""Who is there on an evening, and which tables to suggest for them."""

from collections import Counter
from datetime import date, timedelta
from itertools import islice

from clubs.read_model import Club
from scoring.read_model import PlayerRecord
from seating import mixing

# Meetings before this many evenings weigh next to nothing.
EVENINGS_WEIGHED = 20
REGULAR_WITHIN = timedelta(days=120)


def _players(club: Club, day: date, *, unfinished: bool = False) -> list[list[int]]:
    games = (g for g in club.by_day.get(day, ()) if not (unfinished and g.table.finished))
    return [[club.main.get(player, player) for player in game.players] for game in games]


def present(club: Club, day: date) -> set[int]:
    """Those who are ticked, or where nobody is, those who have sat down."""
    return club.present.get(day) or {player for table in _players(club, day) for player in table}


def playing(club: Club, day: date) -> set[int]:
    return {player for table in _players(club, day, unfinished=True) for player in table}


def offered(club: Club, day: date) -> list[PlayerRecord]:
    """Those who are there, then the regulars and newcomers, then the rest. Each by name."""
    there, seen = present(club, day), {line.player.id: line.last_day for line in club.ratings}
    lately = min(club.last_day or day, day) - REGULAR_WITHIN
    stay = (player for player in club.people if not player.status or player.id in there)
    return sorted(stay, key=lambda p: (p.id not in there, seen.get(p.id, day) < lately))


def suggest_tables(club: Club, day: date, seed: int = 0) -> tuple[list[list[int]], list[int]]:
    """For those who are there and not playing. Returns the tables, and who is left over."""
    game = club.record.game
    days = islice((one for one in reversed(list(club.by_day)) if one <= day), EVENINGS_WEIGHED)
    return mixing.mix(
        sorted(present(club, day) - playing(club, day)),
        mixing.meetings(_players(club, one) for one in days),
        least=len(game.seats),
        most=len(game.all_seats),
        played=Counter(player for table in _players(club, day) for player in table),
        seed=seed,
    )
