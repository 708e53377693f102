"""A seeded knockout: its bracket, each stage's pairing, and the placing that it gives."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random

from games.messages import Breach, Phrase, gettext_noop
from seating.duels.pairing import Pair, Pairing, Past, check_field
from seating.parting import Bonds, Place, part


@dataclass(frozen=True)
class Played:
    """A published table of the knockout. It has no winner until its match is decided."""

    players: Pair
    winner: int | None = None


@dataclass(frozen=True)
class Tie:
    """One box of the bracket. A player is None while unknown, and opposite a bye."""

    players: tuple[int | None, int | None]
    winner: int | None = None
    walkover: bool = False  # a bye, or an opponent who has withdrawn

    @property
    def loser(self) -> int | None:
        if self.winner is None:
            return None
        return self.players[1] if self.winner == self.players[0] else self.players[0]


@dataclass(frozen=True)
class Bracket:
    """Ties 2n and 2n + 1 of a stage feed tie n of the next. A stage is one session."""

    seeds: tuple[int, ...]
    stages: tuple[tuple[Tie, ...], ...]
    third_place: Tie | None  # played beside the final
    withdrawn: frozenset[int] = frozenset()

    def pairing(self, stage: int, earlier: Sequence[Pairing] = ()) -> Pairing:
        """Pair a stage, counted from 0. `earlier` sessions decide who deals first."""
        if not 0 <= stage < len(self.stages):
            raise Breach("knockout-over", gettext_noop("The knockout ends with its final."))
        ties = list(self.stages[stage])
        if self.third_place and stage == len(self.stages) - 1:
            ties.append(self.third_place)
        pairs, byes = [], []
        for tie in ties:
            one, two = tie.players
            if tie.walkover:
                if tie.winner is not None and tie.winner not in self.withdrawn:
                    byes.append(tie.winner)
            elif one is None or two is None:
                text = gettext_noop("Every match of the stage before needs a winner first.")
                raise Breach("stage-undecided", text)
            else:
                pairs.append((one, two))
        return Pairing(Past(earlier).dealing_order(pairs), tuple(byes))

    def placing(self) -> dict[int, int]:
        """Those who went out at one stage share a place, as do all who are still in."""
        still_in = 2 * len(self.stages)
        reached = dict.fromkeys(self.seeds, still_in)
        for stage, ties in enumerate(self.stages):
            for tie in ties:
                for player in tie.players:
                    if player is not None:
                        through = tie.winner in (None, player)
                        reached[player] = still_in if through else 2 * stage
        # After a correction, a winner may find their place in the next stage taken.
        for stage, ties in enumerate(self.stages[:-1]):
            for index, tie in enumerate(ties):
                if tie.winner is not None and tie.winner not in self._next(stage, index).players:
                    reached[tie.winner] = 2 * stage
        if self.third_place and self.third_place.winner is not None:
            reached[self.third_place.winner] = still_in - 3
        order = sorted(reached.values(), reverse=True)
        return {player: order.index(far) + 1 for player, far in reached.items()}

    def _next(self, stage: int, index: int) -> Tie:
        return self.stages[stage + 1][index // 2]


def stages_needed(players: int) -> int:
    return (players - 1).bit_length()


def stage_name(ties: int) -> Phrase:
    names = {
        1: gettext_noop("Final"),
        2: gettext_noop("Semi-finals"),
        4: gettext_noop("Quarter-finals"),
    }
    if ties in names:
        return Phrase(names[ties])
    return Phrase(gettext_noop("Last %(players)s"), {"players": 2 * ties})


def seeds_from_groups(qualified: Sequence[int], groups: Sequence[Sequence[int]]) -> list[int]:
    """Reorder those who qualified, best first, so that group-mates meet as late as possible.

    A player changes seeds only with one who took the same place in a group, and a bye stays with
    whoever earned it.
    """
    stages, count = stages_needed(len(qualified)), len(qualified)
    group_of = {player: index for index, group in enumerate(groups) for player in group}
    line_of = {seed: line for line, seed in enumerate(_lines(count))}
    places = []
    for seed, player in enumerate(qualified):
        place = sum(group_of.get(other) == group_of.get(player) for other in qualified[:seed])
        # One early meeting outweighs any number of later ones.
        branches = {(s, line_of[seed] >> s): count ** (2 * (stages - s)) for s in range(1, stages)}
        places.append(Place((place, seed < 2**stages - count), dict(branches.items())))
    bonds: Bonds = {player: {index: 1} for player, index in group_of.items()}
    return part(qualified, places, bonds, Random(0))


def _lines(players: int) -> list[int]:
    """The seeds, from 0, as the bracket lists them. Those beyond the players are byes."""
    order = [0]
    for _ in range(stages_needed(players)):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return order


def bracket(
    seeds: Sequence[int],
    played: Sequence[Sequence[Played]] = (),
    *,
    third_place: bool = True,
    withdrawn: Collection[int] = (),
) -> Bracket:
    """Draw the bracket of `seeds`, best first, with the tables `played` in each stage so far.

    The best seeds get the byes. A published table stands even if a correction has since changed
    who should have reached it.
    """
    check_field(seeds)
    due = [seeds[seed] if seed < len(seeds) else None for seed in _lines(len(seeds))]
    line = {player: index for index, player in enumerate(due) if player is not None}
    stages: list[tuple[Tie, ...]] = []
    spare: list[Played] = []
    for stage in range(stages_needed(len(seeds))):
        tables: dict[int, list[Played]] = {}
        for table in played[stage] if stage < len(played) else ():
            if all(player in line for player in table.players):
                one, two = sorted(table.players, key=line.__getitem__)
                if (line[one] >> stage) ^ (line[two] >> stage) == 1:
                    box = line[one] >> (stage + 1)
                    tables.setdefault(box, []).append(Played((one, two), table.winner))
        ties = []
        for box, pair in enumerate(zip(due[::2], due[1::2], strict=True)):
            found = tables.get(box, [])
            # The final and the match for third place both join the two halves of the draw.
            table_here = max(found, key=lambda t: len({*t.players} & {*pair}), default=None)
            if len(due) == 2 and table_here and len(found) == 1 and {*pair} & {*withdrawn}:
                table_here = table_here if {*table_here.players} & {*pair} else None
            spare = [table for table in found if table is not table_here]
            ties.append(_tie(pair, table_here, withdrawn, bye=stage == 0 and None in pair))
        stages.append(tuple(ties))
        due = [tie.winner for tie in ties]
    third = None
    if third_place and len(seeds) >= 4:
        losers = (stages[-2][0].loser, stages[-2][1].loser)
        third = _tie(losers, spare[0] if spare else None, withdrawn, bye=False)
    return Bracket(tuple(seeds), tuple(stages), third, frozenset(withdrawn))


def _tie(
    due: tuple[int | None, int | None], table: Played | None, withdrawn: Collection[int], bye: bool
) -> Tie:
    # A table that both players have left would hold up the next stage for ever.
    if table and (table.winner is not None or not {*table.players} <= {*withdrawn}):
        return Tie(table.players, table.winner)
    present = [player for player in due if player is not None and player not in withdrawn]
    if bye or (None not in due and len(present) < 2):
        return Tie(due, present[0] if present else due[0], walkover=True)
    return Tie(due)
