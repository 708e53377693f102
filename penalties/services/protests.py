"""Protests against a table's result."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from penalties.models import Protest
from tournament import history
from tournament.errors import Refused
from tournament.models import Player, Table
from tournament.rights import Actor, Right
from tournament.services.checks import check_impartial, place, validate


def lodge_protest(
    table: Table, grounds: str, *, by: Actor, player: Player | None = None
) -> Protest:
    with history.change(table, by=by, needs=Right.RULE) as change:
        if table.session.draft:
            raise Refused("draft", _("Nobody has played at this table yet."))
        if player and not table.seats.filter(player=player).exists():
            raise Refused("not-seated", _("That player plays at another table."), "player")
        protest = Protest(table=table, player=player, grounds=grounds.strip())
        validate(protest)
        protest.save()
        text = gettext_noop("Session %(session)s, table %(table)s: recorded a protest.")
        change.say("protest", text, **place(table))
    return protest


def decide_protest(protest: Protest, *, upheld: bool, outcome: str, by: Actor) -> None:
    """Screens use `scoring.services.rulings.rule_on_protest`."""
    with history.change(protest, by=by, needs=Right.OVERSEE) as change:
        check_impartial(protest.table, by)
        if protest.decided_at:
            if (protest.upheld, protest.outcome) == (upheld, outcome.strip()):
                return
            message = _("This protest is already decided. To decide anew, undo that first.")
            raise Refused("decided", message)
        protest.upheld, protest.outcome = upheld, outcome.strip()
        protest.decided_at, protest.decided_by = timezone.now(), by.name[:120]
        validate(protest)
        protest.save()
        if upheld:
            text = gettext_noop("Session %(session)s, table %(table)s: upheld the protest.")
        else:
            text = gettext_noop("Session %(session)s, table %(table)s: rejected the protest.")
        change.say("decide-protest", text, **place(protest.table))
