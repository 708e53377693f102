"""Protests, and referrals: refused entries from phones that wait for the desk."""

from typing import Any

from rest_framework import serializers

from penalties.models import Protest
from penalties.services import protests
from scoring.models import Referral
from scoring.player_numbers import find_table
from scoring.services import referrals
from scoring.services.rulings import rule_on_protest
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import NULLABLE, Moment, PlayerOf, RowNumber, Text, switch, whole
from windround.api.routing import TOURNAMENT, Topic
from windround.api.serializers import Paging, Reason, StrictSerializer

route = Topic("protests")
PROTESTS = TOURNAMENT + "protests/"
PROTEST = PROTESTS + "<int:number>/"
REFERRALS = TOURNAMENT + "referrals/"


class NewProtest(StrictSerializer):
    session = whole()
    table = whole()
    player = whole("Who protests.", **NULLABLE)
    grounds = serializers.CharField(max_length=1000)


class Decision(StrictSerializer):
    upheld = serializers.BooleanField()
    outcome = Text(1000, default="")


class ProtestSerializer(StrictSerializer):
    session = whole(source="table.session.number")
    table = whole(source="table.number")
    number = RowNumber()
    player = PlayerOf(source="player_id", allow_null=True)
    grounds = serializers.CharField()
    lodged_at = Moment()
    upheld = serializers.BooleanField(allow_null=True, help_text="Null until it is decided.")
    outcome = Text()
    decided_at = Moment(allow_null=True)
    decided_by = Text()


class ReferralSerializer(StrictSerializer):
    session = whole()
    table = whole()
    number = RowNumber()
    entry = serializers.SerializerMethodField(help_text="What was sent, in words.")
    code = serializers.CharField(help_text="Why it was refused.")
    why = serializers.CharField()
    sent_by = serializers.CharField()
    sent_at = Moment()

    def get_entry(self, referral: Referral) -> str:
        return referrals.describe_entry(self.call.record, referral.entry)


class Taking(StrictSerializer):
    beside = switch("Both happened: put it in before the result that stands at its number.")


@route("GET", PROTESTS, Right.RULE, ProtestSerializer, takes=Paging)
def list_protests(call: Call) -> Any:
    """List the protests, the oldest first."""
    return Protest.objects.filter(tournament=call.tournament).select_related("table__session")


@route("POST", PROTESTS, Right.RULE, ProtestSerializer, takes=NewProtest, status=201)
def lodge_protest(call: Call) -> Any:
    """Record a protest.

    Its table's result is provisional until it is decided.
    """
    table = find_table(call.tournament, call.given["session"], call.given["table"])
    player = call.player_if("player")
    return protests.lodge_protest(table, call.given["grounds"], player=player, by=call.by)


@route("GET", PROTEST, Right.RULE, ProtestSerializer)
def get_protest(call: Call) -> Any:
    """Read a protest."""
    return call.row(list_protests(call))


@route("POST", PROTEST + "decide/", Right.OVERSEE, ProtestSerializer, takes=Decision)
def decide_protest(call: Call) -> Any:
    """Uphold or reject a protest.

    This changes no result: correct what it calls for. A protest is decided once.
    """
    rule_on_protest(protest := get_protest(call), by=call.by, **call.given)
    return protest


@route("GET", REFERRALS, Right.RULE, ReferralSerializer, takes=Paging)
def list_referrals(call: Call) -> Any:
    """List the entries from phones that were refused, and wait for the desk."""
    return referrals.waiting_referrals(call.tournament)


@route("POST", REFERRALS + "<int:number>/take/", Right.RULE, takes=Taking)
def take_referral(call: Call) -> None:
    """Enter a referral after all.

    A result replaces the one that stands at its number.
    """
    referrals.take_referral(call.row(Referral.objects.all()), by=call.by, **call.given)


@route("POST", REFERRALS + "<int:number>/dismiss/", Right.RULE, takes=Reason)
def dismiss_referral(call: Call) -> None:
    """Set a referral aside."""
    referrals.dismiss_referral(call.row(Referral.objects.all()), by=call.by, **call.given)
