"""Tables that keep their own score: their codes, and their calls for a referee."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from scoring import models
from scoring.services import entries, tables
from scoring.table_codes import Codes
from tournament.addresses import hall_url
from tournament.errors import Gone
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import Moment, whole
from windround.api.routing import TABLE, TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer

route = Topic("phones")


class TableCode(StrictSerializer):
    url = serializers.CharField(help_text="Whoever has it can enter this table's results.")


class RefereeCall(StrictSerializer):
    session = whole()
    table = whole()
    at = Moment()


def _path(call: Call) -> str:
    table = call.table()
    if path := Codes(call.tournament).path(table.session.number, table.number):
        return path
    raise Gone("no-code", _("Tables have no codes, because they do not keep their own score."))


def _as_entry(call: Call, kind: str) -> None:
    entry = {"kind": kind, "session": call.parts["session"], "table": call.parts["table"]}
    entries.take(call.tournament, entry, by=call.by)


@route("GET", TABLE + "code/", Right.RULE, TableCode)
def get_table_code(call: Call) -> Any:
    """Read the address in a table's QR code. There is one only with `self_scoring`."""
    return {"url": hall_url(call.request, _path(call))}


@route("POST", TABLE + "code/renew/", Right.RULE)
def renew_table_code(call: Call) -> None:
    """Give a table a new code, and shut out the phones that have the old one.

    Read the new one afterwards. It is not in this answer, which an Idempotency-Key would store.
    """
    _path(call)
    tables.renew_code(call.table(), by=call.by)


@route("GET", TOURNAMENT + "calls/", Right.ENTER, RefereeCall, takes=Paging)
def list_calls(call: Call) -> Any:
    """List the tables that wait for a referee, the longest waiting first."""
    return models.Call.objects.filter(tournament=call.tournament)


@route("PUT", TABLE + "call/", Right.ENTER)
def call_referee(call: Call) -> None:
    """Call a referee to a table."""
    _as_entry(call, "call")


@route("DELETE", TABLE + "call/", Right.ENTER)
def answer_call(call: Call) -> None:
    """Say that a referee has come, or is no longer needed."""
    _as_entry(call, "answer")
