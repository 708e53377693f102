"""The record of one tournament at one revision, and its standings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.functional import cached_property

from games.fouls import Ruling
from games.game import Game
from games.groups import (
    group_name,
    level_in_groups,
    merged,
    qualifying_order,
    standings_with_groups,
)
from games.prizes import Category, Contest
from games.standings import LastCount, SessionPlay, Standing, Standings
from scoring.read_model import frozen_standings
from scoring.read_model.prizes import Call, Prize, contests_of, prizes_of
from scoring.read_model.records import (
    AnnouncementRecord,
    BreakRecord,
    GroupRecord,
    PenaltyRecord,
    PlayerRecord,
    Row,
    SessionRecord,
    TableRecord,
    TeamRecord,
    TeamRow,
    TournamentRecord,
)
from scoring.read_model.session_now import session_now
from tournament.ids import row_id


@dataclass(frozen=True, eq=False)
class Record:
    tournament: TournamentRecord
    game: Game[Any]
    rules: Any
    revision: int
    public_revision: int
    players: Mapping[int, PlayerRecord]  # by id, in order of number
    teams: Mapping[int, TeamRecord]
    sessions: tuple[SessionRecord, ...]
    penalties: tuple[PenaltyRecord, ...]  # oldest first, the cancelled too
    breaks: tuple[BreakRecord, ...]
    announcements: tuple[AnnouncementRecord, ...]  # newest first
    final_standings: Mapping[str, Any] | None = None
    # Standings by (after, in_play). Records that must agree on them share this.
    reckonings: dict[tuple[int | None, bool], Standings] = field(default_factory=dict)
    # In the public view: the true places that a prize-giving has called, hidden or not.
    revealed: tuple[Row, ...] = ()
    # In the public view: the number of the session now, which goes by hidden play too.
    told_now: int | None = None
    # How many entries from phones wait at the desk, by session and table.
    waiting: Mapping[tuple[int, int], int] = field(default_factory=dict)
    settled: frozenset[str] = frozenset()  # the keys of queries that are left as they are
    prize_categories: tuple[Category, ...] = ()
    prize_calls: tuple[Call, ...] = ()  # of the prize-giving under way, in their order
    # In the public view: the prizes that are revealed, which go by hidden play too.
    told_prizes: tuple[Prize, ...] | None = None
    # Differs whenever a row of a player or a team does: for each, their count and last revision.
    roster: tuple[int, ...] = ()
    # What the next record's standings can start from. A tournament's records share this.
    # The key says whether they count all sessions, and whether tables in play too.
    last_counts: dict[tuple[bool, bool], LastCount] = field(default_factory=dict, repr=False)

    @cached_property
    def by_number(self) -> Mapping[int, PlayerRecord]:
        return {player.number: player for player in self.players.values()}

    @cached_property
    def published(self) -> tuple[SessionRecord, ...]:
        return tuple(session for session in self.sessions if not session.draft)

    @cached_property
    def has_groups(self) -> bool:
        return any(session.groups for session in self.published)

    @cached_property
    def now(self) -> SessionRecord | None:
        """The session in play, or else the next that is published, or else the last."""
        return self.session(self.told_now) if self.told_now else session_now(self.published)

    @cached_property
    def last_started(self) -> int:
        """The number of the last session that has started, or 0."""
        return max((session.number for session in self.sessions if session.started), default=0)

    @cached_property
    def rulings(self) -> tuple[Ruling, ...]:
        return tuple(penalty.ruling for penalty in self.penalties if penalty.ruling)

    @cached_property
    def disqualified(self) -> frozenset[int | None]:
        return frozenset(ruling.foul.player for ruling in self.rulings if ruling.disqualified)

    @cached_property
    def active(self) -> tuple[PlayerRecord, ...]:
        """Those who are to be seated in the sessions to come."""
        playing = (p for p in self.players.values() if not p.status and not p.struck)
        return tuple(player for player in playing if player.id not in self.disqualified)

    @property
    def notice_minutes(self) -> int:
        return self.game.notice_minutes(self.rules)

    def session(self, number: int) -> SessionRecord | None:
        return self._sessions.get(number)

    @cached_property
    def _sessions(self) -> Mapping[int, SessionRecord]:
        return {session.number: session for session in self.sessions}

    def under_way(self, player: PlayerRecord | None = None) -> int | None:
        """The session in play, for this player or anyone. Many events never start the clock."""
        if (session := self.now) is None or not session.started or session.over:
            return None
        table = session.table_of.get(player.id) if player else None
        return None if table and table.finished else session.number

    def table(self, session: int, number: int) -> TableRecord | None:
        found = self.session(session)
        return found.table(number) if found else None

    @cached_property
    def standings(self) -> tuple[Row, ...]:
        return self._rows(self._standings(None, in_play=False).players)

    @cached_property
    def team_standings(self) -> tuple[TeamRow, ...]:
        return self.team_rows()

    @cached_property
    def contests(self) -> tuple[Contest, ...]:
        return tuple(contests_of(self))

    @cached_property
    def prizes(self) -> tuple[Prize, ...]:
        """In the order of the categories, the best first."""
        return tuple(prizes_of(self)) if self.told_prizes is None else self.told_prizes

    def rows(self, after: int | None = None, *, in_play: bool = False) -> tuple[Row, ...]:
        """The standings after a session, or with `in_play` as if the gong went now."""
        if after is None:
            return self._rows_in_play if in_play else self.standings
        return self._rows(self._standings(after, in_play).players)

    @cached_property
    def _rows_in_play(self) -> tuple[Row, ...]:
        return self._rows(self._standings(None, in_play=True).players)

    def group_tables(self, after: int | None = None) -> tuple[GroupRecord, ...]:
        tables = enumerate(self.reckoned(after).groups)
        return tuple(GroupRecord(group_name(index), self._rows(table)) for index, table in tables)

    def groups_in(self, sessions: Iterable[SessionRecord]) -> list[list[int]]:
        """The players of each group, as these sessions were seated."""
        draws = (s.draw.get("groups", ()) for s in sessions if s.groups and s.tables)
        groups = ([row_id(self.tournament.id, p) for p in group] for group in merged(draws))
        return [[player for player in group if player in self.players] for group in groups]

    def seeding(self, session: int) -> list[int]:
        """The active players in the order in which they qualify for a session."""
        before, active = self.reckoned(session - 1), dict.fromkeys(p.id for p in self.active)
        ahead = self.tie_decision(session, "ahead")
        rows = sorted(before.players, key=lambda row: (row.rank, row.player not in ahead))
        order = [row.player for row in rows if row.player in active]
        if not self._follows_groups(session):
            return order
        first = qualifying_order(before.groups, active, self.game.bye(self.rules), ahead)
        return list(dict.fromkeys([*first, *order]))

    def ties(self, session: int, places: int) -> list[set[int]]:
        """Players who are level, of whom only some are among the first of the seeding."""
        before, order = self.reckoned(session - 1), self.seeding(session)
        if not 0 < places < len(order):
            return []
        if self._follows_groups(session):
            level = level_in_groups(before.groups, order, places, self.game.bye(self.rules))
        else:
            rank = {row.player: row.rank for row in before.players}
            level = [{player for player in order if rank[player] == rank[order[places]]}]
        through = set(order[:places])
        return [players for players in level if players & through and players - through]

    def tie_decision(self, session: int, side: str) -> set[int]:
        """Those whom the organiser put "ahead" or "behind" in a tie for a place in this session."""
        decided = found.draw.get("ties", {}) if (found := self.session(session)) else {}
        return {row_id(self.tournament.id, player) for player in decided.get(side, ())}

    def _follows_groups(self, session: int) -> bool:
        return self.reckoned(session - 1).by_groups and bool(self.sessions[session - 2].groups)

    def _rows(self, standings: Iterable[Standing]) -> tuple[Row, ...]:
        return tuple(
            Row(
                s.rank,
                self.players[s.player],
                s.table_points,
                s.points,
                s.played,
                s.lines,
                s.byes,
                s.finalist,
                s.disqualified,
                s.tie_break,
                s.carry_over,
                s.semi_finalist,
            )
            for s in standings
        )

    def team_rows(self, after: int | None = None, *, in_play: bool = False) -> tuple[TeamRow, ...]:
        teams = self._standings(after, in_play).teams
        return tuple(
            TeamRow(s.rank, self.teams[s.team], s.table_points, s.points, s.earned) for s in teams
        )

    def _standings(self, after: int | None, in_play: bool) -> Standings:
        reckoned = self.reckoned(after, in_play=in_play)
        if self.final_standings is None or after is not None:
            return reckoned
        return frozen_standings.thaw(self.final_standings, self.tournament.id, reckoned)

    def reckoned(self, after: int | None = None, *, in_play: bool = False) -> Standings:
        """By the rules as they are today, whether or not the tournament is final."""
        if (after, in_play) not in self.reckonings:
            last = max((s.number for s in self.sessions), default=0) if after is None else after
            entrants = [player.entrant for player in self.players.values()]
            sessions = [_play(self, session) for session in self.sessions if session.number <= last]
            rulings = [
                ruling
                for ruling in self.rulings
                if after is None or (ruling.foul.session or ruling.foul.after_session) <= after
            ]
            # Standings after an earlier session are seldom counted twice.
            kind, latest = (after is None, in_play), last >= self.last_started
            count = self.last_counts.setdefault(kind, LastCount()) if latest else None
            self.reckonings[after, in_play] = standings_with_groups(
                self.game,
                self.rules,
                entrants,
                sessions,
                rulings,
                in_play=in_play,
                last_count=count,
            )
        return self.reckonings[after, in_play]


def _play(record: Record, session: SessionRecord) -> SessionPlay:
    tables = {} if session.draft else {table.number: table.outcome for table in session.tables}
    byes = () if session.draft else session.byes
    groups = () if session.draft else record.groups_in([session])
    return SessionPlay(
        session.number, tables, byes, session.method, session.finalists, session.carry, groups
    )
