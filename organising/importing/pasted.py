"""Names that were pasted where there is no preview, as in the form for a new tournament."""

from django.utils.translation import gettext as _

from organising.importing import tasks
from organising.importing.services import Upload, preview, rows_of
from tournament import staging
from tournament.jobs.outcomes import Outcome
from tournament.models import Tournament
from tournament.rights import Actor


def import_if_plain(tournament: Tournament, text: str, by: Actor) -> Outcome | None:
    """Only where each line is one new player, and nothing is in doubt. Else a person must look."""
    upload = Upload("players", _("pasted list"), text.encode(errors="replace"))
    report = preview(tournament, upload, by=by)
    lines = sum(bool(line.strip()) for line in text.splitlines())
    # The form asked for names, so one column without a header is what was expected.
    expected = ("header-row", "column") if report.grid and len(report.grid.columns) == 1 else ()
    warned = any(remark.option not in expected for remark in report.warnings)
    doubts = warned or report.problems or report.doubles
    if doubts or len(report.newcomers) != lines or staging.is_large(rows_of(report)):
        return None
    return tasks.import_now(tournament, upload, by, report.digest)
