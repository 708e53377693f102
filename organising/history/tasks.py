from typing import Any

from django.utils.translation import gettext as _

from organising.history import undoing
from tournament import jobs
from tournament.jobs.outcomes import Outcome
from tournament.models import Entry
from tournament.rights import Actor


def undo_now(entry: Entry, by: Actor, reason: str, back: str) -> Outcome:
    done = undoing.undo(entry, by=by, reason=reason)
    return Outcome(done.sentence if done else _("Nothing was left to undo."), back)


@jobs.large_write
def undo(run: jobs.Run, *, entry: int, by: dict[str, Any], reason: str, back: str) -> Any:
    if (found := run.tournament.entries.filter(pk=entry).first()) is None:
        raise jobs.Failed(_("Someone has just removed this. Load the page again."))
    return undo_now(found, Actor(**by), reason, back).as_result()
