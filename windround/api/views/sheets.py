"""A table's whole sheet, as the desk types it."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.table import Play, Result
from scoring.json_requests.errors import Failure
from scoring.models.results import version
from scoring.player_numbers import numbers_at
from scoring.queries import play_at
from scoring.services.sheets import LineRefused, TypedSheet, save_sheet
from tournament.errors import Refused
from tournament.models import Table
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import NULLABLE, switch
from windround.api.routing import TABLE
from windround.api.serializers import StrictSerializer
from windround.api.views.results import content_of, route
from windround.api.views.tables import get_table
from windround.api.views.totals import Sums, shares_in

MOST_LINES = 1000  # far more than any game takes


class Sheet(StrictSerializer):
    results = serializers.ListField(
        child=serializers.DictField(),
        max_length=MOST_LINES,
        help_text="The hands or deals from the first on, each as its own `PUT` takes it.",
    )
    totals = Sums(help_text="Without them, any that are entered stay.", **NULLABLE)
    end = switch("Finish the table although the sheet is short, as after the gong.")


def _at_line(call: Call, number: int, refusal: Refused) -> Refused:
    message = f"{_(call.tournament.game.words.result)} {number}: {refusal.message}"
    return Refused(refusal.code, message, f"results.{number - 1}")


def _result(call: Call, table: Table, number: int, sent: dict[str, Any]) -> Result:
    try:
        content = content_of(call, sent, numbers_at(table, number))
    except Refused as refusal:
        raise _at_line(call, number, refusal) from refusal
    return call.tournament.game.check_result(content, call.tournament.rules)


def _only_adds(sheet: TypedSheet, play: Play) -> bool:
    signed = play.signed
    if signed and (sheet.totals, sorted(sheet.shares)) != (signed.points, sorted(signed.shares)):
        return False
    return sheet.results[: len(play.results)] == play.results


@route("PUT", TABLE + "sheet/", Right.RULE, takes=Sheet, then=get_table)
def put_sheet(call: Call) -> None:
    """Enter a table's hands or deals and its totals as one change, all or nothing.

    It only adds. If anything that is entered differs or is left out, the answer is 409: correct
    that at its own address.
    """
    table, lines = call.table(), enumerate(call.given["results"], 1)
    results = tuple(_result(call, table, number, sent) for number, sent in lines)
    sheet, play = TypedSheet(results, ends=call.given["end"]), play_at(table)
    if sums := call.given.get("totals"):
        sheet = replace(sheet, totals=tuple(sums["points"]), shares=tuple(shares_in(sums)))
    elif play.signed:
        sheet = replace(sheet, totals=play.signed.points, shares=play.signed.shares)
    if not _only_adds(sheet, play):
        raise Failure(409, "conflict", _("Someone has already entered this differently."))
    # Equal lines, such as draws, must not be taken for one that has moved.
    pairs = tuple((at if at < len(play.results) else None, at) for at in range(len(results)))
    seen = version(call.tournament.mark, table.revision)
    try:
        save_sheet(table, replace(sheet, pairs=pairs), by=call.by, seen=seen)
    except LineRefused as refusal:
        raise _at_line(call, refusal.number, refusal) from refusal
