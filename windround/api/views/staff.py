"""The staff, and tokens."""

from typing import Any

from rest_framework import serializers

from scoring.services import tokens
from tournament.accounts import staff
from tournament.models import Staff
from tournament.rights import Right, Role
from windround.api.context import Call
from windround.api.fields import NULLABLE, OPTIONAL, Moment, PlayerOf, RowNumber, whole
from windround.api.routing import TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer

route = Topic("staff")
STAFF = TOURNAMENT + "staff/"
TOKENS = TOURNAMENT + "tokens/"


class MemberChange(StrictSerializer):
    name = serializers.CharField(max_length=120, **OPTIONAL)
    role = serializers.ChoiceField(Role.values, **OPTIONAL)
    player = whole("Where they also play, and so may not rule at their own table.", **NULLABLE)


class NewToken(StrictSerializer):
    name = serializers.CharField(max_length=120, help_text="Whom the history names for its writes.")
    role = serializers.ChoiceField(Role.values)


class Token(NewToken):
    number = RowNumber()


class IssuedToken(Token):
    token = serializers.CharField(help_text="It is shown only this once.")


class Member(Token):
    role = serializers.ChoiceField(Role.values, source="role_held")
    player = PlayerOf(source="player_id", allow_null=True)


class AccountToken(StrictSerializer):
    number = serializers.IntegerField(source="id")
    name = serializers.CharField()
    made_at = Moment()


@route("GET", STAFF, Right.MANAGE, Member, takes=Paging)
def list_staff(call: Call) -> Any:
    """List the people on the staff."""
    people = call.tournament.staff_set.filter(revoked=False, token_hash="")
    return people.select_related("user").order_by("id")


@route("PATCH", STAFF + "<int:number>/", Right.MANAGE, Member, takes=MemberChange)
def change_member(call: Call) -> Any:
    """Change the name or role of a member of staff."""
    member: Staff = call.row(list_staff(call))
    player = call.player_if("player") if "player" in call.given else member.player
    name, role = call.given.get("name", member.name), call.given.get("role", member.role_held)
    staff.edit(member, by=call.by, name=name, role=role, player=player)
    return member


@route("DELETE", STAFF + "<int:number>/", Right.MANAGE)
def remove_member(call: Call) -> None:
    """Take someone off the staff."""
    staff.revoke(call.row(list_staff(call)), by=call.by)


@route("GET", TOKENS, Right.MANAGE, Token, takes=Paging)
def list_tokens(call: Call) -> Any:
    """List a tournament's tokens."""
    return tokens.tokens_of(call.tournament)


@route("POST", TOKENS, Right.MANAGE, IssuedToken, takes=NewToken, status=201, unkeyed=True)
def add_token(call: Call) -> Any:
    """Make a token for this tournament."""
    token = tokens.issue_token(call.tournament, by=call.by, **call.given)
    return vars(tokens.holder_of(token)) | {"token": token}


@route("DELETE", TOKENS + "<int:number>/", Right.MANAGE)
def revoke_token(call: Call) -> None:
    """Revoke a token other than the one that asks."""
    staff.revoke(tokens.find_token(call.tournament, call.parts["number"]), by=call.by)


@route("GET", "account/tokens/", Right.ENTER, AccountToken, takes=Paging)
def list_account_tokens(call: Call) -> Any:
    """List your account's tokens."""
    return tokens.account_tokens_of(call.user())


@route("DELETE", "account/tokens/<int:number>/", Right.ENTER)
def revoke_account_token(call: Call) -> None:
    """Revoke one of your account's tokens, even the one that asks."""
    tokens.revoke_account_token(call.user(), call.parts["number"])
