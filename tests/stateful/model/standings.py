"""The standings, added up afresh from every table."""

from collections import Counter, defaultdict

from tests.stateful.model.arithmetic import figures
from tests.stateful.model.facts import MCR
from tests.stateful.model.rulings import costs, disqualified


def standings(tournament):
    """(rank, number, table points, points) for each ranked player."""
    ranked = [n for n, p in tournament.players.items() if p.status != "substitute" and not p.struck]
    table_points, points, matches, met = Counter(), Counter(), Counter(), defaultdict(list)
    counted = set()
    for number, session in tournament.sessions.items():
        tables = [(table, figures(tournament, table)) for table in session.tables.values()]
        done = [pair for pair in tables if pair[1].finished and session.state != "draft"]
        for table, result in done:
            own = {sitter.player for sitter in table.sitters.values() if not sitter.substitute}
            for player, (won, scored) in result.earned.items():
                matches[player] += won
                if player in own:
                    table_points[player] += won
                    points[player] += scored
                    counted.add((number, player))
                    seat = table.seat_of(player)
                    met[player] += [p for p in table.players if table.seat_of(p) != seat]
        for player in session.byes & set(ranked) if done else ():
            table_points[player] += tournament.rules.get("bye", 1)
            matches[player] += 1

    for cost in costs(tournament):
        penalty = cost.penalty
        if (penalty.session, penalty.player) in counted:
            table_points[penalty.player] -= penalty.table_points or 0
        elif _counts_without_a_table(tournament, penalty):
            table_points[penalty.player] -= penalty.table_points or 0
            points[penalty.player] -= cost.deducted

    keys, last = {}, disqualified(tournament)
    for player in ranked:
        opponents = 0 if tournament.game == MCR else sum(matches[p] for p in met[player])
        keys[player] = () if player in last else (table_points[player], points[player], opponents)
    rows = (
        (
            1 + sum(key > keys[player] for key in keys.values()),
            player,
            0 if player in last else table_points[player],
            points[player],
        )
        for player in ranked
    )
    return tuple(sorted(rows))


def _counts_without_a_table(tournament, penalty):
    """At a table a penalty waits for the result, and nobody is late for a session they sit out."""
    if penalty.session is None:
        return True
    seated = tournament.table_of(penalty) and tournament.sessions[penalty.session].state != "draft"
    return not seated and penalty.offence != "late-arrival"
