"""Offences in any game: what a player did, and the ruling that follows from it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from games.messages import Breach, Phrase, gettext_noop

MOST_POINTS = 9999
MOST_TABLE_POINTS = 999
MOST_MINUTES = 999


@dataclass(frozen=True, slots=True)
class Foul:
    """What the referee recorded. The rulebook and the fouls before it give the ruling."""

    id: int
    offence: str
    player: int | None = None
    team: int | None = None
    session: int | None = None
    hand: int | None = None
    points: int | None = None
    table_points: Fraction | None = None
    victim: int | None = None
    minutes: int | None = None
    dead: bool = False
    note: str = ""
    # For a foul outside any session: the last session that had begun when it was recorded.
    after_session: int = 0
    # What became of the player's win in that hand, if the referee voided it: see games.void_wins.
    voids: str = ""


@dataclass(frozen=True, slots=True)
class Ruling:
    foul: Foul
    step: int | None = None  # on the ladder, from 1
    each: int = 0  # paid to each opponent
    to_victim: int = 0
    deducted: int = 0  # paid to nobody
    table_points: Fraction | int = 0  # deducted in the standings
    dead: bool = False
    out: bool = False  # of this session
    disqualified: bool = False
    forfeit: bool = False
    needs_seat: bool = False  # it lapses if the player does not play that session
    verdict: tuple[Phrase, ...] = ()  # the cost, in short sentences
    orders: tuple[Phrase, ...] = ()  # what the players must do now

    @property
    def at_a_table(self) -> bool:
        """It means nothing unless its player has a seat in its session."""
        return bool(self.each or self.to_victim or self.step or self.forfeit)


@dataclass(frozen=True, slots=True)
class Offence:
    """An offence under one rulebook, with what the referee must fill in. Words are untranslated."""

    slug: str
    name: str
    description: str
    needs: frozenset[str] = frozenset()  # names of a foul's fields
    allows: frozenset[str] = frozenset()
    points_range: tuple[int, int] | None = None


_MISSING = {
    "session": gettext_noop("“%(offence)s” needs the session in which it happened."),
    "points": gettext_noop("“%(offence)s” needs its amount in points."),
    "victim": gettext_noop("“%(offence)s” needs the victim: the player who is paid."),
    "minutes": gettext_noop("“%(offence)s” needs the minutes."),
}


def lacking(field: str, offence: Offence) -> Breach:
    return Breach(f"no-{field}", _MISSING[field], offence=Phrase(offence.name))


def check(foul: Foul, offences: Mapping[str, Offence], most_results: int) -> Foul:
    """The foul without what its offence has no use for. Raises Breach where it lacks something."""
    offence = offences.get(foul.offence)
    if offence is None:
        text = gettext_noop("“%(offence)s” is no offence. Choose from: %(known)s.")
        raise Breach("unknown-offence", text, offence=foul.offence, known=", ".join(offences))
    name, used = Phrase(offence.name), offence.needs | offence.allows
    if (foul.player is None) == (foul.team is None):
        raise Breach("no-offender", gettext_noop("Name either a player or a team."))
    if foul.team is not None and "team" not in used:
        text = gettext_noop("“%(offence)s” is a player’s offence, and not a team’s.")
        raise Breach("not-for-teams", text, offence=name)
    for field in _MISSING:
        if field in offence.needs and getattr(foul, field) is None:
            raise lacking(field, offence)
    # An amount that would be dropped in silence is a wrong total waiting to happen.
    if (foul.points and "points" not in used) or (foul.table_points and "table_points" not in used):
        text = gettext_noop("The rulebook sets what “%(offence)s” costs. Leave the amount empty.")
        raise Breach("fixed-amount", text, offence=name)
    foul = replace(
        foul,
        points=foul.points if "points" in offence.needs else foul.points or None,
        table_points=foul.table_points or None,
        victim=foul.victim if "victim" in used else None,
        minutes=foul.minutes if "minutes" in used else None,
        dead=foul.dead and "dead" in used,
    )
    _check_figures(foul, offence, most_results)
    if "table_points" in offence.allows and not (foul.points or foul.table_points or foul.dead):
        text = gettext_noop("“%(offence)s” needs its amount, or a dead hand.")
        raise Breach("no-points", text, offence=name)
    return foul


def _check_figures(foul: Foul, offence: Offence, most_results: int) -> None:
    low, high = offence.points_range or (1, MOST_POINTS)
    if foul.points is not None and not low <= foul.points <= high:
        text = gettext_noop("“%(offence)s” costs %(low)s to %(high)s points, with no minus sign.")
        raise Breach("bad-points", text, offence=Phrase(offence.name), low=low, high=high)
    amount = foul.table_points
    if amount is not None and (not 0 < amount <= MOST_TABLE_POINTS or 100 % amount.denominator):
        text = gettext_noop("Give a deduction up to %(high)s, with two decimals and no minus sign.")
        raise Breach("bad-table-points", text, high=MOST_TABLE_POINTS)
    if foul.minutes is not None and not 1 <= foul.minutes <= MOST_MINUTES:
        text = gettext_noop("Minutes run from 1 to %(high)s.")
        raise Breach("bad-minutes", text, high=MOST_MINUTES)
    if foul.hand is not None and not (foul.session and 1 <= foul.hand <= most_results):
        text = gettext_noop("A line of the sheet needs its session, and runs from 1 to %(high)s.")
        raise Breach("bad-hand", text, high=most_results)
    if foul.victim is not None and foul.victim == foul.player:
        raise Breach("own-victim", gettext_noop("The victim must be another player."))
