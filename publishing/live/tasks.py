from publishing.live.static_site import Archive
from publishing.public import public_view
from scoring.read_model import record_of
from tournament import jobs


@jobs.task
def export_site(run: jobs.Run) -> None:
    record = public_view(record_of(run.tournament))
    name = f"{record.tournament.slug}-site.zip"
    run.attach(Archive(record).build(run.progress), name, "application/zip")
