"""The pairing methods of Sixty-Six."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.messages import Breach
from games.sixtysix.ranking import KNOCKOUT
from organising.seating import groups
from organising.seating.methods import Seater, SeatingMethods, SeatingRequest
from scoring.read_model import Record, SessionRecord
from seating.duels import groups as duel_groups
from seating.duels.knockout import seeds_from_groups
from seating.duels.pairing import Pairing
from seating.duels.remaining import remaining, shortfall
from seating.duels.round_robin import round_robin
from seating.duels.swiss import swiss
from seating.field import Seating
from seating.groups import side_by_side
from seating.swaps import heed_pins
from tournament.errors import Refused
from tournament.ids import local_id_of
from windround.plugins.sixtysix.knockout import bracket_of, length, owners, seeds_of, stages_of


def _pairings(seatings: Sequence[Seating]) -> list[Pairing]:
    return [
        Pairing(tuple((a, b) for a, b in s.tables.values() if a and b), s.byes) for s in seatings
    ]


def _seating(pairing: Pairing) -> Seating:
    return Seating(dict(enumerate(pairing.tables, 1)), pairing.byes)


def _check_no_stage_is_due(order: SeatingRequest) -> None:
    """Any other format would pair everybody in the middle of a knockout."""
    record, session = order.state.record, order.sessions[0]
    stages = [s for s in stages_of(record) if s.number < session.number]
    due = False
    if stages and not session.tables:
        with suppress(Refused, Breach):  # its tables form no bracket
            due = len(bracket_of(record, seeds_of(record, stages[0]), []).stages) > len(stages)
    if due:
        message = _("The knockout has not reached its final. Seat session %(session)s as Knockout.")
        raise Refused("knockout-under-way", message % {"session": session.number})


def by_matches_won(order: SeatingRequest) -> list[Seating]:
    from seating.strength import spread_seeds

    _check_no_stage_is_due(order)
    [session], record = order.sessions, order.state.record
    ranking = [entrant.id for entrant in order.ranked_field.entrants]
    rows = record.rows(after=session.number - 1)
    if order.state.by_strength(session):
        ranking = spread_seeds(ranking, 2)
    elif not any(row.played for row in rows):
        Random(order.seed).shuffle(ranking)
    won = {row.player.id: row.table_points for row in rows}
    later = [s for s in record.sessions if s.number > session.number and s.method == session.method]
    pairing = swiss(ranking, won, _pairings(order.others), sessions_after=len(later))
    return [heed_pins(order.field, _seating(pairing))]


def everybody_meets(order: SeatingRequest) -> list[Seating]:
    _check_no_stage_is_due(order)
    state, slug = order.state, order.sessions[0].method
    asked = {session.number for session in order.sessions}
    every = [s for s in state.record.sessions if s.number in asked or s.method == slug]
    seated = {s.number: state.planned(s) for s in every if s.tables and s.number not in asked}
    players = [entrant.id for entrant in order.field.entrants]
    circle = zip(every, round_robin(players, len(every)), strict=True)
    plan = {session.number: _seating(pairing) for session, pairing in circle}
    if order.repairing or any({*plan[n].pairs()} != {*s.pairs()} for n, s in seated.items()):
        rest = [session for session in every if session.number not in seated]
        plan = _rest_of_the_round_robin(order, list(seated.values()), rest)
    return [heed_pins(order.field, plan[session.number]) for session in order.sessions]


def _rest_of_the_round_robin(
    order: SeatingRequest, seated: Sequence[Seating], rest: Sequence[SessionRecord]
) -> dict[int, Seating]:
    players, earlier = [player.id for player in order.state.record.active], _pairings(seated)
    standing = _pairings([order.state.planned(s) for s in rest if order.repairing])
    pairings = remaining(players, earlier, len(rest), standing)
    pairs, sessions = shortfall(players, [*earlier, *pairings])
    if pairs:
        message = ngettext(
            "The round robin needs at least %(sessions)s more session. Pairs who would not meet: "
            "%(pairs)s.",
            "The round robin needs at least %(sessions)s more sessions. Pairs who would not meet: "
            "%(pairs)s.",
            sessions,
        )
        order.warnings.append(message % {"sessions": sessions, "pairs": pairs})
    # A substitute is owed no matches, and plays somebody who would have had a bye.
    for substitute in order.field.by_id.keys() - players:
        pairings = [Pairing((*p.tables, (p.byes[0], substitute)), p.byes[1:]) for p in pairings]
    return {s.number: _seating(pairing) for s, pairing in zip(rest, pairings, strict=True)}


def in_groups(order: SeatingRequest) -> list[Seating]:
    _check_no_stage_is_due(order)
    record, drawn = order.state.record, groups.drawn(order)
    asked = {session.number for session in order.sessions}
    every = [s for s in record.sessions if s.number in asked or s.groups]
    seated = [s for s in every if s.tables and s.number not in asked]
    rest = [s for s in every if s.number in asked or not s.tables]
    standing = _owned([*takewhile(lambda s: s.tables, rest)]) if order.repairing else []
    plan = duel_groups.round_robins(drawn, _owned(seated), len(rest), standing)
    by_number = dict(zip((session.number for session in rest), plan, strict=True))
    return groups.finish(order, [side_by_side(map(_seating, by_number[n])) for n in sorted(asked)])


def _owned(sessions: Sequence[SessionRecord]) -> list[Pairing]:
    return [Pairing(tuple(map(owners, s.tables)), s.byes) for s in sessions]


def round_robin_length(record: Record, sessions: Sequence[SessionRecord]) -> int:
    """Of the whole field or of its groups, counting who has yet to meet whom."""
    seated, players = [s for s in sessions if s.tables], [player.id for player in record.active]
    fields = [players]
    if count := sessions[0].groups:
        drawn = record.groups_in(seated) or [players[start::count] for start in range(count)]
        fields = [[player for player in group if player in players] for group in drawn]
    return duel_groups.length(fields, _owned(seated))


def knockout(order: SeatingRequest) -> list[Seating]:
    [session], record = order.sessions, order.state.record
    stages = [s for s in stages_of(record) if s.number < session.number]
    if stages:
        seeds = seeds_of(record, stages[0])
    else:
        seeds = order.state.ranking(session)[: session.finalists]
        if order.state.groups and len(seeds) > 1:
            seeds = seeds_from_groups(seeds, order.state.groups)
        order.draws[session.number] = {"seeds": [local_id_of(player) for player in seeds]}
    bracket = bracket_of(record, seeds, stages, session.third_place)
    pairing = bracket.pairing(len(stages), _pairings(order.others))
    if not pairing.tables:
        message = _("Every tie of this stage is a walkover: nothing is to play.")
        advice = _("Clear the seating of this session.") if session.tables else ""
        raise Refused("no-match", f"{message} {advice}".strip())
    return [_seating(pairing)]


METHODS: dict[str, Seater] = {
    "swiss": by_matches_won,
    "round-robin": everybody_meets,
    "groups": in_groups,
    KNOCKOUT: knockout,
}
SEATING = SeatingMethods(
    METHODS, {"round-robin": round_robin_length, "groups": round_robin_length, KNOCKOUT: length}
)
