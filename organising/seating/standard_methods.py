"""The seating methods that any game may offer, whatever its number of seats."""

from dataclasses import replace
from random import Random

from django.utils.translation import gettext as _

from organising.seating import groups
from organising.seating.methods import Seater, SeatingRequest
from organising.seating.state import seating_of
from seating.budget import Budget
from seating.field import Seating
from seating.groups import semi_finals as semi_final_tables
from tournament.errors import Refused

# Up to this many players, sessions that are seated one by one can leave no room for the last.
TIGHT_FIELD = 80
STEPS_AHEAD = 3000


def fixed(order: SeatingRequest) -> list[Seating]:
    from seating.schedule import schedule

    if ahead := _part_of_the_whole(order):
        return ahead
    return schedule(
        order.field,
        len(order.sessions),
        others=order.others,
        standing=[order.state.planned(session) for session in order.sessions],
        seed=order.seed,
        budget=order.budget,
        strengths=order.state.to_even_out,
    )


def _part_of_the_whole(order: SeatingRequest) -> list[Seating] | None:
    """Where sessions are asked for one by one, each is cut from the same whole schedule."""
    from seating.schedule import schedule

    asked = {session.number for session in order.sessions}
    slug = order.sessions[0].method
    every = [s for s in order.state.record.sessions if s.number in asked or s.method == slug]
    fresh = not any(session.tables for session in order.sessions)
    if not fresh or len(every) == len(asked) or len(order.field.entrants) > TIGHT_FIELD:
        return None
    budget, strengths = Budget.steps(STEPS_AHEAD), order.state.to_even_out
    whole = schedule(order.field, len(every), seed=order.seed, budget=budget, strengths=strengths)
    parts = list(zip(every, whole, strict=True))
    if sum(seating_of(session) == part for session, part in parts) < len(order.others):
        return None
    return [part for session, part in parts if session.number in asked]


def draw(order: SeatingRequest) -> list[Seating]:
    from seating.schedule import random_session

    drawn: list[Seating] = []
    for session in order.sessions:
        seed = order.seed * 1000 + session.number
        drawn.append(random_session(order.field, others=[*order.others, *drawn], seed=seed))
    return drawn


def by_rank(order: SeatingRequest) -> list[Seating]:
    from seating import ranked

    return [ranked.by_rank(order.field_by_tables, others=order.others, seed=order.seed)]


def swiss(order: SeatingRequest) -> list[Seating]:
    from seating import ranked

    session, field = order.sessions[0], order.ranked_field
    seeded, rows = order.state.by_strength(session), order.state.record.rows
    if not (seeded or any(row.played for row in rows(after=session.number - 1))):
        entrants = Random(order.seed).sample(field.entrants, len(field.entrants))
        field = replace(field, entrants=tuple(entrants))
    return [
        ranked.swiss(
            field, others=order.others, seed=order.seed, budget=order.budget, seeded=seeded
        )
    ]


def semi_finals(order: SeatingRequest) -> list[Seating]:
    from seating import ranked

    state, session = order.state, order.sessions[0]
    field, count = order.field_by_tables, _finalists(order)
    planned = state.planned(session).tables if order.repairing else {}
    standing = [
        [player for player in planned.get(number, ()) if player]
        for number in range(1, state.final_tables(session) + 1)
        if planned
    ]
    qualified = [entrant.id for entrant in field.entrants[:count]]
    tables = semi_final_tables(qualified, field.size, state.groups, standing)
    seated = (field.by_id[player] for table in tables for player in table)
    field = replace(field, entrants=(*seated, *field.entrants[count:]))
    return [ranked.by_rank(field, others=order.others, seed=order.seed, finalists=count)]


def final(order: SeatingRequest) -> list[Seating]:
    from seating import ranked

    field, finalists = order.field_by_tables, _finalists(order)
    return [ranked.by_rank(field, others=order.others, seed=order.seed, finalists=finalists)]


def _finalists(order: SeatingRequest) -> int:
    finalists = order.sessions[0].finalists
    if finalists > (playing := len(order.state.record.active)):
        message = _("The final is for %(finalists)s players, but only %(players)s play.")
        values = {"finalists": finalists, "players": playing}
        raise Refused("finalists", message % values, "finalists")
    return finalists


METHODS: dict[str, Seater] = {
    "fixed": fixed,
    "random": draw,
    "rank": by_rank,
    "swiss": swiss,
    "groups": groups.scheduled,
    "semi-finals": semi_finals,
    "final": final,
}
