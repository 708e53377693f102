"""A club's games, ratings and ladder as lists for files and the API."""

from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal

from clubs.models import Season
from clubs.read_model import Club, GameRecord
from publishing.exports.writers import Cell, Listing


def two_decimals(value: float) -> Decimal:
    return Decimal(f"{round(value, 2) or 0:.2f}")


def games(club: Club, on: date = date.max) -> Listing:
    columns = "game date winds player points rating_before rating_after player_number"
    rows: list[list[Cell]] = []
    has_winds = bool(club.record.game.wind_rounds)
    for label, game in _labelled(club, on):
        played, before, after = club.rated[game.number]
        outcome, winds = game.table.outcome, played.winds if has_winds else None
        for score, line, old, new in zip(played.scores, outcome.lines, before, after, strict=True):
            player, points = club.record.players[score.player], outcome.totals[line.seat]
            ratings = two_decimals(old), two_decimals(new)
            rows.append([label, game.day, winds, player.name, points, *ratings, player.number])
    return Listing("games", columns.split(), rows)


def _labelled(club: Club, on: date) -> Iterator[tuple[str | int, GameRecord]]:
    """A game keeps the label of the file that it came from, unless its day has that twice."""
    for day, own in club.by_day.items():
        used = set()
        for game in (game for game in own if game.played and day <= on):
            label = game.label or str(game.number)
            label = f"{label}/{game.number}" if label in used else label
            used.add(label)
            yield int(label) if label.isascii() and label.isdigit() else label, game


def ratings(club: Club, on: date = date.max) -> Listing:
    rows = [
        (line.rank, line.player.name, two_decimals(line.rating), line.games, line.player.number)
        for line in club.ratings_on(on)
    ]
    return Listing("ratings", ("rank", "name", "rating", "games", "player_number"), rows)


def ladder(club: Club, on: date = date.max, season: Season | None = None) -> Listing:
    """Of that season, or else of the one that holds the day, or else the last game."""
    season = season or club.season_on(club.last_day if on == date.max else on)
    players = club.record.players
    rows = [
        (rung.rank, players[rung.player].name, *rung[2:], players[rung.player].number)
        for rung in (club.ladder(season, on).rungs if season else ())
    ]
    columns = "rank name table_points points games evenings wins discards hands_won player_number"
    return Listing("ladder", columns.split(), rows)


EXPORTS: dict[str, Callable[[Club, date], Listing]] = {
    "games": games,
    "ratings": ratings,
    "ladder": ladder,
}
