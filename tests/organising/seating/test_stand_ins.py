from organising.seating.repairs import repair_plan
from organising.seating.state import State
from organising.services.entrants import withdraw
from organising.services.seats import hand_over
from tests import factories as f
from tournament.rights import CONSOLE


def test_a_repair_says_when_it_takes_a_stand_in_away(db):
    event = f.make_tournament(players=9, seated=0)
    f.seat(event, 1, [[1, 2, 3, 4], [5, 6, 7, 8]])
    hand_over(f.table(event), f.EAST, f.player(event, 9), from_hand=1, by=CONSOLE)
    withdraw(f.player(event, 8), by=CONSOLE)
    assert repair_plan(State.of(event), mend=False).warnings == [
        "Session 1: Player 9 no longer stands in for Player 1, who is seated again."
    ]
