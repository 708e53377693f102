"""Figures about the deals of a player, or of a whole event."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.sixtysix.deals import Ending, other
from games.sixtysix.results import match_of
from games.sixtysix.rulebook import Rulebook
from games.sixtysix.sheet import reckon
from games.table import Play, sitting


@dataclass(frozen=True, slots=True)
class Played:
    """A deal that counts, with players in place of seats."""

    ending: Ending
    players: tuple[int | None, ...]
    winner: int | None
    loser: int | None
    points: int  # with what was carried
    own_points: int


@dataclass(frozen=True)
class Form:
    deals: int
    wins: int
    scored: int
    conceded: int
    threes: int
    failed_closes: int


def played(play: Play, rules: Rulebook) -> Iterator[Played]:
    """None of a match that goes by its final score, as its deals are missing or wrong."""
    if play.signed and reckon(play, rules).by_totals:
        return
    for line, result in zip(match_of(play.results, rules).lines, play.results, strict=False):
        stints = (sitting(play.stints, seat, line.number) for seat in (0, 1))
        players = tuple(stint.player if stint else None for stint in stints)
        winner = loser = None
        if line.winner is not None:
            winner, loser = players[line.winner], players[other(line.winner)]
        own = line.points - line.carried
        yield Played(Ending(result["ending"]), players, winner, loser, line.points, own)


def form(deals: Iterable[Played], player: int) -> Form:
    own = [deal for deal in deals if player in deal.players]
    won = [deal for deal in own if deal.winner == player]
    lost = [deal for deal in own if deal.loser == player]
    return Form(
        deals=len(own),
        wins=len(won),
        scored=sum(deal.points for deal in won),
        conceded=sum(deal.points for deal in lost),
        threes=sum(deal.own_points == 3 for deal in won),
        failed_closes=sum(deal.ending is Ending.FAILED_CLOSE for deal in lost),
    )


def endings(deals: Iterable[Played]) -> Counter[tuple[Ending, int]]:
    """Going out is told apart by what it paid; the other endings have 0."""
    return Counter((d.ending, d.own_points if d.ending is Ending.OUT else 0) for d in deals)
