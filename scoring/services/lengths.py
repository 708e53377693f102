"""How many wind rounds are played. A length that leaves out what is entered is refused."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.messages import Phrase
from scoring.queries import finished_tables
from tournament import history
from tournament.errors import Refused
from tournament.models import Session, Table, Tournament
from tournament.rights import Actor, Right
from tournament.services.checks import check_impartial, check_open, place


def check_wind_rounds(tournament: Tournament, wind_rounds: int) -> None:
    if not (allowed := tournament.game.wind_rounds):
        raise Refused("bad-length", _("This game has no wind rounds."), "wind_rounds")
    if wind_rounds not in allowed:
        message = _("Play lasts 1 to %(most)s wind rounds.") % {"most": max(allowed)}
        raise Refused("bad-length", message, "wind_rounds")


def set_table_length(table: Table, wind_rounds: int | None, *, by: Actor) -> None:
    """With None, the table is as long as its session."""
    with history.change(table, by=by, needs=Right.OVERSEE) as change:
        if wind_rounds == table.wind_rounds:
            return
        if wind_rounds is not None:
            check_wind_rounds(change.tournament, wind_rounds)
        if table.confirmed:
            check_open(table, by)
        check_impartial(table, by)
        table.wind_rounds = wind_rounds
        table.save()
        text = gettext_noop("Session %(session)s, table %(table)s: set the wind rounds to %(n)s.")
        change.say("length", text, n=wind_rounds or table.session.wind_rounds, **place(table))


def set_session_length(session: Session, wind_rounds: int, *, by: Actor) -> int:
    """Tables with a length of their own keep it. Returns how many finished ones now play on."""
    with history.change(session, by=by, needs=Right.MANAGE) as change:
        if wind_rounds == session.wind_rounds:
            return 0
        check_wind_rounds(change.tournament, wind_rounds)
        finished = finished_tables(session)
        session.wind_rounds = wind_rounds
        session.save()
        reopened = len(finished - finished_tables(session))
        text = gettext_noop("Session %(session)s: set the wind rounds to %(n)s.")
        said = with_reopened(Phrase(text, {"session": session.number, "n": wind_rounds}), reopened)
        change.say("length", said.text, **said.values)
    return reopened


def with_reopened(said: Phrase, count: int) -> Phrase:
    text = gettext_noop("%(said)s Finished tables that now play on: %(count)s.")
    return Phrase(text, {"said": said, "count": count}) if count else said
