"""The prizes that are won with hands."""

from collections.abc import Iterator

from games.mcr.rulebook import Rulebook
from games.mcr.statistics import hands
from games.messages import gettext_noop
from games.prizes import GameCategory
from games.table import Outcome, Play

Scores = Iterator[tuple[int | None, int]]


def _values(play: Play, outcome: Outcome, rules: Rulebook) -> Scores:
    return ((hand.winner, hand.value) for hand in hands(play) if hand.winner)


def _chickens(play: Play, outcome: Outcome, rules: Rulebook) -> Scores:
    return ((hand.winner, 1) for hand in hands(play) if hand.chicken)


CATEGORIES = (
    GameCategory(
        "highest-hand",
        gettext_noop("Highest hand"),
        gettext_noop("The win of the greatest value, flowers included."),
        gettext_noop("Value"),
        _values,
        adds_up=False,
    ),
    GameCategory(
        "chicken-hands",
        gettext_noop("Most chicken hands"),
        gettext_noop("A win counts only where it was entered as a chicken hand."),
        gettext_noop("Chicken hands"),
        _chickens,
    ),
)
