from dataclasses import asdict

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from organising.seating import planning, tasks
from organising.seating.state import digest
from tournament import jobs
from tournament.models import Job, Tournament
from tournament.rights import Actor


def search(tournament: Tournament, actor: Actor, asked: planning.Request) -> HttpResponse:
    return redirect(start_search(tournament, actor, asked))


def start_search(
    tournament: Tournament, actor: Actor, asked: planning.Request, *, to_overview: bool = False
) -> Job:
    key = digest(asked, tournament.revision)
    found = reverse("seating-found", args=[tournament.slug, key])
    return jobs.start(
        tasks.search,
        {"request": asdict(asked), "by": asdict(actor)},
        tournament=tournament,
        title=_("Seating the players"),
        next_url=f"{found}?overview" if to_overview else found,
        stoppable=True,
        key=key,
        again=True,
    )
