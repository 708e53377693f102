"""Pinning a player to a table, and keeping two apart. Neither moves anybody by itself."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from organising.models import Wish
from organising.seating.state import State
from tournament import history
from tournament.errors import Refused
from tournament.models import Entry, Player
from tournament.rights import Actor, Right

HIGHEST_TABLE = 9999


def pin(player: Player, table: int, *, by: Actor) -> Entry | None:
    with history.change(player, by=by, needs=Right.MANAGE) as change:
        last = _last_table(State.of(change.tournament))
        if not 1 <= table <= last:
            message = _("There is no table %(table)s. These players fill tables 1 to %(last)s.")
            raise Refused("bad-table", message % {"table": table, "last": last}, "table")
        wish = Wish.objects.filter(player=player, other=None).first() or Wish(player=player)
        wish.table_number = table
        wish.save()
        text = gettext_noop("Pinned %(player)s to table %(table)s.")
        change.say("wish", text, player=player, table=table)
    return change.entry


def _last_table(state: State) -> int:
    """Until it is known what makes up a short field, its last table may yet be played."""
    seated = [table.number for session in state.open_sessions for table in session.tables]
    most = -(-len(state.record.active) // state.size)
    return max(1, *seated, state.field.tables if state.remainder or seated else most)


def keep_apart(one: Player, other: Player, *, by: Actor) -> Entry | None:
    with history.change(one, by=by, needs=Right.MANAGE) as change:
        if one == other or one.tournament_id != other.tournament_id:
            raise Refused("same-player", _("Choose two different players."), "other")
        first, second = sorted((one.pk, other.pk))
        if not Wish.objects.filter(player=first, other=second).exists():
            Wish(player_id=first, other_id=second).save()
        text = gettext_noop("%(one)s and %(other)s are to be kept apart.")
        change.say("wish", text, one=one, other=other)
    return change.entry


def drop(wish: Wish, *, by: Actor) -> Entry | None:
    with history.change(wish, by=by, needs=Right.MANAGE) as change:
        text = gettext_noop("Dropped a seating wish for %(player)s.")
        change.say("wish", text, player=wish.player)
        wish.delete()
    return change.entry
