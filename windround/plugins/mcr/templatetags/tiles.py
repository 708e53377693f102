"""MCR tiles in templates. docs/reference/judge.md describes the tags."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext

from games.mcr.judge.fans import TABLE
from games.mcr.judge.notation import read_hand
from games.mcr.judge.shapes import Groups
from games.messages import Breach
from windround.plugins.mcr.judge import drawing

register = template.Library()


@register.simple_tag
def hand_tiles(content: Mapping[str, Any] | None) -> str:
    """A recorded hand's tiles and fans, complete in itself. Nothing for a hand that has neither."""
    if not content:
        return ""
    text, fans = content.get("tiles") or "", content.get("fans") or {}
    try:
        tiles = drawing.draw_hand(read_hand(text), from_sprite=False) if text else ""
    except Breach:
        tiles = text  # Written by another program, in a notation of its own.
    names = ", ".join(
        gettext(fan.name) + (f" × {fans[fan.slug]}" if fans[fan.slug] > 1 else "")
        for fan in TABLE
        if fan.slug in fans
    )
    if not tiles and not names:
        return ""
    return format_html(
        '<span class="hand-tiles">{}<span class="small muted">{}</span></span>', tiles, names
    )


# The tags below draw from the sprite, which the page must hold once.
register.simple_tag(drawing.sprite, name="tile_sprite")
register.simple_tag(drawing.draw_tile, name="tile")
register.simple_tag(drawing.draw_hand, name="tiles_of")


@register.simple_tag
def named_tile(tile: int) -> str:
    return drawing.draw_group((tile,))


@register.simple_tag
def tile_groups(groups: Groups) -> str:
    return drawing.draw_groups((group, "") for group in groups) if groups else ""
