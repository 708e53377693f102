"""A sign-up for tests. People go by their names."""

import json

from django.apps import apps

from registration import roll
from registration.queries import Opening, sign_up_of
from registration.services import entering, settings
from tests.factories import make_tournament
from tournament.rights import CONSOLE

MEAL = {"key": "meal", "label": "Meal", "choices": ["Meat", "Vegan"]}
NEEDS = {"key": "needs", "label": "Special needs"}


def make_sign_up(slug="open", *, players=0, game="mcr", **values):
    tournament = make_tournament(slug, players=players, seated=0, name="Jade Cup", game=game)
    configure(tournament, **{"open": True} | values)
    return tournament


def configure(tournament, **values):
    settings.configure(tournament, values, by=CONSOLE)


def enter(tournament, *names, email="", **details):
    """Several names are one team's form."""
    people = [{"name": name, **details} for name in names]
    return entering.enter(tournament, email or f"{names[0].split()[0].lower()}@example.org", people)


def enter_each(tournament, names, **details):
    return [enter(tournament, name, **details).status for name in names.split()]


def opening(tournament):
    return Opening.of(sign_up_of(tournament.pk))


def playing(tournament):
    return list(tournament.player_set.filter(status="").values_list("name", flat=True))


def waiting(tournament):
    return [entry.name for entry in opening(tournament).waiting]


def lines(tournament, show=None):
    found = roll.everybody(sign_up_of(tournament.pk))
    return roll.filtered(found, show) if show else found


def line(tournament, name):
    return [one for one in lines(tournament) if one.person.name == name][-1]


def key(tournament, name):
    return line(tournament, name).key


def link(tournament, name):
    return f"/t/{tournament.slug}/sign-up/code/{line(tournament, name).entrant.code}/"


def database():
    return json.dumps([list(m._base_manager.values()) for m in apps.get_models()], default=str)
