"""The prizes that are won with deals and matches."""

from collections.abc import Iterator

from games.messages import gettext_noop
from games.prizes import GameCategory
from games.sixtysix.rulebook import Rulebook
from games.sixtysix.sheet import forfeits
from games.sixtysix.statistics import played
from games.table import Outcome, Play

Scores = Iterator[tuple[int | None, int]]


def _deals(play: Play, outcome: Outcome, rules: Rulebook) -> Scores:
    return ((deal.winner, 1) for deal in played(play, rules) if deal.winner)


def _threes(play: Play, outcome: Outcome, rules: Rulebook) -> Scores:
    return ((deal.winner, 1) for deal in played(play, rules) if deal.own_points == 3)


def _to_nil(play: Play, outcome: Outcome, rules: Rulebook) -> Scores:
    if min(outcome.sums) == 0 and max(outcome.sums) >= rules.match_points and not forfeits(play):
        yield from ((line.player, 1) for line in outcome.lines if line.place == 1)


CATEGORIES = (
    GameCategory(
        "deals-won",
        gettext_noop("Most deals won"),
        gettext_noop("Each deal counts once, whatever it paid."),
        gettext_noop("Deals"),
        _deals,
    ),
    GameCategory(
        "threes",
        gettext_noop("Most deals won for 3"),
        gettext_noop("Deals that paid 3 game points, without any that were carried."),
        gettext_noop("Deals"),
        _threes,
    ),
    GameCategory(
        "to-nil",
        gettext_noop("Most matches won to nil"),
        gettext_noop("Matches played to the end in which the opponent scored nothing."),
        gettext_noop("Matches"),
        _to_nil,
        needs_results=False,
    ),
)
