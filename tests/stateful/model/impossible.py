"""What can never be true of a tournament, whichever writes led there."""

from tests.stateful.model.arithmetic import read_out
from tests.stateful.model.facts import MCR
from tests.stateful.model.sheet import dead_wins, results
from tests.stateful.model.standings import standings


def impossible(tournament, before):
    """The first such thing that is true, or None."""
    return next(_all(tournament), None) or next(_dead_hands(tournament, before), None)


def _dead_hands(tournament, before):
    """A new rulebook may make an old win dead. That is a query, as nobody could be asked."""
    if tournament.rules == before.rules:
        known = {win for table in before.tables for win in dead_wins(before, table)}
        for table in tournament.tables:
            for win, let_stand in dead_wins(tournament, table).items():
                if not let_stand and win not in known:
                    yield "a dead hand is paid"


def _all(tournament):
    sessions = tournament.sessions
    if sorted(sessions) != list(range(1, len(sessions) + 1)):
        yield "a gap in the sessions"
    if sum(session.state == "running" for session in sessions.values()) > 1:
        yield "two sessions run"
    if any(p.session not in (None, *sessions) for p in tournament.penalties.values()):
        yield "a penalty in a session that is gone"
    for session in sessions.values():
        yield from _of_session(tournament, session)
    if tournament.final is not None and tournament.final != standings(tournament):
        yield "final standings that differ from the results"


def _of_session(tournament, session):
    if session.state != "draft" and not session.tables:
        yield "published with no tables"
    if session.state == "draft" and session.started:
        yield "a draft that has started"
    if session.byes & {sitter.player for sitter in session.sitters if not sitter.substitute}:
        yield "both a seat and a bye"
    seats = [
        (t.number, key[0], s.player)
        for t in session.tables.values()
        for key, s in t.sitters.items()
    ]
    taken = [player for *_, player in set(seats) if player]
    if len(taken) != len(set(taken)):
        yield "a player in two seats"
    for table in session.tables.values():
        if any((seat, 1) not in table.sitters for seat in tournament.seats):
            yield "a table that lacks a seat"
        else:
            yield from _of_table(tournament, table)


def _of_table(tournament, table):
    if [hand.number for hand in table.sheet] != list(range(1, len(table.hands) + 1)):
        yield "a gap in the hands"
        return
    for first in {first for _, first in table.sitters}:
        if table.players_in(first).count(None) > (tournament.game == MCR):
            yield "too many empty chairs"
    for number, result in enumerate(results(tournament, table), 1):
        if any(table.player_at(s, number) is None for s in tournament.seats_named(result).values()):
            yield "a result names an empty chair"
    if table.confirmed:
        now = read_out(tournament, table)
        if not now.finished:
            yield "a confirmed table is unfinished"
        if now != table.confirmed:
            yield "a confirmed table has other figures"
