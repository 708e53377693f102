"""The order of the standings: the knockout, matches won, the difference, opponents' matches."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from games.standings import SessionPlay, Tally
from games.table import Exact, Outcome

KNOCKOUT = "knockout"


def rank_keys(
    tallies: Mapping[int, Tally], sessions: Sequence[SessionPlay]
) -> dict[int, tuple[Exact, ...]]:
    reached = knockout_levels([session for session in sessions if session.method == KNOCKOUT])
    for player, level in reached.items():
        # Whoever went through and then left gives a walkover, and stands below all who are in.
        if level % 2 == 1 and player in tallies and tallies[player].withdrawn:
            reached[player] = level - Fraction(1, 4)
    opponents = opponents_matches(tallies, sessions)
    return {
        player: (reached.get(player, 0), tally.table_points, tally.points, opponents[player])
        for player, tally in tallies.items()
    }


def opponents_matches(
    tallies: Mapping[int, Tally], sessions: Sequence[SessionPlay]
) -> dict[int, int]:
    """A player's own bye has no opponent, and adds nothing. An opponent's bye is a match won."""
    # Counted afresh, since a disqualification must not cost the player's opponents anything.
    won = Counter({player: len(tally.byes) for player, tally in tallies.items()})
    met: dict[int, list[int]] = {player: [] for player in tallies}
    for session in sessions:
        for table in session.tables.values():
            for line in table.lines:
                counts = line.player in tallies and session.number in tallies[line.player].lines
                if counts:
                    met[line.player] += [o.player for o in table.lines if o.seat != line.seat]
                if counts or table.finished:
                    won[line.player] += int(line.table_points)
    return {player: sum(won[opponent] for opponent in met[player]) for player in tallies}


def knockout_levels(stages: Sequence[SessionPlay]) -> dict[int, Exact]:
    """How far each player came; more is further. Each stage has a level for out and for through."""
    levels: dict[int, Exact] = {}
    ties_before = 0
    for number, stage in enumerate(stages, 1):
        ties = [_still_in(stage.tables[table]) for table in sorted(stage.tables)]
        decided = [stage.tables[table].finished for table in sorted(stage.tables)]
        ties += [{player: True} for player in stage.byes]
        decided += [True] * len(stage.byes)
        through = [sum(levels.get(player) == 2 * number - 1 for player in tie) for tie in ties]
        for index, tie in enumerate(ties):
            # After the semi-finals, the tie with most of their winners is the final.
            final = through[index] and index == through.index(max(through))
            if ties_before == 2 and not final:
                third = Fraction(decided[index], 2)  # below any winner of a semi-final
                levels |= {p: 2 * number - 2 + won * third for p, won in tie.items()}
            else:
                levels |= {player: 2 * number + won for player, won in tie.items()}
        ties_before = len(ties)
    return levels


def _still_in(table: Outcome) -> dict[int, bool]:
    return {
        line.for_player or line.player: not table.finished or line.place == 1
        for line in table.lines
    }
