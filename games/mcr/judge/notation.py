"""Hands as text, `[123m] (5555z) 456p789s1z +1z`, and as JSON objects."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from games.mcr.judge.hand import WAITING_SIZE, Hand
from games.mcr.judge.tiles import Group, Tile, read_tiles, tidy, write_tiles
from games.messages import Breach
from games.messages import gettext_noop as _

FLAGS = ("self_drawn", "last_of_kind", "last_of_wall", "kong")

_MELD = re.compile(r"\[([^][()+]*)\]")
_CONCEALED_KONG = re.compile(r"\(([^][()+]*)\)")

# For each key of a JSON hand: its type, and how to say that.
_TEXT = (str, _("“%(key)s” must be text."))
_SETS = (list, _("“%(key)s” must be a list of texts, one for each set."))
_KEYS: dict[str, tuple[type, str]] = {
    **dict.fromkeys(("hand", "win", "seat", "prevalent"), _TEXT),
    **dict.fromkeys(("melds", "concealed_kongs"), _SETS),
    **dict.fromkeys(FLAGS, (bool, _("“%(key)s” must be true or false."))),
    "flowers": (int, _("“%(key)s” must be a whole number.")),
}


def read_set(text: str) -> Group:
    return tuple(sorted(read_tiles(text)))


def read_win(text: str) -> Tile:
    tiles = read_tiles(text)
    if len(tiles) != 1:
        raise Breach("bad-notation", _("The winning tile is exactly one tile, such as 5p."))
    return tiles[0]


def read_hand(text: str, **circumstances: Any) -> Hand:
    """Melds go in [ ], concealed kongs in ( ), and the winning tile after a +.

    Without a +, the last concealed tile of more than thirteen is the winning one.
    """
    text = tidy(text)
    loose = _CONCEALED_KONG.sub(" ", _MELD.sub(" ", text))
    if re.search(r"[][()]", loose):
        raise Breach(
            "bad-notation",
            _("A bracket has no partner. Write a meld as [123m], a concealed kong as (5555z)."),
        )
    held, plus, won = loose.partition("+")
    hand = Hand(
        concealed=read_tiles(held),
        win=read_win(won) if plus else None,
        melds=tuple(map(read_set, _MELD.findall(text))),
        concealed_kongs=tuple(map(read_set, _CONCEALED_KONG.findall(text))),
        **circumstances,
    )
    if hand.win is None and hand.concealed and hand.size > WAITING_SIZE:
        hand = replace(hand, concealed=hand.concealed[:-1], win=hand.concealed[-1])
    return replace(hand, concealed=tuple(sorted(hand.concealed)))


def write_hand(hand: Hand) -> str:
    """The tiles as `read_hand` takes them."""
    parts = [f"[{write_tiles(meld)}]" for meld in hand.melds]
    parts += [f"({write_tiles(kong)})" for kong in hand.concealed_kongs]
    parts.append(write_tiles(sorted(hand.concealed)))
    if hand.win is not None:
        parts.append("+" + write_tiles([hand.win]))
    return " ".join(filter(None, parts))


def hand_from_json(data: object) -> Hand:
    """A hand from one object of `windround hand --jsonl`. Unknown keys are passed over."""
    if not isinstance(data, Mapping) or data.get("hand") is None or data.get("win") is None:
        raise Breach("bad-json", _("A hand is a JSON object with at least “hand” and “win”."))
    given = {key: data[key] for key in _KEYS if data.get(key) is not None}
    for key, value in given.items():
        kind, complaint = _KEYS[key]
        items = value if isinstance(value, list) else []
        if type(value) is not kind or not all(isinstance(item, str) for item in items):
            raise Breach("bad-json", complaint, key=key)
    return Hand(
        concealed=read_set(given.pop("hand")),
        win=read_win(given.pop("win")),
        melds=tuple(map(read_set, given.pop("melds", ()))),
        concealed_kongs=tuple(map(read_set, given.pop("concealed_kongs", ()))),
        seat=given.pop("seat", "E").strip().upper(),
        prevalent=given.pop("prevalent", "E").strip().upper(),
        **given,
    )
