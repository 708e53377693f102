"""A deal as it is stored and sent: plain data with the columns of the deals file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from games.messages import Breach, Phrase, gettext_noop
from games.sixtysix.deals import Deal, Ending, award, other
from games.sixtysix.match import Match, score_match
from games.sixtysix.rulebook import SIXTY_SIX, Rulebook
from games.table import Result

FIGURES = ("opponent_points", "opponent_tricks", "game_points")
FIELDS = ("ending", "player", *FIGURES)

WENT_OUT = {
    1: gettext_noop("%(player)s goes out, with %(opponent)s on 33 or more: 1 game point"),
    2: gettext_noop("%(player)s goes out, with %(opponent)s under 33: 2 game points"),
    3: gettext_noop("%(player)s goes out, and %(opponent)s has no trick: 3 game points"),
}
LOST = {
    Ending.FAILED_CLOSE: gettext_noop(
        "%(player)s closes and fails: %(points)s game points to %(opponent)s"
    ),
    Ending.FALSE_CLAIM: gettext_noop(
        "%(player)s claims with less than 66: %(points)s game points to %(opponent)s"
    ),
    Ending.REVOKE: gettext_noop(
        "%(player)s breaks the rules of following: %(points)s game points to %(opponent)s"
    ),
}


def to_result(deal: Deal) -> Result:
    """The ending and the player, and the figures only where they are given."""
    given = {name: value for name, value in asdict(deal).items() if value is not None}
    return {"player": None} | given | {"ending": deal.ending.value}


def to_deal(result: Result) -> Deal:
    return Deal(Ending(result["ending"]), result["player"], *map(result.get, FIGURES))


def check(result: Mapping[str, Any], rules: Rulebook) -> Result:
    ending = re.sub(r"[\s_–-]+", "-", str(result.get("ending") or "").strip().lower())
    if ending not in list(Ending):
        text = gettext_noop("A deal needs its ending, one of: %(known)s.")
        raise Breach("unknown-ending", text, known=", ".join(Ending))
    for name in ("player", *FIGURES):
        if result.get(name) is not None and type(result[name]) is not int:
            text = gettext_noop("“%(field)s” must be a whole number.")
            raise Breach("not-a-number", text, field=name)
    deal = Deal(Ending(ending), result.get("player"), *map(result.get, FIGURES))
    won = award(deal, rules)
    if won.winner is None:
        return to_result(Deal(Ending.DRAW))
    if deal.opponent_points == 0 and won.points == 3:
        deal = replace(deal, opponent_tricks=0)
    return to_result(deal)


def match_of(results: Sequence[Result], rules: Rulebook) -> Match:
    # The larger pack allows every stored deal, so a change of pack cannot unsettle old results.
    return score_match([to_deal(row) for row in results], replace(rules, pack=SIXTY_SIX.pack))


def describe(result: Result, names: Sequence[str]) -> Phrase:
    deal = to_deal(result)
    if deal.player is None:
        return Phrase(gettext_noop("a draw"))
    points = award(deal, SIXTY_SIX).points
    text = WENT_OUT[points] if deal.ending is Ending.OUT else LOST[deal.ending]
    opponent = names[other(deal.player)]
    return Phrase(text, {"player": names[deal.player], "opponent": opponent, "points": points})
