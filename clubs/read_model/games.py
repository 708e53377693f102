"""From a table, as the shared rules have reckoned it, to a club's game."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from games.clubs.played import Played, Score
from games.game import Game
from scoring.read_model import TableRecord


class GameRecord(NamedTuple):
    day: date
    position: int
    number: int
    label: str
    table: TableRecord
    played: Played | None  # None until it counts

    @property
    def players(self) -> list[int]:
        """By seat."""
        return [line.player for line in self.table.outcome.lines]


def game_record(
    game: Game[Any],
    table: TableRecord,
    day: date,
    position: int,
    label: str,
    main: Mapping[int, int],
) -> GameRecord:
    play = table.play
    counts = table.finished and (play.results or play.signed or _forfeit(table))
    played = None
    if counts:
        played = Played(table.session, day, winds_played(game, table), _scores(game, table, main))
    return GameRecord(day, position, table.session, label, table, played)


def winds_played(game: Game[Any], table: TableRecord) -> int:
    """A game that was ended early counts for the wind rounds that were begun."""
    play = table.play
    if not (game.wind_rounds and play.ended and play.results) or table.outcome.by_totals:
        return play.wind_rounds
    hands_a_round = game.most_results_at(play) // play.wind_rounds
    return -(-len(play.results) // hands_a_round)


def _forfeit(table: TableRecord) -> bool:
    return any(ruling.forfeit or ruling.disqualified for ruling in table.play.rulings)


def _scores(game: Game[Any], table: TableRecord, main: Mapping[int, int]) -> tuple[Score, ...]:
    lines, play = table.outcome.lines, table.play
    # Someone who is put out of a game keeps what they had lost, unlike in a tournament.
    points = table.outcome.totals if game.totals_sum_to_zero else [line.points for line in lines]
    scores = [Score(line.player, points[line.seat], line.place) for line in lines]
    if play.results or play.rulings:
        discards = Counter(result.get("discarder") for result in play.results)
        won = Counter(map(game.winner, play.results))
        scores = [
            score._replace(
                discards=discards[line.seat],
                hands_won=won[line.seat],
                deducted=sum(r.table_points for r in play.rulings if r.foul.player == line.player),
            )
            for score, line in zip(scores, lines, strict=True)
        ]
    people = [main.get(score.player, score.player) for score in scores] if main else []
    # Two who sat at one table are two people there, even if they have been merged since.
    if len(set(people)) == len(scores):
        scores = [score._replace(player=one) for score, one in zip(scores, people, strict=True)]
    return tuple(scores)
