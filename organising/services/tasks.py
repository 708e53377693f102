from io import BytesIO
from typing import Any

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext as _

from organising.services import deleting
from tournament import jobs
from tournament.jobs.outcomes import Outcome
from tournament.models import Tournament
from tournament.rights import Actor


def deleted(tournament: Tournament) -> Outcome:
    text = _("Deleted %(name)s. A backup was kept.") % {"name": tournament.name}
    return Outcome(text, reverse("dashboard"), reverse("undelete", args=[tournament.slug]))


def brought_in(tournament: Tournament) -> Outcome:
    text = _("Restored %(name)s. The rest of its staff must join again.")
    return Outcome(text % {"name": tournament.name}, reverse("manage", args=[tournament.slug]))


@jobs.large_write
def delete(run: jobs.Run, *, id: int, by: dict[str, Any]) -> Any:
    tournament = jobs.check_still_there(id)
    backup = deleting.delete(tournament, by=Actor(**by))
    return deleted(tournament).as_result() | {"backup": str(backup)}


@jobs.large_write
def bring_in(run: jobs.Run, *, user: int, slug: str, limited: bool) -> Any:
    file, organiser = BytesIO(run.upload), User.objects.get(pk=user)
    return brought_in(deleting.bring_in(file, organiser, slug=slug, limited=limited)).as_result()
