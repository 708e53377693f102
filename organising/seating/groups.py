"""The group stage: who is in which group, and a schedule for each."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.groups import group_name
from organising.seating.methods import SeatingRequest
from organising.seating.state import Choice
from seating import groups
from seating.budget import Share
from seating.field import Field, Remainder, Seating
from seating.repair import repair
from seating.swaps import heed_pins
from tournament.errors import Refused
from tournament.formatting import some
from tournament.ids import local_id_of


def drawn(order: SeatingRequest) -> list[list[int]]:
    """The active players of each group. They are drawn once, and every session keeps a copy."""
    state, first, record = order.state, order.sessions[0], order.state.record
    asked = {session.number for session in order.sessions}
    others = [session for session in record.sessions if session.number not in asked]
    known = record.groups_in([*others, *([] if order.afresh else order.sessions)])
    players = [player.id for player in record.active]
    bonds = groups.bonds_of(state.field, {p.id: p.club.casefold() for p in record.active})
    if not known:
        sizes = groups.sizes(len(players), first.groups, state.size)
        found = groups.draw(
            state.ranking(first), sizes, bonds, seeded=first.seeded, seed=order.seed
        )
        if first.seeded and not all(s.finished for s in record.sessions[: first.number - 1]):
            order.warnings.append(_("The groups are seeded by standings that are not complete."))
    elif len(known) == first.groups:
        found = groups.joined(known, players, bonds, state.size)
    else:
        raise drawn_already(len(known))
    stored = [[local_id_of(player) for player in group] for group in found]
    order.draws.update({number: {"groups": stored} for number in asked})
    return found


def drawn_already(count: int) -> Refused:
    message = _("%(count)s groups are drawn already. Remove the draw on the page “Groups” first.")
    return Refused("groups-drawn", message % {"count": count}, "groups")


def finish(order: SeatingRequest, seatings: Sequence[Seating]) -> list[Seating]:
    """A session without a table is left unseated, and the next stage takes it over."""
    pairs = zip(order.sessions, seatings, strict=True)
    if idle := [session.number for session, seating in pairs if not seating.tables]:
        message = _("The groups do not need these sessions, so what follows moves up: %(numbers)s.")
        order.warnings.append(message % {"numbers": some(idle)})
    return [heed_pins(order.field, one) if one.tables else Seating({}) for one in seatings]


def scheduled(order: SeatingRequest) -> list[Seating]:
    """A fixed schedule in each group."""
    members = drawn(order)
    fields = [_made_up(order, field) for field in groups.fields_of(order.field, members)]
    if not any(field.tables for field in fields):
        raise Refused("too-few-players", _("No group has enough players left for a table."))
    plans = [
        _schedule(order, field, set(group), (index + 1) / len(fields))
        for index, (field, group) in enumerate(zip(fields, members, strict=True))
    ]
    short = [group_name(index) for index, field in enumerate(fields) if field.byes]
    if sum(field.byes for field in fields) > order.field.byes:
        message = _("These groups do not fill their tables, and have byes: %(groups)s.")
        order.warnings.append(message % {"groups": some(short)})
    chairs = [group_name(index) for index, field in enumerate(fields) if field.empty_chairs]
    if chairs and order.state.filling != Choice.EMPTY:
        message = _("These groups are one player short, and play with an empty chair: %(groups)s.")
        order.warnings.append(message % {"groups": some(chairs)})
    return finish(order, [groups.side_by_side(shares) for shares in zip(*plans, strict=True)])


def _made_up(order: SeatingRequest, group: Field) -> Field:
    """Unless byes were chosen, one empty chair is better than the rest of its table sitting out."""
    state = order.state
    may = state.record.game.allows_empty_chair and state.remainder != Choice.BYES
    one_short = group.byes == group.size - 1
    return replace(group, remainder=Remainder.EMPTY) if may and one_short else group


def _schedule(order: SeatingRequest, field: Field, group: set[int], until: float) -> list[Seating]:
    from seating.schedule import schedule

    if not field.tables:
        return [Seating({}, tuple(field.by_id))] * len(order.sessions)
    others = [groups.share_of(seating, group) for seating in order.others]
    if order.repairing:
        standing = [groups.share_of(order.state.planned(s), group) for s in order.sessions]
        if all(share.tables for share in standing):
            numbered = [groups.side_by_side([share]) for share in standing]
            return repair(field, numbered, others=others)
    others = [replace(share, tables=groups.side_by_side([share]).tables) for share in others]
    budget = Share(order.budget, until)
    count, strengths = len(order.sessions), order.state.to_even_out
    return schedule(
        field, count, others=others, seed=order.seed, budget=budget, strengths=strengths
    )
