"""Final tournaments, people and ranking lists for tests."""

import csv
import io
from datetime import date

import pytest
from django.contrib.auth.models import User
from django.test import Client

from clubs.people import linking
from clubs.people.queries import people_of
from clubs.people.rights import AT_CONSOLE
from clubs.rankings import importing
from clubs.rankings.exports import EXPORTS
from clubs.rankings.standings import standings_of
from organising.backups import restoring, saving
from publishing.exports.writers import as_csv
from scoring.services.finals import make_final
from tests.factories import finish, make_staff, make_tournament, player, table
from tournament.errors import Refused
from tournament.rights import CONSOLE

NAMES = ["Amber Heron", "Hazel Stoat", "Olive Tapir", "Rust Marten"]
DAY = date(2024, 3, 2)


def entered(slug="open", names=NAMES, *, numbers=True, day=DAY, **details):
    players = [
        {"name": name, "country": "DK", "ema_id": f"0300000{n}" * numbers}
        for n, name in enumerate(names, 1)
    ]
    return make_tournament(slug, players=players, sessions=1, first_day=day, **details)


def played(slug="open", points=(), **details):
    """Final, and by default in the order of the names."""
    tournament = entered(slug, **details)
    finish(table(tournament), *points)
    make_final(tournament, by=CONSOLE)
    return tournament


def with_people(tournament, by=CONSOLE):
    """Everybody is someone new. Returns the people, by the players' numbers from 0."""
    ids = tournament.player_set.values_list("pk", flat=True)
    linking.link(tournament, dict.fromkeys(ids, linking.Choice.NEW), by=by)
    people = people_of(tournament.pk)
    return [people[pk] for pk in ids]


def say(tournament, number, who, by=CONSOLE):
    return linking.link(tournament, {player(tournament, number).pk: who}, by=by)


def organiser(tournament):
    """A browser and an actor of someone who may also make ranking lists."""
    staff, browser = make_staff(tournament, "organiser"), Client()
    User.objects.filter(pk=staff.user_id).update(is_staff=True)
    staff.refresh_from_db()
    browser.force_login(staff.user)
    return browser, staff.actor


def backup(tournament):
    saving.save(tournament, file := io.BytesIO())
    return file.getvalue()


def restore(data, **options):
    return restoring.restore(io.BytesIO(data), by=CONSOLE, **options).tournament


def read(ranking, kind, data, **options):
    data = data.encode() if isinstance(data, str) else data
    return importing.import_file(ranking, kind, f"{kind}.csv", data, by=AT_CONSOLE, **options)


def exported(ranking, kind="standings", on=DAY):
    return as_csv(EXPORTS[kind](standings_of(ranking), on, True)).decode()


def rows(ranking, kind="standings", on=DAY):
    return list(csv.DictReader(io.StringIO(exported(ranking, kind, on))))


def listed(ranking, on=DAY):
    return [(row["name"], row["points"], int(row["results"])) for row in rows(ranking, on=on)]


def refused(service, *args, **options):
    with pytest.raises(Refused) as caught:
        service(*args, **options)
    return caught.value
