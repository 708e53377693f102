"""The wall from above, with East at the bottom, as places on a square 380 units wide."""

from typing import Any

from games.mcr.judge.wall import SIDES, STACKS, Break, stack_at
from windround.plugins.mcr.judge.forms import WINDS

CENTRE, PITCH, DEPTH = 190, 16, 24
HALF = STACKS * PITCH // 2


def _turned(side: str, right: int, out: int) -> tuple[int, int]:
    """A point so far to a player's right, and so far from the centre towards them."""
    for _ in range(SIDES.index(side)):
        right, out = out, -right
    return CENTRE + right, CENTRE + out


def stacks(broken: Break) -> list[dict[str, Any]]:
    drawn = []
    for place in range(1, len(SIDES) * STACKS + 1):
        side, number = stack_at(broken.thrower, place)
        right = HALF - (number - 1) * PITCH
        x1, y1 = _turned(side, right - 1, HALF + 2)
        x2, y2 = _turned(side, right - PITCH + 1, HALF + 2 + DEPTH)
        start = place == broken.counted + 1
        drawn.append(
            {
                "x": min(x1, x2),
                "y": min(y1, y2),
                "width": abs(x2 - x1),
                "height": abs(y2 - y1),
                "middle": ((x1 + x2) // 2, (y1 + y2) // 2),
                "kind": "start" if start else "counted" if place <= broken.counted else "rest",
                "count": place,
                "turn": -90 * SIDES.index(side),
            }
        )
    return drawn


def sides(broken: Break) -> list[dict[str, Any]]:
    reach = {"E": 122, "S": 104, "W": 122, "N": 104}
    return [
        {"name": name, "at": _turned(side, 0, reach[side]), "throws": side == broken.thrower}
        for side, name in WINDS
    ]
