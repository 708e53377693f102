"""Seating a small field with one press, from the overview."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from organising.next_step import Button, Step
from organising.seating.planning import Request, rank_warnings
from organising.seating.state import State
from tournament.formatting import local_figure

# A larger field's seating is worth a look before the players see it.
MOST_PLAYERS = 32


def with_button(step: Step, state: State) -> Step:
    """Puts “Seat and publish” first, where nothing needs a look before the players see it."""
    session = step.session
    if step.code != "seat" or not session or session.finalists or session.groups:
        return step
    if len(state.record.active) > MOST_PLAYERS:
        return step
    if state.method(session).by_rank and any(rank_warnings(state, session)):
        return step
    now = Button(_("Seat and publish"), "seating-at-once", (session.number,), post=True)
    choose = replace(step.buttons[0], label=_("Choose how to seat"))
    return replace(step, buttons=(now, choose, *step.buttons[1:]), note=_left_over(state))


def request_for(state: State, number: int) -> Request:
    """A schedule is made whole. A session that goes by rank is seated alone."""
    alone = state.method(state.session(number)).by_rank
    return Request(session=number if alone else None, publish=True)


def _left_over(state: State) -> str:
    """What happens to those who do not fill a table."""
    if not state.missing:
        return ""
    record, field = state.record, state.field
    counts = {"players": len(record.active), "seats": state.size}
    said = _("The players (%(players)s) do not fill tables of %(seats)s.") % counts
    if field.byes:
        text = ngettext(
            "In each session %(count)s player sits out, in turn, and gets a bye (%(worth)s).",
            "In each session %(count)s players sit out, in turn, and get a bye (%(worth)s).",
            field.byes,
        )
        game = record.game
        worth = f"{_(game.words.table_points)}: {local_figure(game.bye(record.rules))}"
        return f"{said} {text % {'count': field.byes, 'worth': worth}}"
    filling = _("Empty chairs") if field.empty_chairs else _("Substitutes")
    return f"{said} {filling}: {state.missing}."
