"""What the routes of every game's judge share."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.game import Game
from scoring.judging import published_table
from scoring.read_model import TableRecord
from tournament.errors import Gone, Refused
from tournament.models import Tournament
from windround.api.context import Call
from windround.api.fields import OPTIONAL
from windround.api.routing import Topic
from windround.api.serializers import StrictSerializer
from windround.api.views.results import check_kind

route = Topic("judges")


class WhoseRules(StrictSerializer):
    tournament = serializers.SlugField(
        max_length=50, help_text="Judge by its own rulebook, in place of `rulebook`.", **OPTIONAL
    )


def tournament_named(call: Call, game: type[Game[Any]]) -> Tournament | None:
    """The one whose rulebook the body asks for. A private one is known only to its staff."""
    if "tournament" not in call.given:
        return None
    if "rulebook" in call.given:
        message = _("Give one of: %(fields)s.") % {"fields": "rulebook, tournament"}
        raise Refused("invalid", message, "rulebook")
    found = Tournament.objects.filter(slug=call.given["tournament"], game_slug=game.slug).first()
    if found is None or (found.private and call.view.actor_in(found) is None):
        raise Refused("unknown-tournament", _("There is no such tournament."), "tournament")
    return found


def table_judged(call: Call, game: type[Game[Any]]) -> TableRecord:
    """The table of the address, whose result must be entered already or be the next."""
    check_kind(call.tournament, game.result_kind)
    table = published_table(call.record, call.parts["session"], call.parts["table"])
    if not 1 <= call.parts["number"] <= len(table.hands) + 1:
        raise Gone("no-hand", _("Nothing is entered under that number."))
    return table
