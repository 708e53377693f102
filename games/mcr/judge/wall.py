"""Where the wall is broken, for two throws of two dice."""

from typing import NamedTuple

from games.messages import Breach
from games.messages import gettext_noop as _

SIDES = "ESWN"  # In order of play, which is anticlockwise.
STACKS = 18
THROWS = range(2, 13)


class Stack(NamedTuple):
    side: str
    number: int  # From the right end, as the player on that side sees it.


class Break(NamedTuple):
    thrower: str  # Who throws second, and whose wall the count starts on.
    counted: int  # Stacks passed over: the sum of both throws.
    start: Stack  # The first stack dealt.
    last: Stack  # The wall's far end, where replacement tiles come from.


def break_wall(first: int, second: int) -> Break:
    if first not in THROWS or second not in THROWS:
        raise Breach("bad-throw", _("A throw of two dice is from 2 to 12."))
    thrower = SIDES[(first - 1) % len(SIDES)]
    count = first + second
    return Break(thrower, count, stack_at(thrower, count + 1), stack_at(thrower, count))


def stack_at(side: str, place: int) -> Stack:
    """Count stacks from the right end of a side, going on into the wall on that player's left."""
    sides_on, number = divmod(place - 1, STACKS)
    return Stack(SIDES[(SIDES.index(side) - sides_on) % len(SIDES)], number + 1)
