"""Tables as plain data. Players 1 to 4 sit East to North, under the club rulebook."""

import pytest

from games.fouls import Foul
from games.mcr.game import Mcr
from games.mcr.rulebook import CLUB
from games.messages import Breach
from games.table import Play, Stint

MCR = Mcr()
EAST, SOUTH, WEST, NORTH = range(4)
FOUR = tuple(Stint(seat, seat + 1) for seat in range(4))


def win(value, winner, discarder=None, **more):
    return {"value": value, "winner": winner, "discarder": discarder, **more}


DRAW = win(0, None)


def foul(offence, player, hand=None, *, id=7, session=1, **fields):
    return Foul(id, offence, player, session=session, hand=hand, **fields)


def play(*results, stints=FOUR, fouls=(), signed=None, ended=False):
    return Play(stints, results, signed, tuple(MCR.rule(fouls, CLUB)), ended)


def handed_over(seat, from_hand, to=9):
    return (*FOUR, Stint(seat, to, from_hand, for_player=seat + 1, substitute=True))


def breach(check, *args):
    """The code and the sentence with which `check` refuses."""
    with pytest.raises(Breach) as caught:
        check(*args)
    return caught.value.code, str(caught.value)
