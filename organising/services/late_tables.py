"""One more table in a seated session, for latecomers and those who would have sat out."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.game import Game
from games.table import Stint
from organising.services.hand_overs import seat_row
from penalties.queries import disqualified
from tournament import history
from tournament.errors import Refused
from tournament.models import Seat, Session, Table
from tournament.rights import Actor, Right


def takes_late_tables(game: Game[Any], method: str) -> bool:
    """Not where the method says who meets whom, as in groups or a knockout."""
    found = game.method(method)
    return bool(found and found.free)


def add_table(session: Session, players: Sequence[int], *, by: Actor) -> Table:
    """The players come by seat, and lose their byes. Nobody else moves."""
    with history.change(session, by=by, needs=Right.MANAGE) as change:
        tournament, facts = change.tournament, {"session": session.number}
        numbers = list(session.tables.values_list("number", flat=True))
        if not numbers:
            raise Refused("not-seated", _("Session %(session)s has no seating yet.") % facts)
        if not takes_late_tables(tournament.game, session.method):
            message = _("No table can be added to session %(session)s, because of its method.")
            raise Refused("fixed-pairings", message % facts)
        facts["table"] = max(numbers) + 1
        found = tournament.player_set.filter(pk__in=players)
        if not len(players) == len(found) == len(tournament.game.seats):
            raise Refused(
                "bad-table", _("Table %(table)s has too few or too many players.") % facts
            )
        out = disqualified(tournament)
        seated = {pk for pair in session.seats.values_list("player", "for_player") for pk in pair}
        for player in found:
            named = {"name": player, **facts}
            if player.status or player.pk in out:
                raise Refused("not-playing", _("%(name)s is not in the field.") % named)
            if player.pk in seated:
                raise Refused("seated", _("%(name)s has a seat in session %(session)s.") % named)
        session.byes.filter(player__in=players).delete()
        table = Table.objects.create(session=session, number=facts["table"])
        Seat.objects.bulk_create(
            seat_row(session, table.pk, Stint(seat, player)) for seat, player in enumerate(players)
        )
        text = gettext_noop("Added table %(table)s to session %(session)s.")
        change.say("add-table", text, **facts)
        return table
