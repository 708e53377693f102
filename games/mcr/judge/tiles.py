"""Tiles as numbers: 1 to 9 characters, 11 to 19 dots, 21 to 29 bamboo, 31 to 37 honours.

The gaps keep a chow from running out of its suit.
"""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

from games.messages import Breach, Phrase
from games.messages import gettext_noop as _

Tile = int
# Sorted tiles that lie together: a set, a pair, or a third of a knitted straight.
Group = tuple[Tile, ...]

LETTERS = "mpsz"
MAX_TEXT = 200

SUIT_TILES = frozenset(suit + number for suit in (0, 10, 20) for number in range(1, 10))
WIND_TILES = {"E": 31, "S": 32, "W": 33, "N": 34}
WINDS = frozenset(WIND_TILES.values())
DRAGONS = frozenset({35, 36, 37})
HONOURS = WINDS | DRAGONS
KNOWN_TILES = SUIT_TILES | HONOURS
ALL_TILES = tuple(sorted(KNOWN_TILES))


def numbered(*numbers: int) -> frozenset[Tile]:
    return frozenset(tile for tile in SUIT_TILES if tile % 10 in numbers)


TERMINALS = numbered(1, 9)
ORPHANS = TERMINALS | HONOURS

CHOWS = frozenset((tile, tile + 1, tile + 2) for tile in numbered(*range(1, 8)))
PUNGS = frozenset((tile,) * 3 for tile in ALL_TILES)
KONGS = frozenset((tile,) * 4 for tile in ALL_TILES)
SETS = CHOWS | PUNGS | KONGS

SUIT_NAMES = (_("%(number)s of characters"), _("%(number)s of dots"), _("%(number)s of bamboo"))
HONOUR_NAMES = (
    _("East wind"),
    _("South wind"),
    _("West wind"),
    _("North wind"),
    _("white dragon"),
    _("green dragon"),
    _("red dragon"),
)

_RUN = re.compile(r"([0-9][0-9\s,]*)([mpsz]?)|([^\s,])")


def tile_name(tile: Tile) -> Phrase:
    suit, number = divmod(tile, 10)
    if tile in HONOURS:
        return Phrase(HONOUR_NAMES[number - 1])
    return Phrase(SUIT_NAMES[suit], {"number": number})


def write_tiles(tiles: Iterable[Tile]) -> str:
    """The tiles in the order given, as `123m55z`."""
    return "".join(
        "".join(str(tile % 10) for tile in run) + LETTERS[suit]
        for suit, run in groupby(tiles, lambda tile: tile // 10)
    )


def tidy(text: str) -> str:
    """Text without the capitals, wide forms and invisible marks that keyboards and pasting add."""
    if len(text) > MAX_TEXT:
        raise Breach(
            "too-long", _("A hand takes at most %(limit)s characters to write."), limit=MAX_TEXT
        )
    plain = unicodedata.normalize("NFKC", text).lower()
    return "".join(sign for sign in plain if unicodedata.category(sign) != "Cf")


def read_tiles(text: str) -> tuple[Tile, ...]:
    """The tiles of `123m55z`, in the order written."""
    tiles = []
    for digits, letter, stray in _RUN.findall(tidy(text)):
        if stray:
            raise Breach(
                "bad-notation",
                _("“%(text)s” is out of place. Write digits, then m, p, s or z, as in 123m55z."),
                text=stray if stray.isprintable() else ascii(stray)[1:-1],
            )
        if not letter:
            raise Breach(
                "bad-notation",
                _("“%(text)s” has no suit. Add m (characters), p (dots), s (bamboo) or z."),
                text=digits.strip(),
            )
        for digit in filter(str.isdigit, digits):
            tile = 10 * LETTERS.index(letter) + int(digit)
            if tile not in ALL_TILES:
                raise Breach(
                    "no-such-tile",
                    _("There is no tile %(text)s. Suits run from 1 to 9, honours from 1z to 7z."),
                    text=digit + letter,
                )
            tiles.append(tile)
    return tuple(tiles)
