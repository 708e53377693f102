"""The parts of a record. Threads share them, so nothing here is ever changed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from games.fouls import Foul, Offence, Ruling
from games.integrity import Contest
from games.prizes import Ties
from games.standings import Entrant
from games.table import WIND_ROUNDS, Exact, Figures, Outcome, Play, PlayerResult, Result, sitting
from tournament.ids import local_id_of


@dataclass(frozen=True, slots=True)
class TournamentRecord:
    id: int
    slug: str
    name: str
    rulebook_slug: str
    first_day: date | None
    last_day: date | None
    venue: str
    city: str
    country: str
    time_zone: str
    private: bool
    hidden_from: int | None
    final: bool
    mark: str
    prizes: int = 0
    revealed_from: int | None = None
    prize_ties: str = Ties.SHARE
    one_prize: bool = False
    public_address: str = ""
    is_club: bool = False
    run_at: str = ""

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class TeamRecord:
    id: int
    name: str

    def __str__(self) -> str:
        return self.name

    @property
    def local_id(self) -> int:
        return local_id_of(self.id)


@dataclass(frozen=True, slots=True)
class PlayerRecord:
    id: int
    number: int
    name: str
    first_name: str
    last_name: str
    country: str
    team: TeamRecord | None
    club: str
    status: str
    struck: bool
    ema_id: str = ""
    checked_in: bool = False
    tags: tuple[str, ...] = ()
    has_career: bool = False  # is linked to a person, who may be named

    def __str__(self) -> str:
        return self.name

    @property
    def local_id(self) -> int:
        """Names the player within the tournament, also after a draw of numbers or a restore."""
        return local_id_of(self.id)

    @property
    def ranked(self) -> bool:
        return self.status != "substitute" and not self.struck

    @property
    def entrant(self) -> Entrant:
        team = self.team.id if self.team else None
        return _entrant(self.id, team, self.ranked, self.status == "withdrawn")


# Equal ones are one object, which is quicker both to make and to compare.
_entrant = lru_cache(10_000)(Entrant)


class HandRecord(NamedTuple):
    number: int
    content: Result
    revision: int
    amended_by: str
    amended_at: datetime | None
    id: int = 0  # stays the same when the sheet is renumbered
    entered_by: str = ""
    by_player: bool = False
    void_wins: Sequence[Result] = ()  # those that gave way to this result
    void: Result | None = None  # the win that is entered here, while a ruling makes it a draw


@dataclass(frozen=True, slots=True)
class TableRecord:
    id: int
    session: int  # its number
    number: int
    revision: int  # moves with its seats and results, but not with penalties
    extra_minutes: int
    confirmed: bool
    confirmed_by: str
    under_protest: bool
    hands: tuple[HandRecord, ...]  # as they count
    play: Play
    outcome: Outcome
    entered: tuple[HandRecord, ...] = ()  # as they are stored, void wins included
    confirmed_figures: Figures | None = None
    upheld: tuple[Contest, ...] = ()
    own_wind_rounds: int | None = None  # where it does not follow its session

    @property
    def finished(self) -> bool:
        return self.outcome.finished

    @property
    def state(self) -> str:
        return "confirmed" if self.confirmed else "finished" if self.finished else "open"

    @property
    def has_results(self) -> bool:
        return bool(self.entered) or self.play.has_results or self.confirmed

    def hand(self, number: int) -> HandRecord | None:
        return self.hands[number - 1] if 1 <= number <= len(self.hands) else None

    def player_at(self, seat: int, hand: int = 1) -> int | None:
        stint = sitting(self.play.stints, seat, hand)
        return stint.player if stint else None


def has_begun(started_at: datetime | None, tables: Iterable[TableRecord]) -> bool:
    """A session has started once its clock has run or it holds a result."""
    return started_at is not None or any(table.has_results for table in tables)


@dataclass(frozen=True)
class SessionRecord:
    id: int
    number: int
    state: str
    method: str
    finalists: int
    carry: str
    draw: Mapping[str, Any]
    planned_at: datetime | None
    minutes: int
    started_at: datetime | None
    ends_at: datetime | None
    paused_at: datetime | None
    ended_at: datetime | None
    tables: tuple[TableRecord, ...] = ()
    byes: tuple[int, ...] = ()
    hidden: bool = False  # its results are kept from the public
    groups: int = 0
    seeded: bool = False
    advance: int = 0
    runners_up: int = 0
    third_place: bool = True
    wind_rounds: int = WIND_ROUNDS

    @property
    def draft(self) -> bool:
        return self.state == "draft"

    @property
    def short(self) -> bool:
        return self.wind_rounds < WIND_ROUNDS

    @property
    def going_on(self) -> int:
        """How many players go on from its groups."""
        return self.groups * self.advance + self.runners_up

    @cached_property
    def started(self) -> bool:
        return has_begun(self.started_at, self.tables)

    @cached_property
    def finished(self) -> bool:
        return bool(self.tables) and all(table.finished for table in self.tables)

    @property
    def over(self) -> bool:
        return self.state == "ended" or self.finished

    @cached_property
    def outline(self) -> tuple[object, ...]:
        """All but its tables, to compare with another."""
        return tuple(getattr(self, name) for name in self.__dataclass_fields__ if name != "tables")

    @cached_property
    def table_of(self) -> Mapping[int, TableRecord]:
        """By player."""
        return {s.player: t for t in self.tables for s in t.play.stints if s.player is not None}

    def table(self, number: int) -> TableRecord | None:
        return next((table for table in self.tables if table.number == number), None)


@dataclass(frozen=True, slots=True)
class PenaltyRecord:
    id: int
    foul: Foul
    offence: Offence
    ruling: Ruling | None  # None once it is cancelled
    given_by: str
    given_at: datetime
    note: str = ""

    @property
    def cancelled(self) -> bool:
        return self.ruling is None


@dataclass(frozen=True, slots=True)
class BreakRecord:
    title: str
    starts_at: datetime
    minutes: int


@dataclass(frozen=True, slots=True)
class AnnouncementRecord:
    text: str
    at: datetime


class Row(NamedTuple):
    """A line of the standings."""

    rank: int
    player: PlayerRecord
    table_points: Exact
    points: int
    played: int
    lines: Mapping[int, PlayerResult]  # by session
    byes: Sequence[int]
    finalist: bool
    disqualified: bool
    tie_break: Exact = 0
    carry_over: tuple[Exact, int] = (0, 0)  # what a final's halving or resetting added
    semi_finalist: bool = False


class GroupRecord(NamedTuple):
    name: str
    rows: tuple[Row, ...]  # by the group stage alone


class TeamRow(NamedTuple):
    rank: int
    team: TeamRecord
    table_points: Exact
    points: int
    earned: Mapping[int, tuple[Exact, int]]  # both figures, by session
