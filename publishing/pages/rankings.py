"""The three standings as rows for a page: players, teams and countries."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.functional import cached_property

from games.standings import ranks
from games.table import Exact
from publishing.pages import adjustments, progress
from publishing.public.memo import remembered
from scoring.read_model import PlayerRecord, Record, Row

# A country is as good as its best few, so that neither a crowd nor a lone star has the edge.
BEST_OF_COUNTRY = 3


@dataclass
class Entry:
    key: Hashable
    rank: int
    table_points: Exact
    points: int
    subject: object  # a player's row, a team, or a country's code
    members: Sequence[PlayerRecord] = field(default_factory=tuple)
    earned: Mapping[int, tuple[Exact, int]] = field(default_factory=dict)  # a group's, by session
    moved: int = 0  # places gained
    carry_over: tuple[Exact, int] = (0, 0)  # a group's
    adjusted: adjustments.Adjustments = field(default_factory=dict)

    @cached_property
    def facts(self) -> tuple[object, ...]:
        """All but its rank, and what is worked out from the rest."""
        if isinstance(self.subject, Row):
            return self.subject[1:]
        figures = self.table_points, self.points, self.earned, self.carry_over
        return self.subject, self.members, *figures

    @cached_property
    def figures(self) -> tuple[object, ...]:
        """All that a row shows of it but the rank. Ask only once it is adjusted."""
        return self.facts, self.adjusted


Ranking = Callable[[Record, int | None, bool], list[Entry]]


def players(record: Record, after: int | None, in_play: bool) -> list[Entry]:
    rows = record.rows(after, in_play=in_play)
    return [Entry(row.player.number, row.rank, row.table_points, row.points, row) for row in rows]


def teams(record: Record, after: int | None, in_play: bool) -> list[Entry]:
    members = defaultdict(list)
    for player in record.players.values():
        if not player.struck:
            members[player.team].append(player)
    return [
        Entry(team.name, rank, table_points, points, team, members[team], earned)
        for rank, team, table_points, points, earned in record.team_rows(after, in_play=in_play)
    ]


def countries(record: Record, after: int | None, in_play: bool) -> list[Entry]:
    best: dict[str, list[Row]] = defaultdict(list)
    for row in record.rows(after, in_play=in_play):
        if row.player.country and len(best[row.player.country]) < BEST_OF_COUNTRY:
            best[row.player.country].append(row)
    codes = sorted(best)
    sums = {
        index: (sum(row.table_points for row in best[code]), sum(row.points for row in best[code]))
        for index, code in enumerate(codes)
    }
    return [
        Entry(
            code,
            rank,
            *sums[index],
            code,
            [row.player for row in rows],
            _earned(record, rows),
            carry_over=adjustments.added(row.carry_over for row in rows),
        )
        for rank, index in ranks(sums, sums)
        for code, rows in [(codes[index], best[codes[index]])]
    ]


def _earned(record: Record, rows: Sequence[Row]) -> dict[int, tuple[Exact, int]]:
    earned: dict[int, tuple[Exact, int]] = {}
    for row in rows:
        taken = [(n, line.table_points, line.points) for n, line in row.lines.items()]
        taken += [(n, record.game.bye(record.rules), 0) for n in row.byes]
        for session, table_points, points in taken:
            so_far = earned.get(session, (0, 0))
            earned[session] = (
                so_far[0] + (0 if row.disqualified else table_points),
                so_far[1] + points,
            )
    return earned


def adjust(
    record: Record, entries: Sequence[Entry], first: int, earlier: Sequence[Entry] = ()
) -> None:
    """Fill in what the columns from session `first` on leave unsaid.

    `earlier` entries were adjusted from that session too, and under the same rules.
    """
    known = {entry.key: entry for entry in earlier}
    for entry in entries:
        if (old := known.get(entry.key)) and old.facts == entry.facts:
            entry.adjusted, entry.figures = old.adjusted, old.figures
        elif isinstance(entry.subject, Row):
            entry.adjusted = adjustments.of_player(record, entry.subject, first)
        else:
            total, carry = (entry.table_points, entry.points), {adjustments.CARRY: entry.carry_over}
            entry.adjusted = adjustments.of(total, entry.earned, carry, first)


def with_movement(
    ranking: Ranking, record: Record, after: int | None = None, in_play: bool = False
) -> list[Entry]:
    """Movement is since the session before or, with `in_play`, against the standings proper."""
    entries = ranking(record, after, in_play)
    sessions = [s.number for s in progress.counted(record) if after is None or s.number <= after]
    if len(sessions) >= (1 if in_play else 2):
        then = None if in_play else sessions[-2]
        was = remembered(
            record,
            (ranking, then),
            (record.reckoned(then), record.final_standings),
            lambda: {entry.key: entry.rank for entry in ranking(record, then, False)},
        )
        for entry in entries:
            entry.moved = was.get(entry.key, entry.rank) - entry.rank
    return entries
