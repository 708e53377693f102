"""Changing the groups by hand, and removing their draw."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.groups import group_name
from organising import backups
from organising.seating import services
from organising.seating.planning import Plan
from organising.seating.redrawing import redraw
from organising.seating.state import State
from organising.services.seats import seat_session
from tournament import history
from tournament.errors import Refused
from tournament.ids import local_id_of
from tournament.models import Entry, Player, Tournament
from tournament.rights import Actor, Right

MOVED = (
    gettext_noop("Changed the groups, and the seating of session %(session)s."),
    gettext_noop("Changed the groups, and the seating of sessions %(session)s."),
)


def move(player: Player, name: str, exchange: Player | None = None, *, by: Actor) -> Entry | None:
    """Put a player in the group of this name, and `exchange` from there in their place."""
    state = State.of(player.tournament)
    groups = _moved(state, player, name, exchange)
    if groups == state.groups:
        return None
    draw = {"groups": [[local_id_of(member) for member in group] for group in groups]}
    sessions = [replace(session, draw=draw) for session in state.open_sessions if session.groups]
    others = state.others({session.number for session in sessions})
    plan = Plan(state, sessions=redraw(state, sessions, others, repairing=True))
    return services.carry_out(player.tournament, plan, by=by, text=MOVED)


def _moved(state: State, player: Player, name: str, exchange: Player | None) -> list[list[int]]:
    record, groups = state.record, [list(group) for group in state.groups]
    names = [group_name(index) for index in range(len(groups))]
    if not any(session.groups for session in state.open_sessions):
        raise Refused("no-groups", _("No session of the groups is seated and still to be played."))
    if name not in names:
        raise Refused("no-group", _("There is no group “%(name)s”.") % {"name": name}, "group")
    begun = record.groups_in(session for session in record.sessions if session.started)
    for field, who in (("player", player), ("exchange", exchange)):
        if who and not any(who.pk in group for group in groups):
            raise Refused("no-group", _("%(name)s is in no group.") % {"name": who}, field)
        if who and any(who.pk in group for group in begun):
            message = _("The group of %(name)s has begun to play, so they stay in it.")
            raise Refused("started", message % {"name": who}, field)
    source, target = next(g for g in groups if player.pk in g), groups[names.index(name)]
    if source is target:
        return groups
    if exchange is None:
        source.remove(player.pk)
        target.append(player.pk)
    elif exchange.pk in target:
        source[source.index(player.pk)], target[target.index(exchange.pk)] = exchange.pk, player.pk
    else:
        message = _("%(name)s is not in group %(group)s.") % {"name": exchange, "group": name}
        raise Refused("other-group", message, "exchange")
    if exchange is None and len(state.active_ids.intersection(source)) < state.size:
        message = _("Their group would be too small for a table. Name a player in exchange.")
        raise Refused("small-group", message, "exchange")
    return groups


def remove_draw(tournament: Tournament, *, by: Actor) -> Entry | None:
    """Take away the seating of every group session. Refused once one has started."""
    backups.automatic(tournament, "reseat")
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        for row in tournament.session_set.filter(groups__gt=0):
            seat_session(row, [], by=by, publish=False)
            row.draw = {}
            row.save()
        change.say("seat-session", gettext_noop("Removed the draw of the groups."))
    return change.entry
