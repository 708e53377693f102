"""Standings with a group stage: a table for each group, and one order across the groups."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from string import ascii_uppercase
from typing import Any

from games.fouls import Ruling
from games.game import Game
from games.standings import Entrant, LastCount, SessionPlay, Standing, Standings, ranks, standings
from games.table import Exact

Groups = Sequence[Sequence[int]]
GroupTable = tuple[Standing, ...]


def group_name(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    before, letter = divmod(index, len(ascii_uppercase))
    return (group_name(before - 1) if before else "") + ascii_uppercase[letter]


def merged(draws: Iterable[Groups]) -> list[list[int]]:
    """The groups of several sessions as one. A player is in the last that they were given."""
    draws = list(draws)
    group_of = {p: index for draw in draws for index, group in enumerate(draw) for p in group}
    groups: list[list[int]] = [[] for _ in range(max(map(len, draws), default=0))]
    for player, index in group_of.items():
        groups[index].append(player)
    return groups


def standings_with_groups(
    game: Game[Any],
    rules: Any,
    entrants: Sequence[Entrant],
    sessions: Sequence[SessionPlay],
    rulings: Sequence[Ruling],
    *,
    in_play: bool = False,
    last_count: LastCount | None = None,
) -> Standings:
    """As `standings`, but a group's places come before totals until everybody plays on."""
    overall = standings(
        game, rules, entrants, sessions, rulings, in_play=in_play, last_count=last_count
    )
    if not (stage := [session for session in sessions if session.groups]):
        return overall
    first, end = stage[0].number, stage[-1].number
    given = [r for r in rulings if first <= (r.foul.session or r.foul.after_session or 1) <= end]
    groups = merged(session.groups for session in stage)

    def tables_by(played: Sequence[SessionPlay]) -> list[GroupTable]:
        rows = standings(game, rules, entrants, played, given, in_play=in_play).players
        return _tables(groups, rows, stage)

    tables = tuple(tables_by(stage))
    if any(map(_byes_are_unfair, tables)):
        pairs = zip(tables, tables_by([replace(s, byes=()) for s in stage]), strict=True)
        tables = tuple(bare if _byes_are_unfair(table) else table for table, bare in pairs)
    begun = any(row.played for table in tables for row in table)
    later = [session for session in sessions if session.number > end]
    open_to_all = (s for s in later if s.carry or not s.finalists)
    if not begun or any(s.number in row.lines for s in open_to_all for row in overall.players):
        return replace(overall, groups=tables)
    through = {p for s in later if s.finalists and not s.carry for p in _players(s)}
    players = _by_place(overall.players, tables, through, game.bye(rules))
    return replace(overall, players=players, groups=tables, by_groups=True)


def qualifying_order(
    tables: Sequence[GroupTable], playing: Collection[int], bye: Exact, ahead: Collection[int] = ()
) -> list[int]:
    """The winners, then the runners-up, and so on. Those in `ahead` win their ties."""
    keys = {p: (*key, p in ahead) for p, key in _places(tables, playing, bye, ahead).items()}
    return [player for _rank, player in ranks((p for p in playing if p in keys), keys)]


def level_in_groups(
    tables: Sequence[GroupTable], order: Sequence[int], count: int, bye: Exact
) -> list[set[int]]:
    """Those whom the results do not part when the first `count` of this qualifying order go on.

    They share a place in a group, or have equal claims to the last place for a runner-up.
    """
    keys = _places(tables, set(order), bye, set(order[:count]))
    shared: dict[tuple[int, int], set[int]] = defaultdict(set)
    for index, table in enumerate(tables):
        for row in table:
            if row.player in keys:
                shared[index, row.rank].add(row.player)
    last = keys.get(order[count - 1])
    if last is None or last != keys.get(order[count]):
        return list(shared.values())
    rivals = {player for player, key in keys.items() if key == last}
    joined = rivals.union(*(level for level in shared.values() if level & rivals))
    return [joined, *(level for level in shared.values() if not level & rivals)]


def _places(
    tables: Sequence[GroupTable], playing: Collection[int], bye: Exact, ahead: Collection[int]
) -> dict[int, tuple[Exact, ...]]:
    """Whoever has left makes room in their group."""
    ordered = (sorted(t, key=lambda row: (row.rank, row.player not in ahead)) for t in tables)
    return {
        row.player: (-place, *_a_session(row, bye))
        for table in ordered
        for place, row in enumerate(row for row in table if row.player in playing)
    }


def _tables(
    groups: Groups, rows: Sequence[Standing], stage: Sequence[SessionPlay]
) -> list[GroupTable]:
    """Players who are level are parted by the table points that they took when they met."""
    group_of = {player: index for index, group in enumerate(groups) for player in group}
    place = {row.player: (group_of[row.player], row.rank) for row in rows if row.player in group_of}
    met: dict[int, Exact] = defaultdict(int)
    for table in (t for s in stage for t in s.tables.values() if t.finished):
        there = [line for line in table.lines if line.player in place and not line.substitute]
        for line in there:
            if sum(place[other.player] == place[line.player] for other in there) > 1:
                met[line.player] += line.table_points
    members: list[dict[int, Standing]] = [{} for _group in groups]
    for row in rows:
        if row.player in group_of:
            members[group_of[row.player]][row.player] = row
    keys = {row.player: (-row.rank, met[row.player]) for row in rows}
    return [tuple(replace(own[p], rank=rank) for rank, p in ranks(own, keys)) for own in members]


def _byes_are_unfair(table: GroupTable) -> bool:
    """A latecomer has played as often as the others, but has missed the byes that they had."""
    most = max((row.played for row in table), default=0)
    return len({len(row.byes) for row in table if row.played == most}) > 1


def _a_session(row: Standing, bye: Exact) -> tuple[Exact, Exact]:
    """Both figures for each session played, since a smaller group has more byes."""
    played = row.played or 1
    return Fraction(row.table_points - bye * len(row.byes), played), Fraction(row.points, played)


def _players(session: SessionPlay) -> list[int]:
    lines = (line for table in session.tables.values() for line in table.lines)
    return [*session.byes, *(line.for_player or line.player for line in lines)]


def _by_place(
    rows: Sequence[Standing], tables: Sequence[GroupTable], through: set[int], bye: Exact
) -> tuple[Standing, ...]:
    """Those who went on keep their order. The others follow by their places in the groups."""
    in_group = {row.player: row for table in tables for row in table}

    def key(row: Standing) -> tuple[Exact, ...]:
        if row.disqualified:
            return ()
        if row.player in through:
            return 2, -row.rank
        if own := in_group.get(row.player):
            return 1, -own.rank, *_a_session(own, bye)
        return 0, -row.rank

    by_player = {row.player: row for row in rows}
    keys = {row.player: key(row) for row in rows}
    return tuple(replace(by_player[player], rank=rank) for rank, player in ranks(by_player, keys))
