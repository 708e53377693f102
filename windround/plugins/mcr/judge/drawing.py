"""Tiles, sets and hands as HTML."""

from collections.abc import Iterable

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.mcr.judge.hand import Hand
from games.mcr.judge.tiles import ALL_TILES, Group, Tile, tile_name, write_tiles
from tournament.formatting import say
from windround.plugins.mcr.judge.faces import face


def sprite() -> SafeString:
    """Every face once, for a page that draws many tiles."""
    symbols = ((write_tiles([tile]), mark_safe(face(tile))) for tile in ALL_TILES)
    return format_html(
        '<svg class="tile-sprite" aria-hidden="true">{}</svg>',
        format_html_join("", '<symbol id="tile-{}" viewBox="0 0 30 40">{}</symbol>', symbols),
    )


def draw_tile(tile: Tile, *, from_sprite: bool = True) -> SafeString:
    inside = f'<use href="#tile-{write_tiles([tile])}"/>' if from_sprite else face(tile)
    return mark_safe(f'<svg class="tile" viewBox="0 0 30 40" aria-hidden="true">{inside}</svg>')


def draw_group(group: Group, kind: str = "", *, from_sprite: bool = True) -> SafeString:
    names = ", ".join(say(tile_name(tile)) for tile in group)
    caption = {"melded": _("melded"), "kong": _("concealed kong"), "win": _("win")}.get(kind, "")
    return format_html(
        '<span class="tile-group {}" role="img" aria-label="{}"><span>{}</span>{}</span>',
        kind and f"tile-{kind}",
        f"{caption}: {names}" if caption else names,
        _join(draw_tile(tile, from_sprite=from_sprite) for tile in group),
        format_html("<small>{}</small>", caption) if caption else "",
    )


def draw_groups(parts: Iterable[tuple[Group, str]], *, from_sprite: bool = True) -> SafeString:
    drawn = (draw_group(group, kind, from_sprite=from_sprite) for group, kind in parts if group)
    return format_html('<span class="tiles">{}</span>', _join(drawn))


def declared(hand: Hand) -> list[tuple[Group, str]]:
    return [(meld, "melded") for meld in hand.melds] + [(k, "kong") for k in hand.concealed_kongs]


def draw_hand(hand: Hand, *, from_sprite: bool = True) -> SafeString:
    win = () if hand.win is None else (hand.win,)
    parts = [*declared(hand), (hand.concealed, ""), (win, "win")]
    return draw_groups(parts, from_sprite=from_sprite)


def _join(pieces: Iterable[SafeString]) -> SafeString:
    return mark_safe("".join(pieces))
