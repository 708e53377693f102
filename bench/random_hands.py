"""Seeded MCR hands of every shape. Narrow pools of tiles make the rare fans common."""

from dataclasses import replace
from random import Random

from games.mcr.judge.hand import Hand, check
from games.mcr.judge.hand_fans import ONLY, SUITS
from games.mcr.judge.shapes import KNITTED
from games.mcr.judge.tiles import ALL_TILES, HONOURS, ORPHANS, SETS, Group, Tile
from games.messages import Breach

POOLS = [
    *[frozenset(ALL_TILES)] * 8,
    *(allowed for _fan, allowed in ONLY),
    *SUITS,
    *(suit | HONOURS for suit in SUITS),
    ORPHANS,
]
# Chows are listed four times and pungs twice, so that kongs stay the rarest set.
SETS_IN = {
    pool: [
        group
        for group in sorted(SETS)
        if pool.issuperset(group)
        for _ in range(1 if len(group) == 4 else 2 if group[0] == group[1] else 4)
    ]
    for pool in POOLS
}


def random_hands(count: int, seed: int) -> list[Hand]:
    """Hands that can exist. About one in twelve has a tile changed, and mostly does not win."""
    random = Random(seed)
    hands: list[Hand] = []
    while len(hands) < count:
        hand = _random_hand(random)
        try:
            check(hand)
        except Breach:
            continue
        hands.append(hand)
    return hands


def _random_hand(random: Random) -> Hand:
    loose, sets = _random_shape(random)
    melds, concealed_kongs = [], []
    melding = random.choice((0, 0.4, 0.8))
    for group in sets:
        if random.random() < melding:
            melds.append(group)
        elif len(group) == 4:
            concealed_kongs.append(group)
        else:
            loose += group
    random.shuffle(loose)
    if random.random() < 1 / 12:
        loose[-1] = random.choice(ALL_TILES)
    hand = Hand(tuple(sorted(loose[1:])), loose[0], tuple(melds), tuple(concealed_kongs))
    return replace(
        hand,
        self_drawn=random.random() < 0.4,
        seat=random.choice("ESWN"),
        prevalent=random.choice("ESWN"),
        flowers=random.choice((0, 0, 0, 1, 2, 5)),
        last_of_kind=random.random() < 0.05,
        last_of_wall=random.random() < 0.05,
        kong=random.random() < 0.08,
    )


def _random_shape(random: Random) -> tuple[list[Tile], list[Group]]:
    """Tiles that must stay concealed, and sets that may be declared."""
    pool = random.choice(POOLS)
    tiles = sorted(pool)
    knitted = sorted(random.choice(list(KNITTED)))
    pair = [random.choice(tiles)] * 2
    shape = random.random()
    if shape < 0.08:
        return random.choices(tiles, k=7) * 2, []
    if shape < 0.09:
        return [*sorted(ORPHANS), random.choice(sorted(ORPHANS))], []
    if shape < 0.12:
        return random.sample(knitted + sorted(HONOURS), 14), []
    if shape < 0.16:
        return knitted + pair, [random.choice(SETS_IN[pool])]
    return pair, random.choices(SETS_IN[pool], k=4)
