"""A hand as it lies on the table, and whether such a hand can exist."""

from dataclasses import dataclass

from games.mcr.judge.tiles import (
    KNOWN_TILES,
    KONGS,
    SETS,
    WIND_TILES,
    Group,
    Tile,
    tile_name,
    write_tiles,
)
from games.messages import Breach
from games.messages import gettext_noop as _

WAITING_SIZE = 13
WINNING_SIZE = 14
MAX_FLOWERS = 8


@dataclass(frozen=True, slots=True)
class Hand:
    concealed: tuple[Tile, ...]  # Without the winning tile and without declared kongs.
    win: Tile | None = None
    melds: tuple[Group, ...] = ()
    concealed_kongs: tuple[Group, ...] = ()
    self_drawn: bool = False
    seat: str = "E"
    prevalent: str = "E"
    flowers: int = 0
    last_of_kind: bool = False  # The winning tile's three fellows lie face up.
    last_of_wall: bool = False  # The wall's last tile, or the discard after it.
    kong: bool = False  # A kong's replacement tile if self-drawn, else a robbed kong.

    @property
    def size(self) -> int:
        """The tile count as a referee takes it: a kong counts as three."""
        declared = len(self.melds) + len(self.concealed_kongs)
        return len(self.concealed) + 3 * declared + (self.win is not None)

    @property
    def tiles(self) -> list[Tile]:
        """Every tile, sorted."""
        tiles = list(self.concealed)
        for group in self.melds + self.concealed_kongs:
            tiles += group
        if self.win is not None:
            tiles.append(self.win)
        tiles.sort()
        return tiles


def check(hand: Hand) -> None:
    """Raise a Breach that names the first thing about this hand that cannot be."""
    _check_tiles(hand)
    if hand.seat not in WIND_TILES or hand.prevalent not in WIND_TILES:
        raise Breach("bad-wind", _("The seat wind and the prevalent wind are E, S, W or N."))
    if not 0 <= hand.flowers <= MAX_FLOWERS:
        raise Breach("bad-flowers", _("A player has from 0 to 8 flowers."))
    if hand.win is not None and (hand.kong or hand.last_of_kind):
        _check_winning_tile(hand, hand.win)


def _check_tiles(hand: Hand) -> None:
    tiles = hand.tiles
    if not KNOWN_TILES.issuperset(tiles):
        unknown = min(set(tiles) - KNOWN_TILES)
        raise Breach("no-such-tile", _("No tile has the number %(number)s."), number=unknown)
    for meld in hand.melds:
        if meld not in SETS:
            raise Breach(
                "false-set",
                _("The melded set %(tiles)s is no chow, pung or kong."),
                tiles=write_tiles(meld),
            )
    for kong in hand.concealed_kongs:
        if kong not in KONGS:
            raise Breach(
                "false-set",
                _("The concealed kong %(tiles)s is not four like tiles."),
                tiles=write_tiles(kong),
            )
    for tile, fifth in zip(tiles, tiles[4:], strict=False):
        if tile == fifth:
            raise Breach(
                "five-of-a-tile",
                _("The hand holds the %(tile)s (%(code)s) %(count)s times, but only four exist."),
                tile=tile_name(tile),
                code=write_tiles([tile]),
                count=tiles.count(tile),
            )


def _check_winning_tile(hand: Hand, win: Tile) -> None:
    named = {"tile": tile_name(win), "code": write_tiles([win])}
    robbed = hand.kong and not hand.self_drawn
    if robbed and hand.tiles.count(win) > 1:
        raise Breach(
            "robbed-tile-held",
            _(
                "Robbing the kong needs the other three tiles in another player's pung, "
                "but this hand holds the %(tile)s (%(code)s) too."
            ),
            **named,
        )
    if robbed and hand.last_of_wall:
        raise Breach(
            "robbed-last-discard",
            _("The winning tile cannot be both the last discard and a tile robbed from a kong."),
        )
    if hand.kong and hand.self_drawn and KONGS.isdisjoint(hand.melds + hand.concealed_kongs):
        raise Breach(
            "replacement-without-kong",
            _("A replacement tile needs a kong, and this hand has declared none."),
        )
    if hand.last_of_kind and win in hand.concealed:
        raise Breach(
            "last-tile-held",
            _(
                "Last Tile needs the other three face up, "
                "but the %(tile)s (%(code)s) is also among the concealed tiles."
            ),
            **named,
        )
