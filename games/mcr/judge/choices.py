"""The points on which rulebooks count fans differently. The defaults follow the Green Book."""

from dataclasses import dataclass, field, fields

from games.messages import Breach, gettext_noop


@dataclass(frozen=True)
class FanChoices:
    fully_concealed_shapes: bool = field(
        default=True,
        metadata={
            "label": gettext_noop(
                "Self-drawn, a hand that must be concealed adds Fully Concealed Hand"
            )
        },
    )
    all_green_half_flush: bool = field(
        default=True, metadata={"label": gettext_noop("All Green adds Half Flush")}
    )
    two_concealed_kongs: int = field(
        default=8,
        metadata={
            "label": gettext_noop("Two concealed kongs"),
            "choices": {8: gettext_noop("8 points"), 6: gettext_noop("6 points")},
        },
    )
    melded_and_concealed_kong: int = field(
        default=6,
        metadata={
            "label": gettext_noop("One melded and one concealed kong"),
            "choices": {
                6: gettext_noop("6 points"),
                5: gettext_noop("5 points"),
                3: gettext_noop("3 points"),
            },
        },
    )
    seven_pairs_tile_fans: bool = field(
        default=True,
        metadata={
            "label": gettext_noop(
                "Seven Pairs adds All Green and the fans of terminals, honours and number ranges"
            )
        },
    )
    seven_pairs_all_types: bool = field(
        default=True, metadata={"label": gettext_noop("Seven Pairs adds All Types")}
    )
    forced_voided_suit: bool = field(
        default=True,
        metadata={
            "label": gettext_noop(
                "One Voided Suit is added even where a larger fan leaves no room for three suits"
            )
        },
    )
    all_terminals_triple_pung: bool = field(
        default=True, metadata={"label": gettext_noop("All Terminals adds Triple Pung")}
    )
    concealed_kongs_among_three_or_four: bool = field(
        default=True,
        metadata={
            "label": gettext_noop("Three or Four Kongs adds Concealed Kong or Two Concealed Kongs"),
            "open": True,
        },
    )
    all_terminals_double_pung: bool = field(
        default=True,
        metadata={"label": gettext_noop("All Terminals adds Double Pung"), "open": True},
    )
    nine_gates_terminal_pung: bool = field(
        default=False,
        metadata={
            "label": gettext_noop("Nine Gates won on 2, 5 or 8 adds a Pung of Terminals"),
            "open": True,
        },
    )
    wait_inside_knitted_straight: bool = field(
        default=True,
        metadata={
            "label": gettext_noop(
                "A wait counts even when the winning tile is also part of a knitted straight"
            ),
            "open": True,
        },
    )
    fifth_tile_spoils_wait: bool = field(
        default=True,
        metadata={
            "label": gettext_noop(
                "A second winning tile spoils a wait even when the player holds all four of it"
            ),
            "open": True,
        },
    )

    def __post_init__(self) -> None:
        for choice in fields(self):
            value = getattr(self, choice.name)
            allowed = choice.metadata.get("choices", (True, False))
            if type(value) is not type(choice.default) or value not in allowed:
                raise Breach(
                    "bad-fan-choice",
                    gettext_noop("The rulebook's %(name)s must be one of: %(allowed)s."),
                    name=choice.name,
                    allowed=", ".join(str(option).lower() for option in allowed),
                )


GREEN_BOOK = FanChoices()

# The 1998 rules with the Mahjong International League's supplement of 2025.
CHINESE_PRACTICE = FanChoices(
    fully_concealed_shapes=False,
    all_green_half_flush=False,
    two_concealed_kongs=6,
    melded_and_concealed_kong=5,
    concealed_kongs_among_three_or_four=False,
    all_terminals_double_pung=False,
    nine_gates_terminal_pung=True,
)

READY_SETS = {"green-book": GREEN_BOOK, "chinese": CHINESE_PRACTICE}
LABELS: dict[str, str] = {choice.name: choice.metadata["label"] for choice in fields(FanChoices)}
# The sources do not settle these, so a referee is told when a total depends on one.
OPEN_POINTS = tuple(choice.name for choice in fields(FanChoices) if choice.metadata.get("open"))
