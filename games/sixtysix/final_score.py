"""A match of which only the final score is known, such as 7:3."""

from games.messages import Breach, Phrase, gettext_noop
from games.sixtysix.deals import SEATS
from games.sixtysix.rulebook import Rulebook
from games.table import SignedTotals
from games.totals import TotalsWords

MOST_FROM_A_DEAL = 3
# Draws in a row have no limit, but a score that needs more than these is surely mistyped.
MOST_CARRIED = 3

WORDS = TotalsWords(
    name=gettext_noop("Final score"),
    help=gettext_noop(
        "Each player’s game points, as in 7:3, without penalties. The deals may stay empty."
    ),
    alone=gettext_noop("Final score only"),
    replaced=gettext_noop("This match already has the score %(totals)s. It will be replaced."),
    differ=gettext_noop("Deals and final score differ"),
    differ_by=gettext_noop("The final score differs from the deals: %(gaps)s. %(counts)s"),
    count=gettext_noop("The final score counts, since the deals stop short of the end."),
    overruled=gettext_noop("The deals count, unless a head referee lets the final score stand."),
    let_stand=gettext_noop("The final score stands"),
    stand=gettext_noop("A head referee has let the final score count."),
)
FAULTS = {
    "negative": gettext_noop("%(score)s cannot be: game points are never below 0."),
    "nil": gettext_noop("%(score)s is no final score: nobody has won a deal."),
    "two-winners": gettext_noop(
        "%(score)s cannot be: the match is over as soon as one player has %(target)s."
    ),
    "too-high": gettext_noop(
        "%(score)s cannot be: the match is over at %(target)s, and a deal pays 3 at most, so "
        "nobody ends above %(most)s."
    ),
    "too-many-draws": gettext_noop(
        "%(score)s would take %(carried)s draws in a row before the last deal. If that happened, "
        "enter the deals."
    ),
}
DOUBTS = {
    "short": gettext_noop("At %(score)s nobody has reached %(target)s. Did the gong end it?"),
    "carried": gettext_noop(
        "%(score)s is above %(most)s, which takes points carried from a draw. Is it right?"
    ),
}


def most_carried(rules: Rulebook) -> int:
    return MOST_CARRIED if rules.draws_carry and not rules.deck.last_trick_wins else 0


def check(totals: SignedTotals, rules: Rulebook) -> None:
    """Refuse a score that no match can end with. One short of the target ended at the gong."""
    if fault := _fault(totals.points, rules):
        raise Breach("impossible-score", FAULTS[fault], **_facts(totals.points, rules))
    for seat in SEATS:
        parts = [points for at, _from_deal, points in totals.shares if at == seat]
        if min(parts, default=0) < 0 or sum(parts) > totals.points[seat]:
            text = gettext_noop("A newcomer’s part must lie between 0 and the seat’s %(points)s.")
            raise Breach("bad-share", text, points=totals.points[seat])


def doubt(points: tuple[int, ...], rules: Rulebook) -> Phrase | None:
    if max(points) < rules.match_points:
        return Phrase(DOUBTS["short"], _facts(points, rules))
    if max(points) > _most(rules):
        return Phrase(DOUBTS["carried"], _facts(points, rules))
    return None


def _fault(points: tuple[int, ...], rules: Rulebook) -> str | None:
    if min(points) < 0:
        return "negative"
    if not any(points):
        return "nil"
    if min(points) >= rules.match_points:
        return "two-winners"
    if max(points) > _most(rules) + most_carried(rules):
        return "too-many-draws" if most_carried(rules) else "too-high"
    return None


def _most(rules: Rulebook) -> int:
    """The highest score with no point carried."""
    return rules.match_points - 1 + MOST_FROM_A_DEAL


def _facts(points: tuple[int, ...], rules: Rulebook) -> dict[str, object]:
    return {
        "score": ":".join(map(str, points)),
        "target": rules.match_points,
        "most": _most(rules),
        "carried": max(points) - _most(rules),
    }
