"""The rows of club games, made in bulk. Each function needs an open change."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Max

from clubs import table_rules
from clubs.models import ClubGame
from clubs.models.club import MOST_GAMES
from scoring.models import Totals
from tournament.models import Seat, Session, Table, Tournament

START = "start-game"  # the history's action


class NewGame(NamedTuple):
    day: date
    position: int
    players: Sequence[int]  # their ids, by seat
    winds: int | None
    points: Sequence[int] = ()
    label: str = ""


def add_games(club: Tournament, games: Sequence[NewGame], entered_by: str = "") -> list[Table]:
    first, game = _next_number(club), club.game
    if first + len(games) - 1 > MOST_GAMES:
        raise table_rules.too_many_games()
    usual = {
        "state": Session.State.PUBLISHED,
        "method": game.methods[0].slug,
        "minutes": game.session_minutes,
    }
    sessions = Session.objects.bulk_create(
        Session(number=first + index, **usual) for index in range(len(games))
    )
    tables = Table.objects.bulk_create(
        Table(session=session, number=1, wind_rounds=one.winds)
        for session, one in zip(sessions, games, strict=True)
    )
    made = list(zip(tables, games, strict=True))
    ClubGame.objects.bulk_create(
        ClubGame(table_id=table.pk, day=one.day, position=one.position, label=one.label)
        for table, one in made
    )
    Seat.objects.bulk_create(seat for table, one in made for seat in seats_for(table, one.players))
    Totals.objects.bulk_create(
        Totals(
            table_id=table.pk,
            points=list(one.points),
            accepted=bool(game.imbalance(one.points)),
            entered_by=entered_by[:120],
        )
        for table, one in made
        if one.points
    )
    return tables


def seats_for(table: Table, players: Sequence[int]) -> list[Seat]:
    return [
        Seat(session_id=table.session_id, table_id=table.pk, seat=seat, player_id=player)
        for seat, player in enumerate(players)
    ]


def _next_number(club: Tournament) -> int:
    """Not that of a game that was started and removed, as a phone may still hold hands for it."""
    highest = club.session_set.aggregate(most=Max("number"))["most"] or 0
    started = club.entries.filter(action=START).values_list("subjects", flat=True).first()
    return max([highest, *map(int, re.findall(r" t(\d+)\.", started or ""))]) + 1
