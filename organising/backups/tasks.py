from io import BytesIO
from pathlib import Path
from typing import IO, Any

from django.urls import reverse
from django.utils.translation import gettext as _

from organising.backups.restoring import restore
from tournament import jobs
from tournament.jobs.outcomes import Outcome
from tournament.rights import Actor


def replace_now(file: IO[bytes], slug: str, by: Actor, limited: bool) -> Outcome:
    done = restore(file, by=by, slug=slug, replace=True, limited=limited)
    undo = reverse("backup-restore", args=[slug, Path(done.replaced or "").stem])
    text = _("Restored %(name)s from the backup.") % {"name": done.tournament.name}
    return Outcome(text, reverse("backups", args=[slug]), undo)


@jobs.large_write
def replace(run: jobs.Run, *, by: dict[str, Any], limited: bool) -> Any:
    actor = Actor(**by)
    slug = jobs.check_still_there(actor.tournament_id).slug
    return replace_now(BytesIO(run.upload), slug, actor, limited).as_result()
