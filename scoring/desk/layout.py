"""What the sheet's template draws."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from games.void_wins import still_void
from scoring.desk import cells
from scoring.desk.cells import TOTALS
from scoring.desk.desk_tables import DeskTable
from scoring.desk.parsing import ParsedSheet
from tournament.formatting import say

# Django refuses a form of over 1,000 fields.
MOST_SPARE = 30


def lines(reading: ParsedSheet) -> list[dict[str, Any]]:
    place, paper, rows = reading.place, reading.paper, reading.rows
    game, columns, paid = place.record.game, paper.columns(), reading.outcome.payments
    hands = {hand.number: hand for hand in place.table.hands}
    filled = max([*rows, *hands], default=0)
    count = max(min(paper.lines(place.record.rules, filled), place.most_results), filled)
    # Out of sight until they are reached: room for a whole sheet below the entered lines.
    spare = min(len(hands), 2 * place.most_results - 1 - count, MOST_SPARE) * (len(hands) < count)
    drawn = []
    for number in range(1, count + spare + 1):
        error = reading.errors.get(number)
        wrong = error and (error.field or columns[0].name)
        typed = zip(columns, rows.get(number, [""] * len(columns)), strict=True)
        on_sheet = number <= min(count, place.most_results)
        out = game.sitting_out(place.table.play, number) if on_sheet else ()
        drawn.append(
            {
                "number": number,
                "heading": paper.heading_at(place.table.play, number) if on_sheet else "",
                "out": out,
                "resting": [place.names(number)[seat] for seat in out],
                "spare": number > count,
                "hand": hands.get(reading.origins.get(number, 0)),
                "error": error,
                "cells": [
                    {"column": column, "value": value, "wrong": column.name == wrong}
                    for column, value in typed
                ],
                "paid": paid[number - 1] if number <= len(paid) else [None] * len(place.seats),
            }
        )
    return drawn


def sum_cells(reading: ParsedSheet) -> list[dict[str, Any]]:
    place, error = reading.place, reading.errors.get(TOTALS)
    names = cells.names_of(place, TOTALS)
    values = reading.rows.get(TOTALS, [""] * len(names))
    sitters = [*(seat[0] for seat in place.sitters), *cells.takers(place)]
    return [
        {
            "name": name,
            "value": value,
            "sitter": sitter,
            "seat": place.seats[sitter.stint.seat],
            "share": sitter.stint.from_hand > 1,
            "wrong": error and error.field == name,
        }
        for name, value, sitter in zip(names, values, sitters, strict=True)
    ]


def script_data(reading: ParsedSheet, drawn: int) -> Mapping[str, Any]:
    """For static/js/desk: by line, who plays it, and the words for the other cells."""
    place = reading.place
    # Lines may move, and hand-overs with them, so the server says who was not in their seat.
    players = {one.player.number: str(one) for seat in place.sitters for one in seat if one.player}
    return {
        "players": dict.fromkeys(range(1, drawn + 1), players),
        "words": {column.name: column.words for column in reading.paper.columns()},
        "stranger": _("Not at this table"),
    }


def comparison(place: DeskTable) -> list[dict[str, Any]]:
    """Signed totals against the results, by seat."""
    signed, gap = place.table.play.signed, place.table.outcome.difference
    if signed is None or gap is None:
        return []
    return [
        {"name": name, "signed": points, "results": points - off, "off": off}
        for name, points, off in zip(place.names(), signed.points, gap, strict=True)
    ]


def void_wins(place: DeskTable) -> list[tuple[int, str]]:
    """By line, the wins that are entered and that a ruling keeps from counting."""
    game, play = place.record.game, place.table.play
    return [
        (hand.number, say(game.describe(win, place.names(hand.number))))
        for hand in place.table.entered
        for win in still_void(game, play, hand.number, [*hand.void_wins, hand.content])
    ]
