"""The figures and choices that differ between federations and clubs, and the built-in sets."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from games.game import BuiltIn
from games.mcr.judge.choices import CHINESE_PRACTICE, FanChoices
from games.mcr.offences import OFFENCES
from games.mcr.rotation import MOST_PLAYERS, PLAYING
from games.messages import Breach, gettext_noop
from games.table import Exact, exact

SEQUELS = {
    "claim-void": gettext_noop("The claim is void."),
    "replay": gettext_noop("The hand is played again."),
}


def _setting(default: Any, label: str, **about: Any) -> Any:
    return field(default=default, metadata={"label": label, **about})


def _later_setting(default: Any, label: str, **about: Any) -> Any:
    """Given by name alone, so that the settings of release 0.1.0 keep their places."""
    return field(default=default, kw_only=True, metadata={"label": label, **about})


@dataclass(frozen=True)
class Sanction:
    """What one offence costs. With nothing set, it is only noted."""

    each: int = _setting(0, gettext_noop("Points paid to each opponent"))
    deducted: int = _setting(0, gettext_noop("Points deducted"))
    ladder: bool = _setting(False, gettext_noop("A step on the ladder"))
    climbs: str = _later_setting(
        "first",
        gettext_noop("Which ladder"),
        choices={
            "first": gettext_noop("The first"),
            "second": gettext_noop("The second"),
            "table-points": gettext_noop("That of table points"),
        },
    )
    dead: bool = _setting(False, gettext_noop("The hand is dead"))
    warning: bool = _setting(False, gettext_noop("A warning"))
    amount: str = _setting(
        "none",
        gettext_noop("An amount that the referee sets"),
        choices={
            "none": gettext_noop("None"),
            "deducted": gettext_noop("Deducted"),
            "victim": gettext_noop("Paid to the player who was harmed"),
        },
    )
    least: int = _setting(5, gettext_noop("The least such amount"), range=(1, 1000))
    most: int = _setting(60, gettext_noop("The greatest such amount"), range=(1, 1000))
    discard: bool = _setting(False, gettext_noop("Tiles that were shown must be discarded"))
    then: str = _later_setting(
        "play-on",
        gettext_noop("What happens next"),
        choices={"play-on": gettext_noop("Play goes on."), **SEQUELS},
    )
    offered: bool = _later_setting(True, gettext_noop("Referees can choose this offence"))


NOTED = Sanction()
UNNAMED = Sanction(offered=False)
DEAD = Sanction(dead=True)
LADDER = Sanction(ladder=True)
FALSE_HU_INVALID = Sanction(each=20, dead=True, discard=True)

_CLUB_SANCTIONS = {
    "false-hu-under-8": Sanction(each=10, dead=True, discard=True),
    "false-hu-invalid": FALSE_HU_INVALID,
    "wrong-tile-count": DEAD,
    "late-claim": LADDER,
    "changed-call": LADDER,
    "early-touch": LADDER,
    "early-touch-seen": Sanction(ladder=True, dead=True),
    "false-set": DEAD,
    "false-set-mended": DEAD,
    "hu-not-shown": DEAD,
    "own-tile-exposed": Sanction(discard=True),
    "opponent-tile-exposed": Sanction(amount="victim"),
    "opened-on-hu": Sanction(warning=True),
    "opened-on-false-hu": Sanction(discard=True),
    "winning-tile-left": Sanction(deducted=10),
    "passing-information": DEAD,
    "obstruction": Sanction(amount="deducted"),
    # Only `mil` names these. They still need a cost, in case a tournament changes its rulebook.
    "false-hu-waiting": replace(FALSE_HU_INVALID, offered=False),
    "false-concealed-kong": replace(DEAD, offered=False),
    "wrong-word": UNNAMED,
    "tile-from-wrong-place": UNNAMED,
    "wall-tile-exposed": UNNAMED,
    "wall-destroyed": UNNAMED,
    "conduct": UNNAMED,
}


@dataclass(frozen=True)
class Rulebook:
    """The defaults are the `club` rulebook."""

    minimum: int = _setting(8, gettext_noop("Points that a win needs"), range=(1, 88))
    base: int = _setting(8, gettext_noop("Points that everyone pays a winner"), range=(0, 100))
    table_points: tuple[Exact, ...] = _setting(
        (4, 2, 1, 0), gettext_noop("Table points by place"), fractions=True
    )
    bye: Fraction = _setting(Fraction(7, 4), gettext_noop("Table points for a bye"))
    walkover: Fraction = _later_setting(
        Fraction(0),
        gettext_noop("Table points where only one or two come, with 0 for no such rule"),
    )
    best_session_breaks_ties: bool = _later_setting(
        False, gettext_noop("Level players are parted by their best session’s table points")
    )
    ladder: tuple[int, ...] = _setting(
        (0, 5, 10, 20, 30), gettext_noop("The ladder’s steps, with 0 for a warning")
    )
    ladder_rise: int = _setting(10, gettext_noop("Each further step adds"))
    second_ladder: tuple[int, ...] = _later_setting(
        (0, 10), gettext_noop("The second ladder’s steps")
    )
    second_ladder_rise: int = _later_setting(0, gettext_noop("Each further step of that adds"))
    table_point_ladder: tuple[Exact, ...] = _later_setting(
        (Fraction(1, 2), 1),
        gettext_noop("The ladder of table points, which runs through the whole event"),
        fractions=True,
    )
    table_point_ladder_rise: Fraction = _later_setting(
        Fraction(1), gettext_noop("Table points that each further step adds")
    )
    ladder_paid: bool = _setting(True, gettext_noop("A step is paid to each opponent"))
    ladder_together: bool = _setting(False, gettext_noop("All of a player’s fouls share a ladder"))
    late_minutes: tuple[int, ...] = _setting(
        (10, 15), gettext_noop("Late by up to these minutes"), range=(1, 240)
    )
    late_points: tuple[int, ...] = _setting((10, 20), gettext_noop("Points deducted for lateness"))
    late_out_points: int = _later_setting(0, gettext_noop("Points deducted for coming later still"))
    late_out_times: int = _later_setting(
        0, gettext_noop("Sessions missed like that which end the event, with 0 for no limit")
    )
    gong: str = _setting(
        "finish",
        gettext_noop("The open hand at the gong"),
        choices={"finish": gettext_noop("It is played out"), "void": gettext_noop("It is void")},
    )
    notice_minutes: int = _setting(
        15, gettext_noop("Minutes of notice before the gong"), range=(0, 120)
    )
    appeal_minutes: int = _setting(30, gettext_noop("Minutes in which to appeal"))
    sanctions: Mapping[str, Sanction] = field(
        default_factory=lambda: _CLUB_SANCTIONS,
        metadata={"labels": {slug: words.name for slug, words in OFFENCES.items()}},
    )
    fans: FanChoices = field(
        default_factory=FanChoices, metadata={"label": gettext_noop("Counting fans")}
    )

    def __post_init__(self) -> None:
        awards = list(self.table_points)
        if not PLAYING <= len(awards) <= MOST_PLAYERS or awards != sorted(awards, reverse=True):
            text = gettext_noop(
                "Give table points for four to seven places, the first place first."
            )
            raise Breach("bad-setting", text)
        limits = list(self.late_minutes)
        if len(limits) != len(self.late_points) or limits != sorted(set(limits)):
            text = gettext_noop("Give rising minutes of lateness, and a deduction for each.")
            raise Breach("bad-setting", text)
        for slug, sanction in self.sanctions.items():
            if sanction.least > sanction.most:
                text = gettext_noop("The least amount for %(offence)s is above the greatest.")
                raise Breach("bad-setting", text, offence=slug)

    def ladder_step(self, step: int) -> int:
        """What the first, second, … step costs."""
        return int(self.step_on("first", step))

    def steps_of(self, ladder: str) -> tuple[tuple[Exact, ...], Exact]:
        """A ladder's steps, and what each further one adds."""
        if ladder == "table-points":
            return self.table_point_ladder, self.table_point_ladder_rise
        if ladder == "second":
            return self.second_ladder, self.second_ladder_rise
        return self.ladder, self.ladder_rise

    def step_on(self, ladder: str, step: int) -> Exact:
        steps, rise = self.steps_of(ladder)
        beyond = max(0, step - len(steps))
        return exact(steps[step - beyond - 1] + beyond * rise)


