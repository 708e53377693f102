"""Ready schedules for tables of four in which no two players meet twice.

A design is an array of places, by session, table and seat. Imports nothing else of ours.
"""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from seating.designs import algebra, constructions, starters
from seating.designs.algebra import Ints

STORE = Path(__file__).with_name("stored.json")
MAX_PLACES = 800


@cache
def _stored() -> dict[str, Any]:
    found: dict[str, Any] = json.loads(STORE.read_text(encoding="utf-8"))
    return found


@lru_cache(maxsize=8)
def designs(players: int) -> tuple[Ints, ...]:
    """Every design that we can build for this many players, the longest first."""
    if players % 4 or not 0 < players <= MAX_PLACES:
        return ()
    found = [_starter(players), constructions.rotational(players), _transversal(players // 4)]
    return tuple(sorted((d for d in found if d is not None), key=len, reverse=True))


def _starter(players: int) -> Ints | None:
    if players == 4:
        return np.arange(4).reshape(1, 1, 4)
    bases = _stored()["starters"].get(str(players))
    return starters.develop(players, bases) if bases else None


def _transversal(tables: int) -> Ints | None:
    """Each table has one player from each quarter of the field."""
    design: Ints | None
    if matrix := _stored()["matrices"].get(str(tables)):
        design = constructions.develop(algebra.addition(matrix["cycles"]), matrix["columns"])
    else:
        design = constructions.field_product(tables)
    if design is None:
        design = constructions.wilson(tables)
    if design is None or not (inner := designs(tables)):
        return design
    # Nobody has met their own quarter yet, so each quarter plays a design of its own.
    within = np.concatenate([inner[0] + quarter * tables for quarter in range(4)], axis=1)
    return np.concatenate([design, within])
