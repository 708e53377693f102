"""Whether a table goes by its signed totals or by its results, in any game that takes both."""

from dataclasses import dataclass

from games.messages import gettext_noop
from games.table import Play, SignedTotals


@dataclass(frozen=True)
class TotalsWords:
    """How the shared pages speak of them."""

    name: str = gettext_noop("Signed totals")
    help: str = gettext_noop(
        "The sheet’s sum row, without penalties. Those that are recorded come on top."
    )
    alone: str = gettext_noop("Totals only")
    replaced: str = gettext_noop(
        "This table already has the totals %(totals)s. They will be replaced."
    )
    differ: str = gettext_noop("Lines and totals differ")
    differ_by: str = gettext_noop("The signed totals differ from the lines: %(gaps)s. %(counts)s")
    count: str = gettext_noop("The totals count, since the lines stop short of the end.")
    overruled: str = gettext_noop(
        "The lines count, unless a head referee lets the signed totals stand."
    )
    let_stand: str = gettext_noop("The signed totals stand")
    stand: str = gettext_noop("A head referee has let the signed totals count.")


@dataclass(frozen=True, slots=True)
class Weighed:
    sound: bool = False  # there are totals that can count, which finishes the table
    counting: SignedTotals | None = None  # they do count, and the results do not
    difference: tuple[int, ...] | None = None  # totals less results, where they differ


def weigh(play: Play, sums: tuple[int, ...], *, played_out: bool, imbalance: int = 0) -> Weighed:
    """`sums` are those of the results. `played_out`: by the game's rules, no result can follow."""
    if (signed := play.signed) is None:
        return Weighed()
    sound, differs = signed.accepted or not imbalance, signed.points != sums
    # Results that stop short of the end of play may be only the first few, so the totals know more.
    short = differs and not (played_out or play.ended)
    counts = sound and (signed.stands or not play.results or short)
    gaps = tuple(total - part for total, part in zip(signed.points, sums, strict=True))
    return Weighed(sound, signed if counts else None, gaps if differs and play.results else None)
