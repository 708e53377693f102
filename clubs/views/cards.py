"""A game as the pages show it."""

from typing import NamedTuple

from clubs.read_model import Club, GameRecord
from clubs.read_model.careers import Step


class Line(NamedTuple):
    player: int
    name: str
    total: int
    step: Step | None  # once the game counts


class Card(NamedTuple):
    game: GameRecord
    lines: list[Line]  # the best first
    winds: int  # 0 where the game has none
    hands: int  # the most that it can have, or 0 where that is not known beforehand


def card_of(club: Club, game: GameRecord) -> Card:
    outcome, play, rules = game.table.outcome, game.table.play, club.record.game
    rated = club.rated.get(game.number)
    lines = [
        Line(x.player, club.name(x.player), outcome.totals[x.seat], rated and Step(rated, seat))
        for seat, x in enumerate(outcome.lines)
    ]
    lines.sort(key=lambda line: -line.total)
    if not rules.wind_rounds:
        return Card(game, lines, 0, 0)
    winds = game.played.winds if game.played else play.wind_rounds
    return Card(game, lines, winds, rules.most_results_at(play))
