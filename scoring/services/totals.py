"""The sum row of a signed sheet, and the head referee's word on it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.table import SignedTotals
from scoring.models import Totals
from scoring.queries import play_at
from tournament import history
from tournament.errors import Refused
from tournament.models import Table
from tournament.rights import Actor, Right
from tournament.services.checks import check_impartial, check_open, place

MOST_POINTS = 99_999


def save_totals(
    table: Table,
    points: Sequence[int],
    *,
    by: Actor,
    shares: Sequence[tuple[int, int, int]] = (),
    reason: str = "",
) -> Totals:
    """`points` run by seat. Totals that do not balance are kept as a query, and do not count."""
    with history.change(table, by=by, needs=Right.RULE, reason=reason) as change:
        check_open(table, by)
        game = change.tournament.game
        if not game.takes_totals:
            raise Refused("no-totals", _("This game’s results are entered one by one."))
        figures = [*points, *(share[2] for share in shares)]
        seats = game.seats_at(play_at(table))
        if len(points) != len(seats) or any(abs(n) > MOST_POINTS for n in figures):
            raise Refused("bad-totals", _("Give one total for each seat, of five digits at most."))
        taken_over = set(table.seats.filter(from_hand__gt=1).values_list("seat", "from_hand"))
        if any(share[:2] not in taken_over for share in shares):
            raise Refused("bad-share", _("Nobody took that seat over at that point."))
        totals = Totals.objects.filter(table=table).first() or Totals(table=table)
        new = list(points), sorted(list(share) for share in shares)
        if (totals.points, totals.shares) != new:
            game.check_totals(SignedTotals(tuple(points), tuple(shares)), change.tournament.rules)
            if totals.pk:
                check_impartial(table, by)
            totals.points, totals.shares = new
            # A ruling on other figures says nothing about these.
            totals.stands = totals.accepted = False
            totals.entered_by = by.name[:120]
            totals.save()
        text = gettext_noop("Session %(session)s, table %(table)s: entered the totals %(points)s.")
        change.say("totals", text, points=" / ".join(map(str, points)), **place(table))
    return totals


def rule_on_totals(
    totals: Totals, *, accepted: bool, stands: bool, by: Actor, reason: str = ""
) -> None:
    """`accepted`: they count although they do not balance. `stands`: they overrule the hands."""
    with history.change(totals, by=by, needs=Right.OVERSEE, reason=reason) as change:
        check_open(totals.table, by)
        check_impartial(totals.table, by)
        imbalance = change.tournament.game.imbalance(totals.points)
        totals.stands = stands
        totals.accepted = (accepted or stands) and imbalance != 0
        totals.save()
        if stands or accepted:
            text = gettext_noop(
                "Session %(session)s, table %(table)s: let the signed totals count."
            )
        else:
            text = gettext_noop(
                "Session %(session)s, table %(table)s: took back the ruling on the totals."
            )
        change.say("rule-on-totals", text, **place(totals.table))


def remove_totals(totals: Totals, *, by: Actor, reason: str = "") -> None:
    with history.change(totals, by=by, needs=Right.RULE, reason=reason) as change:
        check_open(totals.table, by)
        check_impartial(totals.table, by)
        text = gettext_noop("Session %(session)s, table %(table)s: removed the totals.")
        change.say("remove-totals", text, **place(totals.table))
        totals.delete()
