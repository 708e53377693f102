"""The hand judge. It fills in the page's own forms, so both always rule alike."""

from typing import Any

from django.utils.translation import gettext as _

from games.mcr.game import Mcr
from games.mcr.judge.tiles import write_tiles
from games.mcr.judge.verdict import Outcome
from games.mcr.sheet import hands_at
from scoring.player_numbers import numbers_in, with_players
from tournament.errors import Gone, Refused
from tournament.formatting import say
from tournament.rights import Right
from windround.api.context import Call
from windround.api.judging import route, table_judged, tournament_named
from windround.api.routing import ANYONE, TABLE
from windround.plugins.mcr.api_routes.judge_serializers import (
    HandCase,
    HandVerdict,
    TableHandCase,
    TableHandVerdict,
)
from windround.plugins.mcr.judge.evaluation import HandEvaluation, hear
from windround.plugins.mcr.judge.forms import OpenForm
from windround.plugins.mcr.judge.offer import Offer, make_offer
from windround.plugins.mcr.judge.table_form import WALL, TableForm


def _as_form_data(given: dict[str, Any]) -> dict[str, Any]:
    return given | given["fans"] | {"mode": "fans"} if "fans" in given else given


def _verdict(hearing: HandEvaluation) -> dict[str, Any]:
    if (report := hearing.report) is None:
        raise Refused("bad-hand", hearing.headline)
    return {
        "outcome": report.verdict.outcome.value,
        "total": report.verdict.total,
        "text": say(report.headline),
        "fans": [
            {"fan": fan.slug, "name": fan.name, "times": times, "points": points}
            | {"sets": [write_tiles(group) for group in groups]}
            for fan, times, points, groups in report.lines
        ],
        "not_counted": [{"fan": fan, "why": say(why)} for fan, why in report.not_counted],
        "cautions": [say(caution) for caution in report.cautions],
        "waits": [
            {"tile": write_tiles([tile]), "on_discard": won.total, "self_drawn": drawn.total}
            | {"hu_on_discard": won.outcome is Outcome.HU}
            | {"hu_self_drawn": drawn.outcome is Outcome.HU}
            for tile, won, drawn in report.waits
        ],
    }


@route("POST", "judges/hand/", ANYONE, HandVerdict, takes=HandCase, safe=True)
def judge_hand(call: Call) -> Any:
    """Count an MCR hand, from its tiles or its fans.

    A hand that cannot exist is refused with `bad-hand`.
    """
    event = tournament_named(call, Mcr)
    own = (event.name, event.rules.fans, event.rules.minimum) if event else None
    data = _as_form_data(call.given) | {"rules": call.given.get("rulebook")}
    return _verdict(hear(OpenForm(data, own)))


@route(
    "POST",
    TABLE + "hands/<int:number>/judge/",
    Right.RULE,
    TableHandVerdict,
    takes=TableHandCase,
    safe=True,
)
def judge_hand_at_table(call: Call) -> Any:
    """Count a hand with the winds and the rulebook of its table.

    It records nothing. The answer holds the `hand` or the `penalty` to send.
    """
    table, number = table_judged(call, Mcr), call.parts["number"]
    if number > (most := hands_at(table.play)):
        raise Gone("no-hand", _("The sheet’s lines run from 1 to %(most)s.") % {"most": most})
    numbers = numbers_in(call.record, table, number)

    def seat_of(field: str) -> str:
        if call.given[field] not in numbers:
            raise Refused("not-at-table", _("That player plays at another table."), field)
        return str(numbers.index(call.given[field]))

    source = seat_of("discarder") if call.given["discarder"] else WALL
    where = {"hand": str(number), "player": seat_of("player"), "source": source}
    form = TableForm(_as_form_data(call.given) | where, call.record, table)
    verdict = _verdict(hearing := hear(form))
    offer = make_offer(form, hearing, call.table()) or Offer()
    return verdict | {
        "hand": offer.win and with_players(call.record.game, offer.win, numbers),
        "penalty": offer.foul,
        "summary": offer.summary,
        "warnings": offer.warnings,
    }
