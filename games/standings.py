"""Standings of players and teams in any game, from what each table came to."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from games.fouls import Ruling
from games.recounting import changed_rulings, players_reached, table_counts
from games.table import Exact, Outcome, PlayerResult, exact

if TYPE_CHECKING:
    from games.game import Game

TEAM_SIZE = 4


@dataclass(frozen=True, slots=True)
class Entrant:
    player: int
    team: int | None = None
    ranked: bool = True  # substitutes and struck players are not
    withdrawn: bool = False


@dataclass(frozen=True, slots=True)
class SessionPlay:
    number: int
    tables: Mapping[int, Outcome]  # every seated table, by number
    byes: Sequence[int] = ()
    method: str = ""
    finalists: int = 0  # they sit at the first tables
    carry: str = ""  # "whole", "halved" or "reset" in a final
    groups: Sequence[Sequence[int]] = ()  # their players, in a group stage


@dataclass(slots=True)
class Tally:
    table_points: Exact = 0
    points: int = 0
    played: int = 0
    final: int = 0  # the last final that the player reached, by session
    lines: dict[int, PlayerResult] = field(default_factory=dict)  # by session
    byes: list[int] = field(default_factory=list)
    carry_over: tuple[Exact, int] = (0, 0)  # what halving or resetting added to both figures
    withdrawn: bool = False

    def add(self, table_points: Exact, points: int) -> None:
        self.table_points += table_points
        self.points += points

    def carry(self, table_points: Exact, points: int) -> None:
        """Go into a final with these figures."""
        change = table_points - self.table_points, points - self.points
        self.carry_over = self.carry_over[0] + change[0], self.carry_over[1] + change[1]
        self.add(*change)


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    player: int
    table_points: Exact
    points: int
    played: int
    lines: Mapping[int, PlayerResult]
    byes: Sequence[int]
    finalist: bool
    disqualified: bool
    tie_break: Exact = 0  # the last of the rank keys
    semi_finalist: bool = False  # and no finalist
    carry_over: tuple[Exact, int] = (0, 0)


@dataclass(frozen=True, slots=True)
class TeamStanding:
    rank: int
    team: int
    table_points: Exact
    points: int
    earned: Mapping[int, tuple[Exact, int]]  # both figures, by session


@dataclass(frozen=True, slots=True)
class Standings:
    """In order of rank, and within a rank in the order of the entrants."""

    players: tuple[Standing, ...]
    teams: tuple[TeamStanding, ...]
    groups: tuple[tuple[Standing, ...], ...] = ()  # each ranked by the group stage alone
    by_groups: bool = False  # the places in the groups come before the players' totals


class _Count(NamedTuple):
    terms: object
    sessions: Sequence[SessionPlay]
    rulings: Sequence[Ruling]
    tallies: Mapping[int, Tally]
    teams: Mapping[int, TeamStanding]
    rows: Mapping[int, Standing]


class LastCount:
    """Holds one count of the standings for the next, which then counts only what differs.

    It changes no result, whatever it was last used for, and threads may share it.
    """

    _count: _Count | None = None


def standings(
    game: "Game[Any]",
    rules: Any,
    entrants: Sequence[Entrant],
    sessions: Sequence[SessionPlay],
    rulings: Sequence[Ruling],
    *,
    in_play: bool = False,
    last_count: LastCount | None = None,
) -> Standings:
    """Finished tables count. With `in_play`, so do those under way, as if the gong went now."""
    terms, old = (game, rules, in_play, tuple(entrants)), last_count._count if last_count else None
    reached = None
    if old and old.terms == terms:
        reached = players_reached(old.sessions, sessions, in_play)
    if old and reached is not None:
        due, theirs = _to_count_again(entrants, reached, old.rulings, rulings)
    else:
        old, due, theirs = _Count(terms, (), (), {}, {}, {}), entrants, rulings
    books = _Books(due, theirs)
    books.keep(game, rules, sessions, theirs, in_play)

    tallies = {**old.tallies, **books.players}
    keys = game.rank_keys(tallies, sessions)
    keys = {p: (*keys[p], *game.tie_breaks(tallies[p], rules)) for p in keys}
    # The disqualified share the last place.
    disqualified = {ruling.foul.player for ruling in rulings if ruling.disqualified}
    keys |= {player: () for player in disqualified if player in keys}
    semi_finals = {s.number for s in sessions if (m := game.method(s.method)) and m.leads_to}
    rows = {}
    for rank, player in ranks(tallies, keys):
        tally, tie_break = tallies[player], keys[player][-1] if keys[player] else 0
        row = None if player in books.players else old.rows[player]
        if row is None or (row.rank, row.tie_break) != (rank, tie_break):
            row = Standing(
                rank,
                player,
                exact(tally.table_points),
                tally.points,
                tally.played,
                tally.lines,
                tally.byes,
                finalist=tally.final > 0 and tally.final not in semi_finals,
                semi_finalist=tally.final in semi_finals,
                disqualified=player in disqualified,
                tie_break=tie_break,
                carry_over=tally.carry_over,
            )
        rows[player] = row
    teams = dict(old.teams)
    for team, figures in books.team_sums().items():
        teams[team] = TeamStanding(0, team, *figures, books.earned[team])
    sums = {team: (row.table_points, row.points) for team, row in teams.items()}
    order = ranks(sums, sums)
    for rank, team in order:
        if teams[team].rank != rank:
            teams[team] = TeamStanding(rank, team, *sums[team], teams[team].earned)
    if last_count:
        last_count._count = _Count(terms, _copies(sessions), tuple(rulings), tallies, teams, rows)
    return Standings(tuple(rows.values()), tuple(teams[team] for _rank, team in order))


def _copies(sessions: Sequence[SessionPlay]) -> list[SessionPlay]:
    """A caller may go on to change its own lists, and the next count must see that."""
    return [replace(s, tables=dict(s.tables), byes=copy(s.byes)) for s in sessions]


def _to_count_again(
    entrants: Sequence[Entrant], reached: set[int], old: Sequence[Ruling], new: Sequence[Ruling]
) -> tuple[Sequence[Entrant], Sequence[Ruling]]:
    """Whole teams, since a team's figures go by all its players, and the rulings on them."""
    fouls = [ruling.foul for ruling in changed_rulings(old, new)]
    players = reached | {foul.player for foul in fouls}
    teams = {e.team for e in entrants if e.player in players} | {foul.team for foul in fouls}
    teams.discard(None)
    due = [e for e in entrants if e.player in players or e.team in teams]
    counted = {entrant.player for entrant in due}
    return due, [r for r in new if r.foul.player in counted or r.foul.team in teams]


