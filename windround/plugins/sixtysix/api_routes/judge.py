"""The deal judge. It puts the page's own case, so both always rule alike."""

from typing import Any

from django.http import QueryDict
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from games.sixtysix.deals import other
from games.sixtysix.game import SixtySix
from games.sixtysix.match import dealer
from games.sixtysix.rulebook import SIXTY_SIX
from scoring.player_numbers import numbers_in, with_players
from tournament.errors import Refused
from tournament.rights import Right
from windround.api.context import Call
from windround.api.judging import route, table_judged, tournament_named
from windround.api.routing import ANYONE, TABLE
from windround.plugins.sixtysix.api_routes.judge_serializers import (
    DealCase,
    DealShown,
    DealVerdict,
    TableDealVerdict,
)
from windround.plugins.sixtysix.judge.case import Case
from windround.plugins.sixtysix.judge.evaluation import DealEvaluation, hear
from windround.plugins.sixtysix.judge.offer import make_offer

# The names in the page's address, where they differ.
PILES = {"first": "tricks1", "second": "tricks2", "at_close": "at-close"}
OTHERS = {
    "last_trick": "last",
    "shown_last": "shown",
    "face_up": "face-up",
    "left_first": "left1",
    "left_second": "left2",
}


def _as_query(given: dict[str, Any]) -> QueryDict:
    query: dict[str, Any] = {"mode": "replay" if "replay" in given else "count"}
    for name, value in given[query["mode"]].items():
        if name in PILES:
            query |= {PILES[name]: value["cards"], f"{PILES[name]}-marriages": value["marriages"]}
            if name == "at_close":
                query["none-at-close"] = "on"  # so that an empty pile counts as told
        elif value is not None:
            query[OTHERS.get(name, name)] = value
    return QueryDict(urlencode(query, doseq=True))


def _verdict(hearing: DealEvaluation) -> dict[str, Any]:
    if hearing.doubted or not hearing.counts:
        code = "impossible-deal" if hearing.tone == "error" else "incomplete-deal"
        field = "count.shown_last" if hearing.doubted else None
        raise Refused(code, f"{hearing.headline} {hearing.detail}".strip(), field)
    told = {"text": hearing.headline, "detail": hearing.detail}
    found = told | {"counts": hearing.counts, "moves": hearing.moves}
    if (verdict := hearing.verdict) is None:
        return found
    seat, points = verdict.award.winner, verdict.award.points
    winner = None if seat is None else seat + 1
    return found | {"ending": verdict.deal.ending.value, "winner": winner, "game_points": points}


@route("POST", "judges/deal/", ANYONE, DealVerdict, takes=DealCase, safe=True)
def judge_deal(call: Call) -> Any:
    """Count a deal of Sixty-Six from its tricks, or check it move by move.

    It is refused with `impossible-deal`, or with `incomplete-deal` where more must be told.
    """
    event, book = tournament_named(call, SixtySix), call.given.get("rulebook")
    rules = event.rules if event else SixtySix.rulebooks[book].rules if book else SIXTY_SIX
    return _verdict(hear(Case(_as_query(call.given), rules, [_("Player A"), _("Player B")])))


@route(
    "POST",
    TABLE + "deals/<int:number>/judge/",
    Right.RULE,
    TableDealVerdict,
    takes=DealShown,
    safe=True,
)
def judge_deal_at_table(call: Call) -> Any:
    """Judge a deal with the players, the dealer and the rulebook of its table.

    It records nothing. The answer holds the `deal` to send.
    """
    table, record, number = table_judged(call, SixtySix), call.record, call.parts["number"]
    numbers = numbers_in(record, table, number)
    names = [record.by_number[n].name if n else _("Empty chair") for n in numbers]
    hearing = hear(Case(_as_query(call.given), record.rules, names, other(dealer(number))))
    found: dict[str, Any] = _verdict(hearing) | {"warnings": []}
    if hearing.verdict is None:
        return found
    offer = make_offer(record, table, number, names, hearing.verdict)
    if offer.refusal:
        return found | {"warnings": [offer.refusal]}
    deal = with_players(record.game, offer.result, numbers)
    return found | {"deal": deal, "warnings": offer.warnings}
