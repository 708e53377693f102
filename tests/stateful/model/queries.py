"""What is doubtful at a table, and so holds up confirming it and making the tournament final."""

from tests.stateful.model.arithmetic import hand_sums


def queries(tournament, table):
    found, totals = set(), table.totals
    if totals and sum(totals.points) and not totals.accepted:
        found.add("the totals do not balance")
    if totals and table.hands and not totals.stands:
        if totals.points != hand_sums(tournament, table):
            found.add("the totals differ from the hands")
    return found
