"""Which four play each hand at a table of four to seven, on which wind and in which chair.

Seats 0 to 3 start as East, South, West and North, and further seats sit the first hand out. A wind
round has a hand for each player, and gives everybody each seat wind once.
"""

from collections.abc import Sequence

PLAYING = 4
MOST_PLAYERS = 7

# For each wind round: the order in which the seats deal, and how far after the dealer in that
# order East, South, West and North come. Five and six follow a Swedish club's score sheets
# (github.com/eklundarn/mahjong). At seven, any two players meet twice in each wind round.
_WIND_ROUNDS = {
    4: (
        ((0, 1, 2, 3), (0, 1, 2, 3)),
        ((1, 0, 3, 2), (0, 1, 2, 3)),
        ((2, 3, 1, 0), (0, 1, 2, 3)),
        ((3, 2, 0, 1), (0, 1, 2, 3)),
    ),
    5: (
        ((0, 4, 1, 2, 3), (0, 2, 3, 4)),
        ((2, 1, 4, 0, 3), (0, 2, 3, 4)),
        ((1, 3, 4, 2, 0), (0, 2, 3, 4)),
        ((1, 0, 2, 4, 3), (0, 2, 3, 4)),
    ),
    6: (
        ((0, 1, 4, 2, 3, 5), (0, 1, 3, 4)),
        ((4, 5, 3, 1, 0, 2), (0, 2, 3, 5)),
        ((1, 4, 5, 0, 2, 3), (0, 1, 3, 4)),
        ((5, 3, 2, 4, 0, 1), (0, 2, 3, 5)),
    ),
    7: (
        ((0, 4, 5, 1, 6, 2, 3), (0, 3, 5, 6)),
        ((4, 3, 2, 0, 5, 6, 1), (0, 3, 5, 6)),
        ((3, 6, 1, 4, 2, 0, 5), (0, 3, 5, 6)),
        ((6, 5, 0, 2, 1, 4, 3), (0, 3, 5, 6)),
    ),
}
# By the number of players and then by hand: the seats that are East, South, West and North.
ORDERS = {
    players: tuple(
        tuple(dealers[(turn + step) % players] for step in steps)
        for dealers, steps in wind_rounds
        for turn in range(players)
    )
    for players, wind_rounds in _WIND_ROUNDS.items()
}


def by_wind(hand: int, players: int = PLAYING) -> Sequence[int]:
    """The seats that are East, South, West and North."""
    order = ORDERS[players]
    # A sheet that runs over is reckoned before it is refused.
    return order[(hand - 1) % len(order)]


def by_chair(hand: int, players: int = PLAYING) -> Sequence[int]:
    """The seats in the East, South, West and North chairs.

    The deal passes to the right, so within a wind round whoever plays on keeps their chair.
    """
    seats, turn = by_wind(hand, players), (hand - 1) % players
    return tuple(seats[(chair - turn) % PLAYING] for chair in range(PLAYING))


def sitting_out(hand: int, players: int) -> list[int]:
    playing = by_wind(hand, players)
    return [seat for seat in range(players) if seat not in playing]
