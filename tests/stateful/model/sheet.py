"""What stands on a table's sheet, once void wins are taken into account."""

from tests.stateful.model.facts import DRAWS
from tests.stateful.model.rulings import dead_rulings


def voiding(tournament, table, key, result):
    """The penalties that void this result of the hand `key`."""
    dead = dead_rulings(tournament, table, table.hands[key].number, result)
    return [penalty for penalty in dead if penalty.voids == key]


def results(tournament, table):
    """As they count. A void win is a draw, unless play goes on in that hand."""
    lines = []
    for key, hand in sorted(table.hands.items(), key=lambda line: line[1].number):
        void = voiding(tournament, table, key, hand.result)
        if not (void and void[0].frees and hand.number == len(table.hands)):
            lines.append(DRAWS[tournament.game] if void else hand.result)
    return lines


def dead_wins(tournament, table):
    """For each win that is paid in a dead hand, by penalty and hand: whether it was let stand."""
    return {
        (key, table.hand_id(number)): penalty.lets_stand == table.hand_id(number)
        for number, result in enumerate(results(tournament, table), 1)
        for penalty in dead_rulings(tournament, table, number, result)
        for key, one in tournament.penalties.items()
        if one is penalty
    }