CLUB = Rulebook()
EMA = replace(
    CLUB,
    ladder_paid=False,
    ladder_together=True,
    sanctions=_CLUB_SANCTIONS
    | {
        "false-set-mended": LADDER,
        "own-tile-exposed": NOTED,
        "opponent-tile-exposed": LADDER,
        "opened-on-hu": NOTED,
        "opened-on-false-hu": Sanction(dead=True, discard=True),
        "passing-information": LADDER,
        "obstruction": Sanction(amount="deducted", least=10),
    },
)
GREEN_BOOK = replace(
    CLUB,
    ladder_paid=False,
    gong="void",
    sanctions=_CLUB_SANCTIONS
    | {
        "hu-not-shown": NOTED,
        "opened-on-false-hu": Sanction(each=10, dead=True, discard=True),
        "winning-tile-left": FALSE_HU_INVALID,
    },
)
_SECOND_LADDER = Sanction(ladder=True, climbs="second")
MIL = replace(
    GREEN_BOOK,
    gong="finish",
    walkover=Fraction(3),
    best_session_breaks_ties=True,
    ladder=(0, 10, 20, 40),
    ladder_rise=0,
    late_minutes=(5, 10, 15),
    late_points=(10, 20, 40),
    late_out_points=80,
    late_out_times=2,
    fans=CHINESE_PRACTICE,
    sanctions={
        **GREEN_BOOK.sanctions,
        "false-hu-under-8": Sanction(deducted=40, dead=True, discard=True),
        "false-hu-waiting": Sanction(deducted=40, dead=True, discard=True),
        "false-hu-invalid": Sanction(deducted=80, dead=True, discard=True),
        "hu-not-shown": DEAD,
        "false-concealed-kong": Sanction(deducted=40, dead=True),
        "false-set-mended": NOTED,
        "own-tile-exposed": NOTED,
        "wrong-word": _SECOND_LADDER,
        "tile-from-wrong-place": _SECOND_LADDER,
        "wall-tile-exposed": _SECOND_LADDER,
        "late-claim": Sanction(warning=True, then="claim-void"),
        "opponent-tile-exposed": Sanction(deducted=10),
        "winning-tile-left": Sanction(deducted=10),
        # The Green Book's 10 to each opponent, since here nobody is paid.
        "opened-on-false-hu": Sanction(deducted=30, dead=True, discard=True),
        "wall-destroyed": Sanction(deducted=80, then="replay"),
        "conduct": Sanction(ladder=True, climbs="table-points"),
    },
)

BUILT_IN = {
    "club": BuiltIn(
        gettext_noop("Club"),
        gettext_noop(
            "Fouls are paid to the other three players, with a ladder for each kind of foul. "
            "The hand in play at the gong is played out."
        ),
        CLUB,
    ),
    "ema": BuiltIn(
        gettext_noop("EMA (2010)"),
        gettext_noop(
            "Fouls are deducted and paid to nobody, and all of a player’s fouls climb one ladder. "
            "The hand in play at the gong is played out."
        ),
        EMA,
    ),
    "green-book": BuiltIn(
        gettext_noop("Green Book (2006)"),
        gettext_noop(
            "Fouls are deducted and paid to nobody, with a ladder for each kind of foul. "
            "The hand in play at the gong is void."
        ),
        GREEN_BOOK,
    ),
    "mil": BuiltIn(
        gettext_noop("MIL (2025)"),
        gettext_noop(
            "Fouls are deducted and paid to nobody, and bad conduct costs table points. "
            "Hands are valued by Chinese practice. The hand in play at the gong is played out."
        ),
        MIL,
    ),
}
