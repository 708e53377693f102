"""A ranking's pages within a tournament: what is at stake for a player, and the seeding."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from clubs.people.pages import page, public_player
from clubs.people.queries import person_ids
from clubs.people.rights import Editor
from clubs.rankings import seeding
from clubs.rankings.forms import SeedingForm
from clubs.rankings.stakes import stakes
from organising.forms.fields import offer
from organising.models import SeatingChoices
from organising.seating import strengths
from organising.seating.state import State
from organising.views.shared import act
from tournament.access import staff_page
from tournament.accounts.decorators import open_door
from tournament.models import Tournament
from tournament.pages import posted
from tournament.rights import Actor, Right


@open_door
@require_safe
def at_stake(request: HttpRequest, slug: str, id: int) -> HttpResponse:
    """It is not cached with the tournament's pages, since a list moves while they do not."""
    record, player, person = public_player(request, slug, id)
    if not player.ranked:
        raise Http404
    row = next((row for row in record.standings if row.player.id == player.id), None)
    context = {
        "record": record,
        "tournament": record.tournament,
        "game": record.game,
        "player": player,
        "person": person,
        "stakes": stakes(record, person.pk),
        "now": row.rank if row and row.played else 0,
    }
    return TemplateResponse(request, "clubs/rankings/stake.html", context)


@staff_page(Right.MANAGE)
def seeding_page(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    offered = seeding.sources(tournament, Editor.of_actor(actor))
    choices = SeatingChoices.objects.filter(tournament=tournament).exclude(seeded_by="").first()
    form = SeedingForm(
        posted(request, "seed"), initial={"even": not choices or choices.even_opponents}
    )
    offer(form, "source", [(name, source.name) for name, source in offered.items()])

    def seed() -> None:
        seeding.seed(tournament, by=actor, **form.cleaned_data)

    if posted(request, "clear"):
        act(request, tournament, actor, partial(strengths.clear, tournament, by=actor))
        return redirect("seeding", tournament.slug)
    if act(request, tournament, actor, seed, form):
        return redirect("seeding", tournament.slug)
    state = State.of(tournament)
    rows = [(player, state.strengths.get(player.id)) for player in state.record.active]
    linked = person_ids([tournament.pk])
    return page(
        request,
        "rankings/seeding",
        form=form if offered else None,
        choices=choices,
        rows=sorted(rows, key=lambda row: (row[1] is None, -(row[1] or 0))),
        unlinked=sum(player.id not in linked for player in state.record.active),
        seated=state.open_sessions,
    )