def ranks(order: Iterable[int], keys: Mapping[int, tuple[Exact, ...]]) -> list[tuple[int, int]]:
    """(rank, who), greatest key first. Equal keys share a rank: 1, 2, 2, 4."""
    ranked: list[tuple[int, int]] = []
    for place, who in enumerate(sorted(order, key=keys.__getitem__, reverse=True), 1):
        level = ranked and keys[ranked[-1][1]] == keys[who]
        ranked.append((ranked[-1][0] if level else place, who))
    return ranked


class _Books:
    """The running tallies. Teams keep plain sums, whatever a final does to their players'."""

    def __init__(self, entrants: Sequence[Entrant], rulings: Sequence[Ruling]) -> None:
        self.players = {e.player: Tally(withdrawn=e.withdrawn) for e in entrants if e.ranked}
        self.team_of = {e.player: e.team for e in entrants if e.team is not None}
        self.members: dict[int, list[int]] = defaultdict(list)
        for player in self.players:
            if player in self.team_of:
                self.members[self.team_of[player]].append(player)
        # A struck player's place is one that their team's reserve can fill too, until it is taken.
        self.places: dict[int | None, list[int]] = defaultdict(list)
        for entrant in entrants:
            short = entrant.team and len(self.members.get(entrant.team, ())) < TEAM_SIZE
            if entrant.ranked or (entrant.withdrawn and short):
                self.places[entrant.team].append(entrant.player)
        self.teams = {team: Tally() for team in self.members}
        self.earned: dict[int, dict[int, tuple[Exact, int]]] = {team: {} for team in self.teams}
        self.disqualified = {r.foul.player for r in rulings if r.disqualified and r.foul.player}

    def keep(
        self,
        game: "Game[Any]",
        rules: Any,
        sessions: Sequence[SessionPlay],
        rulings: Sequence[Ruling],
        in_play: bool,
    ) -> None:
        by_session: dict[int | None, list[Ruling]] = defaultdict(list)
        for ruling in rulings:
            by_session[ruling.foul.session].append(ruling)
        between = by_session.pop(None, [])
        for session in sessions:
            # In their turn, so that a final halves or resets them with all that came before it.
            self.deduct([r for r in between if r.foul.after_session < session.number], None, [])
            between = [r for r in between if r.foul.after_session >= session.number]
            before = self.team_sums()
            counted = [t for t in session.tables.values() if t.finished or table_counts(t, in_play)]
            # Byes and a final's carry-over wait for a result, so a seating alone moves nobody.
            if counted:
                self.carry_over(session, seats=len(game.seats))
                self.enter(session, counted, game.bye(rules))
            self.deduct(by_session[session.number], session, counted)
            if counted:
                self.note_earnings(session.number, before)
        self.deduct(between, None, [])
        for player in self.disqualified & self.players.keys():
            self.players[player].table_points = 0

    def carry_over(self, session: SessionPlay, seats: int) -> None:
        if not session.carry:
            return
        for number, table in session.tables.items():
            if number * seats > session.finalists:
                continue
            for player in {line.for_player or line.player for line in table.lines}:
                if (tally := self.players.get(player)) is None:
                    continue
                tally.final = session.number
                if session.carry == "halved":
                    tally.carry(Fraction(tally.table_points, 2), int(Fraction(tally.points, 2)))
                elif session.carry == "reset":
                    tally.carry(0, 0)

    def enter(self, session: SessionPlay, tables: Iterable[Outcome], bye: Exact) -> None:
        for table in tables:
            for line in table.lines:
                if line.substitute:
                    if self._is_reserve(line, session):
                        self._credit_team(line.player, line.table_points, line.points)
                elif tally := self.players.get(line.player):
                    tally.add(line.table_points, line.points)
                    tally.played += line.played
                    tally.lines[session.number] = line
                    self._credit_team(line.player, line.table_points, line.points)
        for player in session.byes:
            if tally := self.players.get(player):
                tally.add(bye, 0)
                tally.byes.append(session.number)
                self._credit_team(player, bye, 0)

    def deduct(
        self, rulings: Sequence[Ruling], session: SessionPlay | None, counted: Sequence[Outcome]
    ) -> None:
        """Take what no table takes: table points, and points lost away from any table."""
        if not rulings:
            return
        seated = _lines(session.tables.values() if session else ())
        done = _lines(counted)
        for ruling in rulings:
            player, team = ruling.foul.player, ruling.foul.team
            if player is None:
                if team in self.teams:
                    self.teams[team].add(-ruling.table_points, -ruling.deducted)
                continue
            if player not in done and (player in seated or ruling.needs_seat):
                continue
            points = 0 if player in seated else -ruling.deducted
            line = seated.get(player)
            if line and line.substitute:
                if session and self._is_reserve(line, session):
                    self._credit_team(player, -ruling.table_points, points)
            elif tally := self.players.get(player):
                tally.add(-ruling.table_points, points)
                self._credit_team(player, -ruling.table_points, points)

    def team_sums(self) -> dict[int, tuple[Exact, int]]:
        return {team: (exact(t.table_points), t.points) for team, t in self.teams.items()}

    def note_earnings(self, session: int, before: Mapping[int, tuple[Exact, int]]) -> None:
        for team, tally in self.teams.items():
            table_points, points = before[team]
            earned = tally.table_points - table_points, tally.points - points
            members = (self.players[player] for player in self.members[team])
            # A team whose tables are all still playing has no result yet, which is not a zero.
            if any(earned) or any(session in one.lines or session in one.byes for one in members):
                self.earned[team][session] = earned

    def _credit_team(self, player: int, table_points: Exact, points: int) -> None:
        if (team := self.team_of.get(player)) in self.teams:
            self.teams[team].add(0 if player in self.disqualified else table_points, points)

    def _is_reserve(self, line: PlayerResult, session: SessionPlay) -> bool:
        """A substitute earns for their team while they stand in for one of its players."""
        if (team := self.team_of.get(line.player)) is None:
            return False
        if line.for_player is not None:
            return self.team_of.get(line.for_player) == team
        own = {p for p, other in _lines(session.tables.values()).items() if other.place}
        return any(p not in own and p not in session.byes for p in self.places[team])


def _lines(tables: Iterable[Outcome]) -> dict[int, PlayerResult]:
    return {line.player: line for table in tables for line in table.lines}
