"""A table's signed totals."""

from dataclasses import asdict
from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.table import SignedTotals
from scoring.json_requests.errors import Failure
from scoring.models import Totals
from scoring.services import totals
from tournament.errors import Gone
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import Seat, switch, whole
from windround.api.routing import ANYONE, TABLE, Topic
from windround.api.serializers import Reason, StrictSerializer
from windround.api.views.results import etag, require_if_match, tags_in

route = partial(Topic("results"), versioned=True)
TOTALS = TABLE + "totals/"
RULING = TOTALS + "rule/"


def _points(**options: Any) -> serializers.IntegerField:
    most = totals.MOST_POINTS
    return serializers.IntegerField(min_value=-most, max_value=most, **options)


class Share(StrictSerializer):
    seat = Seat()
    from_hand = whole()
    points = _points()


class Sums(StrictSerializer):
    points = serializers.ListField(
        child=_points(), help_text="The sheet's sum row in the order of seats, without penalties."
    )
    shares = Share(
        many=True, default=list, help_text="The part of a seat's sum made by whoever took it over."
    )


class NewTotals(Reason, Sums):
    pass


class TotalsRuling(Reason):
    accepted = switch("They count although they do not balance.")
    stands = switch("They overrule the hands.")


class TotalsSerializer(StrictSerializer):
    points = serializers.ListField(child=_points(), help_text="In the order of seats.")
    shares = Share(many=True)
    accepted = serializers.BooleanField()
    stands = serializers.BooleanField()
    counts = serializers.BooleanField(help_text="The table's figures come from these totals.")
    imbalance = serializers.IntegerField(help_text="By how much they miss their check.")
    difference = serializers.ListField(
        child=serializers.IntegerField(), allow_null=True, help_text="From the hands' sums."
    )


def shares_in(sums: dict[str, Any]) -> list[tuple[int, int, int]]:
    return sorted((one["seat"], one["from_hand"], one["points"]) for one in sums["shares"])


@route("GET", TOTALS, ANYONE, TotalsSerializer)
def get_totals(call: Call) -> Any:
    """Read a table's signed totals."""
    table = call.shown_table()
    if (signed := table.play.signed) is None:
        raise _no_totals()
    call.etag = _tag(signed)
    return asdict(signed) | {
        "shares": [dict(zip(Share().fields, share, strict=True)) for share in signed.shares],
        "counts": table.outcome.by_totals,
        "imbalance": table.outcome.imbalance,
        "difference": table.outcome.difference,
    }


@route("PUT", TOTALS, Right.RULE, takes=NewTotals, refusals=(409, 412), then=get_totals)
def put_totals(call: Call) -> None:
    """Enter a table's signed totals, or with If-Match correct them.

    Totals that do not balance are kept as a query, and do not count: look at `imbalance`.
    In Sixty-Six they are the final score, and one that cannot be is refused.
    """
    points = call.given["points"]
    shares = shares_in(call.given)
    old = _standing(call)
    differ = old and (list(old.signed.points), sorted(old.signed.shares)) != (points, shares)
    if differ and "If-Match" not in call.request.headers:
        raise Failure(409, "conflict", _("Someone has already entered this differently."))
    totals.save_totals(call.table(), points, shares=shares, reason=call.given["reason"], by=call.by)


@route("DELETE", TOTALS, Right.RULE, refusals=(412, 428))
def remove_totals(call: Call) -> None:
    """Remove a table's signed totals."""
    require_if_match(call, _("Send If-Match with the ETag of what you mean to remove."))
    totals.remove_totals(_entered(call), by=call.by)


@route("POST", RULING, Right.OVERSEE, takes=TotalsRuling, refusals=(412,), then=get_totals)
def rule_on_totals(call: Call) -> None:
    """Let queried totals count, or take that ruling back."""
    totals.rule_on_totals(_entered(call), by=call.by, **call.given)


def _standing(call: Call) -> Totals | None:
    """Refuses if they are not the ones that If-Match names."""
    found = Totals.objects.filter(table=call.table()).first()
    seen = call.request.headers.get("If-Match")
    if seen is not None and not (found and tags_in(seen) & {'"*"', _tag(found.signed)}):
        raise Failure(412, "stale", _("Someone has changed this since you saw it."))
    return found


def _entered(call: Call) -> Totals:
    if found := _standing(call):
        return found
    raise _no_totals()


def _no_totals() -> Gone:
    return Gone("no-totals", _("This table has no signed totals."))


def _tag(signed: SignedTotals) -> str:
    return etag("totals", asdict(signed))
