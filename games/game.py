"""What a game must tell the site. Words are English, marked for the site to translate."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from games.fouls import Foul, Offence, Ruling, check
from games.messages import Phrase
from games.table import Exact, Outcome, Play, Result, SignedTotals
from games.totals import TotalsWords

if TYPE_CHECKING:
    from games.standings import SessionPlay, Tally

Rules = TypeVar("Rules")


@dataclass(frozen=True)
class SeatName:
    code: str  # as in files
    name: str
    short: str


@dataclass(frozen=True)
class Method:
    """A way to seat a session."""

    slug: str
    name: str
    description: str
    by_rank: bool = False  # it needs the results of the sessions before
    finalists: bool = False  # it asks how many take part
    carries: bool = False  # it asks how the finalists' figures carry over
    goes_on: bool = False  # choosing it for one session chooses it for those after
    free: bool = False  # anybody may meet anybody, so a repair need not ask the method who does
    asks: tuple[str, ...] = ()  # its further settings, which all its sessions share
    leads_to: str = ""  # the method that its best players go on to


# The settings that a method may ask for, and what they are where it does not.
SETTINGS: Mapping[str, Any] = {
    "groups": 0,
    "seeded": False,
    "advance": 0,
    "runners_up": 0,
    "third_place": True,
}
GROUP_SETTINGS = ("groups", "seeded", "advance", "runners_up")


@dataclass(frozen=True)
class BuiltIn(Generic[Rules]):
    name: str
    description: str
    rules: Rules


@dataclass(frozen=True)
class Vocabulary:
    """What the shared pages call things."""

    result: str
    results: str
    result_in_a_sentence: str
    seat: str
    points: str
    table_points: str
    table_points_short: str
    sheet: str
    tie_break: str = ""  # names the last of the rank keys, where the standings are to show it
    totals: TotalsWords = field(default_factory=TotalsWords)
    tie_break_note: str = ""  # a sentence that gives the order of the rank keys


@dataclass(frozen=True)
class Link:
    """A public page of the game's own, by route name."""

    route: str
    name: str


class Game(ABC, Generic[Rules]):
    slug: str
    package = ""  # kept for programs written against 0.1.0
    name: str
    words: Vocabulary
    seats: tuple[SeatName, ...]
    result_kind: str  # the name of its results file, and of their part of a route
    result_column: str  # the column that numbers them
    result_fields: tuple[str, ...]  # a result's other columns
    seat_fields: tuple[str, ...]  # those that name a seat; in files, its player
    most_results: int  # at a table of the usual size and length
    takes_totals: bool  # a sheet's sums may stand in for its results
    allows_empty_chair: bool
    session_minutes: int
    methods: tuple[Method, ...]  # the default first
    rulebooks: Mapping[str, BuiltIn[Rules]]  # the default first
    # Further seats that a table may have. Its players then take turns to sit out.
    extra_seats: tuple[SeatName, ...] = ()
    wind_rounds: Sequence[int] = ()  # the lengths that play may have, if there is a choice
    totals_sum_to_zero = True
    has_ema_numbers = False
    draw: Result = {}  # what a void win counts as
    links: tuple[Link, ...] = ()
    pages: tuple[Link, ...] = ()  # of one tournament: their routes take its slug
    # Codes that `check_result` can raise for a stored result once its rulebook has been changed.
    rulebook_breaches: frozenset[str] = frozenset()

    @property
    def all_seats(self) -> tuple[SeatName, ...]:
        return self.seats + self.extra_seats

    @property
    def longest_sheet(self) -> int:
        """The most results that any table can have."""
        return self.most_results

    def seats_at(self, play: Play) -> tuple[SeatName, ...]:
        return self.all_seats[: max(play.size, len(self.seats))]

    def most_results_at(self, play: Play) -> int:
        return self.most_results

    def sitting_out(self, play: Play, number: int) -> Sequence[int]:
        """The seats that take no part in this result."""
        return ()

    def notice_minutes(self, rules: Rules) -> int:
        """How long before the gong the hall is told."""
        return 15

    @abstractmethod
    def check_result(self, result: Mapping[str, Any], rules: Rules) -> Result:
        """The result in its one stored form. Raises Breach."""

    @abstractmethod
    def check_entry(self, play: Play, number: int, result: Result, rules: Rules) -> None:
        """Raise Breach where a sound result cannot be number `number` of this table."""

    def check_totals(self, totals: SignedTotals, rules: Rules) -> None:
        """Raise Breach where no table can end with these. An imbalance is only a query."""
        return

    def doubt_totals(self, points: tuple[int, ...], rules: Rules) -> Phrase | None:
        """A question to ask once about totals that are allowed but may be a slip."""
        return None

    def imbalance(self, points: Sequence[int]) -> int:
        """By how much signed totals miss their check."""
        return sum(points) if self.totals_sum_to_zero else 0

    @abstractmethod
    def describe(self, result: Result, names: Sequence[str]) -> Phrase:
        """One result as a sentence, given the names by seat."""

    @abstractmethod
    def reckon(self, play: Play, rules: Rules) -> Outcome: ...

    @abstractmethod
    def offences(self, rules: Rules) -> Mapping[str, Offence]:
        """By slug, the commonest first."""

    def check_foul(self, foul: Foul, rules: Rules) -> Foul:
        """The foul in its one stored form. Raises Breach."""
        return check(foul, self.offences(rules), self.longest_sheet)

    @abstractmethod
    def rule(self, fouls: Sequence[Foul], rules: Rules) -> list[Ruling]:
        """A ruling for each foul, given in the order that they happened."""

    @abstractmethod
    def bye(self, rules: Rules) -> Exact:
        """The table points that a bye earns."""

    @abstractmethod
    def demo_results(self, random: Random, skills: Sequence[float], rules: Rules) -> list[Result]:
        """Believable results of one whole table, given each seat's skill, about 1."""

    def demo_foul(self, random: Random) -> str | None:
        """Now and then, an offence that needs nothing filled in."""
        return None

    def winner(self, result: Result) -> int | None:
        """The seat whose win a dead hand would void."""
        return None

    def alike(self, one: Result, other: Result) -> bool:
        """Whether two results tell the same, though one may have more detail."""
        names = [seat.code for seat in self.all_seats]
        return self.describe(one, names) == self.describe(other, names)

    def rank_keys(
        self, tallies: Mapping[int, "Tally"], sessions: Sequence["SessionPlay"]
    ) -> Mapping[int, tuple[Exact, ...]]:
        """What each player ranks by, greatest first. Equal keys share a rank."""
        return {
            player: (tally.final, tally.table_points, tally.points)
            for player, tally in tallies.items()
        }

    def tie_breaks(self, tally: "Tally", rules: Rules) -> tuple[Exact, ...]:
        """Further keys that a rulebook adds to `rank_keys`."""
        return ()

    def method(self, slug: str) -> Method | None:
        return next((method for method in self.methods if method.slug == slug), None)
