from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from publishing.live.static_site import Archive
from publishing.public import public_view
from scoring.read_model import record_of
from tournament import jobs
from tournament.models import Job, Tournament


@jobs.task
def export_site(run: jobs.Run) -> None:
    record = public_view(record_of(run.tournament))
    name = f"{record.tournament.slug}-site.zip"
    run.attach(Archive(record).build(run.progress), name, "application/zip")


def start_export(tournament: Tournament) -> Job:
    """It is made once for each revision and language."""
    made_of = (settings.RELEASE, tournament.mark, tournament.public_revision, get_language())
    title = _("Exporting the public pages")
    return jobs.start(export_site, tournament=tournament, title=title, key=str(made_of))
