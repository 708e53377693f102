"""Prize categories and their winners."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.prizes import Category, Ties
from organising.prizes import categories, services
from publishing.pages.prizes import kinds, title
from publishing.public import public_view
from scoring.read_model import PlayerRecord
from scoring.read_model.prizes import Prize
from tournament.errors import Refused
from tournament.formatting import say
from tournament.ids import local_id_of
from tournament.models import Player, PrizeCategory, Team
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import OPTIONAL, Figure, Text, Words, whole
from windround.api.routing import ANYONE, TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer

route = Topic("prizes")
PRIZES = TOURNAMENT + "prizes/"
CATEGORIES = PRIZES + "categories/"
CATEGORY = CATEGORIES + "<int:number>/"


class PrizeWinner(StrictSerializer):
    player = whole("The player's number. Null for a team.", allow_null=True)
    name = serializers.CharField()
    figures = serializers.ListField(
        child=Figure(), help_text="Table points and points, or a game category's one figure."
    )


class PrizeSerializer(StrictSerializer):
    key = serializers.CharField(help_text="Names this prize with these winners.")
    category = whole("Null while no category is chosen.", allow_null=True)
    kind = serializers.CharField()
    part = Text(help_text="Its session, day, country, club or tag.")
    title = serializers.CharField()
    place = whole()
    winners = PrizeWinner(many=True)
    revealed = serializers.BooleanField()

    def to_representation(self, instance: Prize) -> dict[str, Any]:
        category = instance.category
        winners = [
            {
                "player": who.number if isinstance(who, PlayerRecord) else None,
                "name": who.name,
                "figures": figures,
            }
            for who, _players, figures in instance.winners
        ]
        facts = {name: getattr(instance, name) for name in ("key", "part", "place", "revealed")}
        return super().to_representation(
            facts
            | {
                "category": local_id_of(category.id) or None,
                "kind": category.kind,
                "title": say(title(self.call.record.game, category, instance.part)),
                "winners": winners,
            }
        )


class PrizeKind(StrictSerializer):
    kind = serializers.CharField()
    name = Words()
    description = Words()


class PrizeCategoryChange(StrictSerializer):
    subject = Text(120, help_text="A session, day, country code, club or tag. Null: each in turn.")
    places = whole(max_value=services.MOST_PRIZES, **OPTIONAL)
    title = Text(80, help_text="In place of the usual one.")
    skip_totals = serializers.BooleanField(
        help_text="Leave out the tables that were entered by totals.", **OPTIONAL
    )
    position = whole("On the list, from 1.", max_value=categories.MOST_CATEGORIES, **OPTIONAL)


class NewPrizeCategory(PrizeCategoryChange):
    kind = serializers.CharField(max_length=40, help_text="One of `prizes/kinds/`.")


class PrizeCategorySerializer(NewPrizeCategory):
    number = whole()
    published = serializers.BooleanField()
    struck = serializers.ListField(child=whole(), help_text="Players, or teams, by number.")
    undecided = serializers.ListField(
        child=serializers.CharField(), help_text="Why it, or a part of it, has no winner."
    )

    def to_representation(self, instance: Category) -> dict[str, Any]:
        record = self.call.record
        contests = (c for c in record.contests if c.category.id == instance.id)
        struck = (
            record.players[pk].number if pk in record.players else local_id_of(pk)
            for pk in instance.struck
        )
        facts = {
            "number": local_id_of(instance.id),
            "position": record.prize_categories.index(instance) + 1,
            "struck": sorted(struck),
            "undecided": [say(contest.undecided) for contest in contests if contest.undecided],
        }
        return super().to_representation(vars(instance) | facts)


class PrizeDecision(StrictSerializer):
    player = whole(**OPTIONAL)
    team = whole("In place of a player: the team's number.", **OPTIONAL)
    wins = serializers.BooleanField(
        allow_null=True, help_text="True names a winner, false strikes one, null takes it back."
    )


class PrizeSettings(StrictSerializer):
    ties = serializers.ChoiceField([ties.value for ties in Ties], **OPTIONAL)
    one_prize = serializers.BooleanField(help_text="One prize a person.", **OPTIONAL)


class PrizePublishing(StrictSerializer):
    published = serializers.BooleanField(default=True, help_text="False takes the winners down.")


@route("GET", PRIZES, ANYONE, PrizeSerializer, takes=Paging)
def list_prizes(call: Call) -> Any:
    """List the prizes with their winners.

    Only organisers get those that are not yet revealed.
    """
    hidden_too = call.may(Right.MANAGE) or call.view.actor is None  # the public's has none
    return list((call.record if hidden_too else public_view(call.record)).prizes)


@route("GET", PRIZES + "kinds/", Right.MANAGE, PrizeKind, takes=Paging)
def list_prize_kinds(call: Call) -> Any:
    """List the kinds of category that this game has."""
    return [{"kind": kind, **words._asdict()} for kind, words in kinds(call.record.game).items()]


@route("GET", PRIZES + "settings/", Right.MANAGE, PrizeSettings)
def get_prize_settings(call: Call) -> Any:
    """Read how ties are treated, and whether a person gets one prize only."""
    about = call.record.tournament
    return {"ties": about.prize_ties, "one_prize": about.one_prize}


@route("PATCH", PRIZES + "settings/", Right.MANAGE, takes=PrizeSettings, then=get_prize_settings)
def change_prize_settings(call: Call) -> None:
    """Change the settings of the prizes."""
    categories.change_settings(call.tournament, by=call.by, **call.given)


@route("POST", PRIZES + "publish/", Right.MANAGE, takes=PrizePublishing)
def publish_prizes(call: Call) -> None:
    """Publish the winners with no prize-giving."""
    categories.publish(call.tournament, by=call.by, **call.given)


@route("GET", CATEGORIES, Right.MANAGE, PrizeCategorySerializer, takes=Paging)
def list_prize_categories(call: Call) -> Any:
    """List the prize categories."""
    return list(call.record.prize_categories)


@route(
    "POST", CATEGORIES, Right.MANAGE, PrizeCategorySerializer, takes=NewPrizeCategory, status=201
)
def add_prize_category(call: Call) -> Any:
    """Add a prize category."""
    kind, position = call.given.pop("kind"), call.given.pop("position", None)
    row = categories.add(call.tournament, kind, call.given, by=call.by)
    if position:
        categories.move(row, position, by=call.by)
    return call.one(one for one in call.record.prize_categories if one.id == row.pk)


@route("GET", CATEGORY, Right.MANAGE, PrizeCategorySerializer)
def get_prize_category(call: Call) -> Any:
    """Read a prize category."""
    return call.one(one for one in call.record.prize_categories if one.id == call.row_id)


@route("PATCH", CATEGORY, Right.MANAGE, takes=PrizeCategoryChange, then=get_prize_category)
def change_prize_category(call: Call) -> None:
    """Change a prize category, or move it on the list."""
    row, position = _category(call), call.given.pop("position", None)
    categories.edit(row, call.given, by=call.by)
    if position:
        categories.move(row, position, by=call.by)


@route("DELETE", CATEGORY, Right.MANAGE)
def remove_prize_category(call: Call) -> None:
    """Remove a prize category."""
    categories.remove(_category(call), by=call.by)


@route("POST", CATEGORY + "decide/", Right.MANAGE, takes=PrizeDecision, then=get_prize_category)
def decide_prize(call: Call) -> None:
    """Strike a player or a team from a category, or name a winner of one of the kind `named`."""
    row, given = _category(call), call.given
    who: Player | Team | None = call.player_if("player")
    if "team" in given:
        who = None if who else Team.objects.filter(pk=call.tournament.id_of(given["team"])).first()
    if who is None:
        raise Refused("no-winner", _("Give either a player or a team of this tournament."))
    categories.rule_on(row, who, given["wins"], by=call.by)


def _category(call: Call) -> PrizeCategory:
    return call.row(call.tournament.prizecategory_set.all())
