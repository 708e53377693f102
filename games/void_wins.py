"""A void win is a win and a ruling. It stays stored, and counts again once the ruling is gone."""

from collections.abc import Iterable, Iterator
from typing import Any

from games.fouls import Ruling
from games.game import Game
from games.table import Play, Result, seat_of

# What a foul's `voids` says of the hand in which its player's win was entered.
DRAWN = "draw"  # play had moved on, so nobody wins it
PLAYED_ON = "replay"  # it was still in play, so it waits for another result


def dead_rulings(game: Game[Any], play: Play, number: int, result: Result) -> Iterator[Ruling]:
    """The rulings that make this result's winner dead in hand `number`."""
    for ruling in play.rulings:
        if ruling.dead and ruling.foul.hand == number:
            seat = seat_of(play.stints, ruling.foul.player, number)
            if seat is not None and seat == game.winner(result):
                yield ruling


def voided(game: Game[Any], play: Play, number: int, result: Result) -> str:
    """DRAWN or PLAYED_ON if a ruling voids this win in hand `number`, and else nothing."""
    ways = (ruling.foul.voids for ruling in dead_rulings(game, play, number, result))
    return next(filter(None, ways), "")


def still_void(game: Game[Any], play: Play, number: int, wins: Iterable[Result]) -> list[Result]:
    return [win for win in wins if voided(game, play, number, win)]


def set_aside(
    game: Game[Any], play: Play, number: int, aside: Iterable[Result], old: Result, new: Result
) -> list[Result]:
    """The wins to keep once `new` replaces `old`, as a ruling on them may be or has been cancelled.

    Giving the hand back to such a win's winner chooses between the two.
    """
    wins = [*aside, *still_void(game, play, number, [old])]
    return [win for win in wins if game.winner(win) != game.winner(new)]


def counted(game: Game[Any], play: Play) -> tuple[Result, ...]:
    """The results that count, given a play that holds them as they were entered."""
    if not any(ruling.foul.voids for ruling in play.rulings):
        return play.results
    ways = [voided(game, play, n, result) for n, result in enumerate(play.results, 1)]
    results = [game.draw if way else result for way, result in zip(ways, play.results, strict=True)]
    return tuple(results[:-1] if ways[-1:] == [PLAYED_ON] else results)
