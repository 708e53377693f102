"""Which line of a sheet a phone's entry means, by identity, since numbers move.

An entry names the hand that it changes as `hand`, or the one before it as `follows`. One from
release 0.1.0 names neither, and goes by its number.
"""

from collections.abc import Mapping
from typing import Any

from scoring.read_model import HandRecord, TableRecord
from tournament.ids import local_id_of

START = "start"  # what the first hand follows


def identity(hand: HandRecord | None) -> str:
    return str(local_id_of(hand.id)) if hand else START


def position(table: TableRecord, name: str) -> int | None:
    """The number that this hand has now: 0 for the start, and None once it is gone."""
    if name == START:
        return 0
    return next((hand.number for hand in table.entered if identity(hand) == name), None)


def line_of(table: TableRecord, entry: Mapping[str, Any], number: int) -> int | None:
    """`number` is what the phone called the line. None if the hand that it names is gone."""
    if entry.get("hand"):
        return position(table, entry["hand"])
    if entry.get("follows"):
        before = position(table, entry["follows"])
        # A hand that was voided and is in play again is followed by nothing yet.
        return None if before is None or before > len(table.hands) else before + 1
    return number


def last_renumbered(table: TableRecord, number: int) -> HandRecord | None:
    """If line `number` was last written by putting a hand in, the last hand that this moved."""
    there = table.hand(number)
    moved = [hand for hand in table.hands if there and hand.revision == there.revision]
    # The hand that was put in is newer than those after it.
    return moved[-1] if moved and moved[0].id > moved[-1].id else None
