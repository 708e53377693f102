"""Queries: the integrity check's findings, and accepting one as it is."""

from typing import Any

from rest_framework import serializers

from scoring.integrity import notices, verify
from scoring.services.settling import leave_query as leave
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import whole
from windround.api.routing import TOURNAMENT, Topic
from windround.api.serializers import Paging, Reason, StrictSerializer

route = Topic("queries")
QUERIES = TOURNAMENT + "queries/"


class Query(StrictSerializer):
    key = serializers.CharField(help_text="It changes with the figures that are in doubt.")
    code = serializers.CharField(source="finding.code")
    session = whole(source="finding.session", allow_null=True)
    table = whole(source="finding.table", allow_null=True)
    text = serializers.CharField(source="sentence")
    doubtful = serializers.BooleanField(
        source="finding.query", help_text="False: it cannot be true, and comes from older data."
    )
    may_stand = serializers.BooleanField(help_text="A head referee may leave it as it is.")


class Leaving(Reason):
    key = serializers.CharField(max_length=80)


@route("GET", QUERIES, Right.RULE, Query, takes=Paging)
def list_queries(call: Call) -> Any:
    """List what holds up confirming tables and making the tournament final."""
    return notices(call.record, verify(call.record))


@route("POST", QUERIES + "leave/", Right.OVERSEE, takes=Leaving)
def leave_query(call: Call) -> None:
    """Leave a query as it is.

    It comes back if its figures change.
    """
    leave(call.tournament, by=call.by, **call.given)
