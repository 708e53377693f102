"""How each rule about a session, or about the whole tournament, is tested."""

from collections import defaultdict
from collections.abc import Iterator

from games.integrity.facts import SessionFacts, TournamentFacts
from games.integrity.findings import Case
from games.table import Stint

Cases = Iterator[Case]


def _stints(session: SessionFacts) -> Iterator[Stint]:
    return (stint for stints in session.seats.values() for stint in stints if stint.player)


def seated_twice(session: SessionFacts) -> Cases:
    places: dict[int, set[tuple[int, int]]] = defaultdict(set)
    for table, stints in session.seats.items():
        for stint in stints:
            if stint.player:
                places[stint.player].add((table, stint.seat))
    return (Case(player) for player, own in places.items() if len(own) > 1)


def seat_and_bye(session: SessionFacts) -> Cases:
    # Someone with a bye may still help out as a substitute.
    playing = {stint.player for stint in _stints(session) if not stint.substitute}
    return (Case(player) for player in session.byes if player in playing)


def published_empty(session: SessionFacts) -> Cases:
    if session.state != "draft" and not session.seats:
        yield Case()


def clock_astray(session: SessionFacts) -> Cases:
    waits = session.state in ("draft", "published")
    if (waits and session.clock_started) or (session.paused and session.state != "running"):
        yield Case()


def penalty_without_seat(session: SessionFacts) -> Cases:
    if not session.started:
        return
    seated = {stint.player for stint in _stints(session)}
    for ruling in session.rulings:
        if (ruling.at_a_table or ruling.dead) and ruling.foul.player not in seated:
            yield Case(ruling.foul.player, ruling.foul.id)


def unranked_played(session: SessionFacts) -> Cases:
    if session.started and session.substitutes:
        own = {stint.player for stint in _stints(session) if not stint.substitute}
        yield from (Case(player) for player in session.substitutes if player in own)


def two_running(tournament: TournamentFacts) -> Cases:
    running = [number for number, state in tournament.states.items() if state == "running"]
    for later in running[1:]:
        yield Case(figures=(running[0], later), values={"one": running[0], "other": later})


def session_missing(tournament: TournamentFacts) -> Cases:
    if tournament.may_have_gaps:
        return
    for number in range(1, max(tournament.states, default=1) + 1):
        if number not in tournament.states:
            yield Case(figures=number, values={"number": number})


def final_otherwise(tournament: TournamentFacts) -> Cases:
    if tournament.final_standings_differ:
        yield Case()


def final_while_running(tournament: TournamentFacts) -> Cases:
    for number, state in tournament.states.items():
        if tournament.final and state == "running":
            yield Case(figures=number, values={"number": number})


def strays_wait(tournament: TournamentFacts) -> Cases:
    if tournament.strays:
        yield Case(values={"count": sum(tournament.strays.values())})
