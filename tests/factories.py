"""Tournaments for tests, made through the services. People and places go by their numbers."""

from dataclasses import replace

from games.fouls import Foul
from organising.services.seats import seat_session
from scoring.read_model import record_of
from scoring.services.hands import save_hand
from scoring.services.rulings import give_penalty
from scoring.services.totals import save_totals
from tournament import history
from tournament.models import Staff, Table, Tournament, journal
from tournament.models.tournament import new_mark
from tournament.rights import CONSOLE, Right, Role
from tournament.services import players as player_services
from tournament.services import tournaments

EAST, SOUTH, WEST, NORTH = range(4)


def make_tournament(slug="open", *, players=8, sessions=2, seated=1, **details):
    """`players` is a count or a list of fields. The first `seated` sessions are published."""
    tournament = tournaments.create(slug, sessions=sessions, by=CONSOLE, **details)
    if isinstance(players, int):
        players = [{"name": f"Player {number}"} for number in range(1, players + 1)]
    made = player_services.add_players(tournament, players, by=CONSOLE)
    numbers = [player.number for player in made if not player.status]
    size = len(tournament.game.seats)
    for session in range(1, min(seated, sessions) + 1):
        tables = [numbers[i : i + size] for i in range(0, len(numbers) - size + 1, size)]
        seat(tournament, session, tables)
    return tournament


def player(tournament, number):
    return tournament.player_set.get(number=number)


def session(tournament, number=1):
    return tournament.session_set.get(number=number)


def table(tournament, session=1, number=1):
    return Table.objects.get(tournament=tournament, session__number=session, number=number)


def seat(tournament, number, tables, byes=(), publish=True):
    ids = dict(tournament.player_set.values_list("number", "id"))
    chairs = [[ids.get(who) for who in row] for row in tables]
    byes = [ids[who] for who in byes]
    seat_session(session(tournament, number), chairs, byes=byes, publish=publish, by=CONSOLE)


def win(value, winner, discarder=None, **more):
    """Winner and discarder are seats."""
    return {"value": value, "winner": winner, "discarder": discarder, **more}


DRAW = win(0, None)


def play(table, *hands, by=CONSOLE):
    first = table.hands.count() + 1
    return [save_hand(table, n, hand, by=by).hand for n, hand in enumerate(hands, first)]


def finish(table, *points):
    """Enter signed totals, by seat."""
    return save_totals(table, points or (30, 10, -10, -30), by=CONSOLE)


def penalise(tournament, number, offence, *, session=1, by=CONSOLE, win_stands=None, **fields):
    foul = Foul(0, offence, player(tournament, number).pk, session=session, **fields)
    if foul.victim:
        foul = replace(foul, victim=player(tournament, foul.victim).pk)
    return give_penalty(tournament, foul, by=by, win_stands=win_stands)


def edit(row, **values):
    """Set fields of a tournament or one of its rows, where the test is not about how."""
    with history.change(row, by=CONSOLE, needs=Right.MANAGE, even_if_final=True) as change:
        for name, value in values.items():
            setattr(row, name, value)
        row.save()
        change.say("edit", "Edited.")
    return row


def store(row, **values):
    """Write fields past every check, as an older release may have left them."""
    journal.plain(type(row)).filter(pk=row.pk).update(**values)
    tournament = row.pk if isinstance(row, Tournament) else row.tournament_id
    journal.plain(Tournament).filter(pk=tournament).update(mark=new_mark())
    row.refresh_from_db()
    return row


def make_staff(tournament, role=Role.REFEREE, name=None, **fields):
    """With an account: `client.force_login(staff.user)`, or `by=staff.actor`."""
    from django.contrib.auth.models import User

    user = User.objects.create_user(f"user-{User.objects.count() + 1}")
    with history.change(tournament, by=CONSOLE, needs=Right.MANAGE, even_if_final=True) as change:
        change.say("staff", "Added staff.")
        return Staff.objects.create(name=name or f"The {role}", role=role, user=user, **fields)


def standings(tournament):
    """(rank, number, table points, points) for each player."""
    rows = record_of(tournament).standings
    return [(row.rank, row.player.number, row.table_points, row.points) for row in rows]
