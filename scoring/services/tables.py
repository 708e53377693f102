"""A table's way from open to finished to confirmed, and back; and its code."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.integrity.rules import ABOUT_TOTALS
from scoring.integrity import queries_at
from scoring.models import CodeRenewal
from scoring.queries import last_typed, table_now
from scoring.read_model import record_of
from scoring.read_model.tables import stored_figures
from scoring.services.settling import let_stand, reopen_queries
from tournament import history
from tournament.errors import Forbidden, Refused
from tournament.models import Table
from tournament.rights import Actor, Right
from tournament.services.checks import check_impartial, check_open, place


def end_table(table: Table, *, by: Actor, ended: bool = True) -> None:
    """The gong: the table is finished with the hands that it has. `ended=False` takes it back."""
    with history.change(table, by=by, needs=Right.ENTER) as change:
        if table.ended == ended:
            return
        check_open(table, by)
        if ended and by.table_id:
            _check_has_played(table)
        table.ended = ended
        table.save()
        if ended:
            text = gettext_noop("Session %(session)s, table %(table)s: ended play.")
        else:
            text = gettext_noop("Session %(session)s, table %(table)s: let play go on.")
        change.say("end-table", text, **place(table))


def _check_has_played(table: Table) -> None:
    """Ending an empty table would give each of its players a share of the table points."""
    record = record_of(table.tournament)
    early = (
        record.now and record.now.state == "running" and record.now.number < table.session.number
    )
    if early or not table_now(table).hands:
        raise Forbidden("not-begun", _("Play has not begun here, so only a referee can end it."))


def confirm_table(table: Table, *, by: Actor, despite_query: bool = False) -> None:
    """Refused while it has a query, like any change that confirms a table."""
    with history.change(
        table, by=by, needs=Right.OVERSEE if despite_query else Right.RULE
    ) as change:
        if table.confirmed:
            return
        check_open(table, by)
        check_impartial(table, by)
        if despite_query:
            record = record_of(change.tournament)
            shown = record.table(table.session.number, table.number)
            let_stand(change.tournament, queries_at(record, shown) if shown else [])
        outcome = table_now(table).outcome
        # Totals that do not balance leave it unfinished, and there the query says more.
        if not outcome.finished and not outcome.imbalance:
            raise Refused("unfinished", _("The table is not finished. End it first."))
        if change.tournament.second_check:
            check_not_typist(table, by)
        change.needs = Right.OVERSEE  # to undo it, which reopens the table
        table.confirmed, table.confirmed_by = True, by.name[:120]
        table.confirmed_figures = stored_figures(outcome.figures)
        table.save()
        text = gettext_noop("Session %(session)s, table %(table)s: confirmed the result.")
        change.say("confirm-table", text, **place(table))


def check_not_typist(table: Table, by: Actor) -> None:
    if (typed := last_typed(table)) and typed.made_by(by):
        raise Refused("same-person", _("You typed this sheet, so someone else must check it."))


def reopen_table(table: Table, *, by: Actor, reason: str = "") -> None:
    with history.change(table, by=by, needs=Right.OVERSEE, reason=reason) as change:
        check_impartial(table, by)
        if table.confirmed:
            # "The lines count" was said of the result that is now taken back.
            reopen_queries(table, ABOUT_TOTALS)
        table.confirmed, table.confirmed_by = False, ""
        table.save()
        text = gettext_noop("Session %(session)s, table %(table)s: reopened the result.")
        change.say("reopen-table", text, **place(table))


def renew_code(table: Table, *, by: Actor) -> None:
    """The code with which the table kept its own score stops working."""
    with history.change(table, by=by, needs=Right.RULE) as change:
        CodeRenewal.objects.create(**place(table))
        text = gettext_noop("Session %(session)s, table %(table)s: made a new code.")
        change.say("renew-code", text, **place(table))
