from dataclasses import asdict, replace
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from organising.importing.parsers.grid import Choices
from organising.importing.remembered import remember
from organising.importing.report import Report
from organising.importing.services import Upload, import_file
from publishing.pages import slots
from tournament import jobs
from tournament.jobs.outcomes import Outcome
from tournament.models import Job, Tournament
from tournament.rights import Actor


def import_now(tournament: Tournament, upload: Upload, by: Actor, agreed: str) -> Outcome:
    report = import_file(tournament, upload, by=by, agreed=agreed)
    if report.grid:
        remember(report.grid, by)
    tally = ", ".join(f"{label.lower()}: {count}" for label, count in report.tally)
    return Outcome(
        _("Imported %(file)s (%(tally)s).") % {"file": report.source, "tally": tally},
        reverse("manage", args=[tournament.slug]),
        reverse("undo", args=[tournament.slug, report.entry.revision]) if report.entry else "",
        slots.after_importing(upload.kind, tournament, by),
    )


def start(tournament: Tournament, upload: Upload, by: Actor, agreed: Report) -> Job:
    options = asdict(replace(upload, data=b""))
    del options["data"]
    # As pairs, since JSON has no numbers for keys, and PostgreSQL does not keep their order.
    choices = options["choices"]
    choices |= {name: list(choices[name].items()) for name in _MAPPINGS}
    return jobs.start(
        import_upload,
        {"options": options, "by": asdict(by), "agreed": agreed.digest},
        title=_("Importing %(file)s") % {"file": agreed.source},
        tournament=tournament,
        upload=upload.data,
    )


_MAPPINGS = ("columns", "rows", "cells")


@jobs.large_write
def import_upload(
    run: jobs.Run, *, options: dict[str, Any], by: dict[str, Any], agreed: str
) -> Any:
    choices = options.pop("choices")
    choices |= {name: dict(choices[name]) for name in _MAPPINGS}
    upload = Upload(**options, data=run.upload, choices=Choices(**choices))
    return import_now(run.tournament, upload, Actor(**by), agreed).as_result()
