"""Clubs for tests. Members are called by one letter."""

import re

from django.test import Client

from clubs import exports
from clubs.codes import club_code
from clubs.importing.reading import Upload
from clubs.importing.services import import_games
from clubs.read_model import club_of
from clubs.services.founding import create_club
from clubs.services.games import enter_totals, start_game
from clubs.services.members import add_members
from tests.factories import make_staff
from tournament.rights import CONSOLE


def make_club(slug="jade", members="ABCDEFGH", **details):
    club = create_club(slug, by=CONSOLE, name="Jade Circle", **details)
    if members:
        add_members(club, list(members), by=CONSOLE)
    return club


def member(club, name):
    return club.player_set.get(name=name)


def ids(club, names):
    return [member(club, name).pk for name in names]


def local_ids(club, names):
    return [member(club, name).local_id for name in names]


def start(club, names="ABCD", winds=4, **more):
    return start_game(club, ids(club, names), winds, by=CONSOLE, **more).table


def played(club, names="ABCD", points=(41, -41, 0, 0), **more):
    table = start(club, names, **more)
    enter_totals(table, points, by=CONSOLE, sure=True)
    return table


def ratings(club):
    return {row[1]: float(row[2]) for row in exports.ratings(club_of(club)).rows}


def file_of(*games):
    """Each game is a line such as "7 2025-01-01 4 A:10 B:-10 C:0 D:0"."""
    rows = ["game,date,winds,player,points"]
    for game in games:
        label, day, winds, *scores = game.split()
        rows += [f"{label},{day},{winds},{score.replace(':', ',')}" for score in scores]
    return "\n".join(rows)


def load(club, text, **options):
    dry_run = options.pop("dry_run", False)
    upload = Upload("games.csv", text.encode() if isinstance(text, str) else text, **options)
    return import_games(club, upload, by=CONSOLE, dry_run=dry_run)


def phone(club):
    """A member's, which has scanned the code."""
    client = Client()
    assert client.get(f"/c/{club.slug}/join/{club_code(club)}/").status_code == 302
    return client


def secretary(club):
    client = Client()
    client.force_login(make_staff(club, "organiser").user)
    return client


def seen(client, path):
    return re.search(r'name="seen" value="([^"]+)"', client.get(path).text)[1]
