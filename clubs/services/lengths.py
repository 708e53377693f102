"""Changing how many wind rounds a club game lasts."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from clubs import table_rules
from scoring.queries import table_now
from tournament import history
from tournament.errors import Refused
from tournament.models import Table
from tournament.rights import Actor, Right
from tournament.services.checks import check_open


def change_length(table: Table, winds: int, *, by: Actor) -> None:
    """Unlike at a tournament, the players choose it. Too short a length fails the usual checks."""
    with history.change(table, by=by, needs=Right.ENTER) as change:
        check_open(table, by)
        table.wind_rounds = table_rules.checked_length(change.tournament.game, winds)
        now = table_now(table)
        if len(now.entered) > change.tournament.game.most_results_at(now.play):
            message = _("More hands are entered than that length has. Remove those first.")
            raise Refused("too-short", message, "winds")
        table.save()
        text = gettext_noop("Game %(number)s: set the wind rounds to %(n)s.")
        change.say("length", text, n=winds, number=table.session.number)
