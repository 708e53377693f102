"""Making a tournament final, and reopening it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from scoring.integrity import sentence, verify
from scoring.read_model import Record, frozen_standings, record_of
from tournament import history
from tournament.errors import Refused
from tournament.formatting import some
from tournament.models import Tournament
from tournament.rights import Actor, Right

MOST_NAMED = 5


def obstacles(record: Record) -> list[str]:
    """What keeps the tournament from being made final."""
    findings = verify(record)
    named = [sentence(record, finding) for finding in findings[:MOST_NAMED]]
    if len(findings) > MOST_NAMED:
        named.append(_("More queries: %(count)s.") % {"count": len(findings) - MOST_NAMED})
    return unfinished(record) + named


def unfinished(record: Record) -> list[str]:
    tables = [table for session in record.published for table in session.tables]
    found = []
    for text, wanted in [
        (_("Still open: %(tables)s."), [t for t in tables if not t.finished]),
        (_("Under protest: %(tables)s."), [t for t in tables if t.under_protest]),
    ]:
        if wanted:
            address = _("table %(table)s of session %(session)s")
            names = (address % {"table": t.number, "session": t.session} for t in wanted)
            found.append(text % {"tables": some(names, MOST_NAMED)})
    return found if tables else [_("Nothing has been played yet.")]


def make_final(tournament: Tournament, *, by: Actor) -> None:
    """Refused while there are `obstacles`, like any change that makes it final."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        tournament.final_standings = frozen_standings.freeze(record_of(tournament).reckoned())
        tournament.save()
        change.say("final", gettext_noop("Made the tournament final."))


def reopen(tournament: Tournament, *, by: Actor, reason: str) -> None:
    if not reason.strip():
        raise Refused("no-reason", _("Say why the tournament is reopened."), "reason")
    with history.change(
        tournament, by=by, needs=Right.MANAGE, reason=reason, even_if_final=True
    ) as change:
        tournament.final_standings = None
        tournament.save()
        change.say("reopen", gettext_noop("Reopened the tournament."))
