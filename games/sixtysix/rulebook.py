"""The figures and choices that differ between clubs."""

from dataclasses import dataclass, field

from games.messages import gettext_noop
from games.sixtysix.cards import PACKS, Pack


@dataclass(frozen=True)
class Rulebook:
    match_points: int = field(
        default=7,
        metadata={"label": gettext_noop("Game points to win a match"), "range": (1, 99)},
    )
    count_after_close: str = field(
        default="end",
        metadata={
            "label": gettext_noop("After a close, the opponent's points and tricks are counted"),
            "choices": {
                "end": gettext_noop("At the end of the deal"),
                "closing": gettext_noop("At the moment of closing"),
            },
        },
    )
    late_marriages: bool = field(
        default=False,
        metadata={"label": gettext_noop("Marriages after the stock is used up or closed")},
    )
    draws_carry: bool = field(
        default=True,
        metadata={"label": gettext_noop("A draw carries a point forward")},
    )
    pack: str = field(
        default="sixty-six",
        metadata={
            "label": gettext_noop("The pack"),
            "choices": {
                "sixty-six": gettext_noop("Sixty-Six: 24 cards, six in hand, the nine exchanges"),
                "schnapsen": gettext_noop("Schnapsen: 20 cards, five in hand, the jack exchanges"),
            },
        },
    )

    @property
    def deck(self) -> Pack:
        return PACKS[self.pack]


SIXTY_SIX = Rulebook()
SCHNAPSEN = Rulebook(pack="schnapsen", count_after_close="closing", late_marriages=True)
