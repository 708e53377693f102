"""Who competes for a category's prizes, and with which figures."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from games.messages import Phrase, gettext_noop
from games.prizes.categories import GROUPS, Category, GameCategory, Kind
from games.table import Exact, Outcome, Play, exact


@dataclass(frozen=True)
class Competitor:
    """A player or a team that can win a prize."""

    id: int
    rank: int
    table_points: Exact
    points: int
    earned: Mapping[int, tuple[Exact, int]] = field(default_factory=dict)  # by session
    byes: Sequence[int] = ()
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by the Kind of group


@dataclass(frozen=True)
class PlayedSession:
    number: int
    day: date | None
    tables: Sequence[tuple[Play, Outcome]]

    @property
    def finished(self) -> bool:
        return bool(self.tables) and all(outcome.finished for _play, outcome in self.tables)


@dataclass(frozen=True)
class Event:
    players: Sequence[Competitor]  # in order of rank
    teams: Sequence[Competitor] = ()
    sessions: Sequence[PlayedSession] = ()
    rules: Any = None
    game_categories: Mapping[str, GameCategory] = field(default_factory=dict)


class Candidate(NamedTuple):
    id: int
    rank: int  # in the standings
    key: tuple[Exact, ...]  # the greatest wins
    figures: tuple[Exact, ...]  # table points and points, or a game category's one figure


class Award(NamedTuple):
    place: int
    winners: tuple[Candidate, ...]


@dataclass(frozen=True)
class Contest:
    """One ranking. A category has several where it is for each session, day or group."""

    category: Category
    part: str = ""  # its session, day, country, club or tag
    candidates: Sequence[Candidate] = ()
    undecided: Phrase | None = None  # why there is no winner
    left_out: int = 0  # tables that have only totals
    awards: tuple[Award, ...] = ()  # the best first
    passed_over: tuple[int, ...] = ()  # they would have won, but have another prize


def contests(category: Category, event: Event) -> list[Contest]:
    if category.kind == Kind.NAMED:
        return [_named(category)]
    if not event.players:
        return [_undecided(category, gettext_noop("No table has finished yet."))]
    if category.kind == Kind.PLACES:
        return [Contest(category, "", _by_rank(event.players))]
    if category.kind == Kind.TEAMS:
        if not event.teams:
            return [_undecided(category, gettext_noop("No player has a team."))]
        return [Contest(category, "", _by_rank(event.teams))]
    if category.kind == Kind.SESSION:
        return _periods(category, event, {str(s.number): [s] for s in event.sessions})
    if category.kind == Kind.DAY:
        return _days(category, event)
    if category.kind in GROUPS:
        return _groups(category, event)
    if own := event.game_categories.get(category.kind):
        return [_of_the_game(category, own, event)]
    return [_undecided(category, gettext_noop("This game has no such category."))]


def _undecided(category: Category, text: str, **values: object) -> Contest:
    return Contest(category, category.subject, undecided=Phrase(text, values))


def _by_rank(competitors: Iterable[Competitor]) -> list[Candidate]:
    return [Candidate(c.id, c.rank, (-c.rank,), (c.table_points, c.points)) for c in competitors]


def _named(category: Category) -> Contest:
    # Anyone can be named, also a substitute, who has no rank.
    if not category.named:
        return _undecided(category, gettext_noop("You have not named a winner yet."))
    return Contest(category, "", [Candidate(who, 0, (), ()) for who in category.named])


def _days(category: Category, event: Event) -> list[Contest]:
    if undated := [session.number for session in event.sessions if session.day is None]:
        text = gettext_noop("Session %(session)s has no date. Give it one on the timetable.")
        return [_undecided(category, text, session=undated[0])]
    days = sorted({session.day for session in event.sessions if session.day})
    periods = {
        str(number): [session for session in event.sessions if session.day == day]
        for number, day in enumerate(days, 1)
    }
    return _periods(category, event, periods)


def _periods(
    category: Category, event: Event, periods: Mapping[str, Sequence[PlayedSession]]
) -> list[Contest]:
    if not category.subject:
        return [_period(category, event, part, sessions) for part, sessions in periods.items()]
    if category.subject not in periods:
        return [_undecided(category, gettext_noop("The tournament has no such session or day."))]
    return [_period(category, event, category.subject, periods[category.subject])]


def _period(
    category: Category, event: Event, part: str, sessions: Sequence[PlayedSession]
) -> Contest:
    if waiting := [session.number for session in sessions if not session.finished]:
        text = gettext_noop("Session %(session)s is not finished.")
        return Contest(category, part, undecided=Phrase(text, {"session": waiting[0]}))
    candidates = []
    for player in event.players:
        numbers = [session.number for session in sessions if session.number in player.earned]
        if set(numbers) - set(player.byes):  # a bye alone wins nothing
            table_points = exact(sum(player.earned[number][0] for number in numbers))
            figures = table_points, sum(player.earned[number][1] for number in numbers)
            candidates.append(Candidate(player.id, player.rank, figures, figures))
    return Contest(category, part, candidates)


def _groups(category: Category, event: Event) -> list[Contest]:
    members: dict[str, list[Competitor]] = defaultdict(list)
    spelling: dict[str, str] = {}
    for player in event.players:
        for name in filter(None, player.groups.get(category.kind, ())):
            members[name.casefold()].append(player)
            spelling[name.casefold()] = min(name, spelling.get(name.casefold(), name))
    if category.subject:
        spelling = {category.subject.casefold(): category.subject}
    found = [
        Contest(category, spelling[group], _by_rank(members[group]))
        for group in sorted(spelling.keys() & members.keys())
    ]
    text = gettext_noop("Nobody who has played belongs to this country, club or tag.")
    return found or [_undecided(category, text)]


def _of_the_game(category: Category, own: GameCategory, event: Event) -> Contest:
    tables = [table for session in event.sessions for table in session.tables]
    known = [table for table in tables if not (own.needs_results and table[1].by_totals)]
    left_out = len(tables) - len(known)
    if left_out and not category.skip_totals:
        text = gettext_noop(
            "This cannot be decided from totals. Tables entered by totals: %(count)s of %(all)s."
        )
        entered = sum(bool(play.results or outcome.finished) for play, outcome in tables)
        why = Phrase(text, {"count": left_out, "all": entered})
        return Contest(category, undecided=why, left_out=left_out)
    scored: dict[int | None, list[int]] = defaultdict(list)
    for play, outcome in known:
        for player, figure in own.scores(play, outcome, event.rules):
            scored[player].append(figure)
    combine = sum if own.adds_up else max
    candidates = [
        Candidate(player.id, player.rank, figures, figures)
        for player in event.players
        if player.id in scored
        for figures in [(combine(scored[player.id]),)]
    ]
    nobody = None if candidates else Phrase(gettext_noop("None has been entered."))
    return Contest(category, "", candidates, nobody, left_out)
