"""Giving one tag to many players."""

from collections import Counter
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode

from organising.services.entrants import tag_players
from organising.views.shared import act, page
from scoring.read_model import record_of
from tournament import tags
from tournament.access import staff_page
from tournament.formatting import alphabetical
from tournament.models import Tournament
from tournament.references import players_in, reference
from tournament.rights import Actor, Right


@staff_page(Right.MANAGE)
def edit(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    players = list(record_of(tournament).players.values())
    tag = next(iter(tags.split(request.GET.get("tag", "")[: tags.LONGEST_TAGS])), "")
    if request.method == "POST":
        # Only what was ticked or unticked here, so that another device's changes stand.
        had, has = set(request.POST.get("had", "").split()), set(request.POST.getlist("player"))
        add, remove = ({p.id for p in players_in(players, sent)} for sent in (has - had, had - has))
        work = partial(tag_players, tournament, tag, add=add, remove=remove, by=actor)
        act(request, tournament, actor, work, even_if_final=True)
        return redirect(f"{request.path}?{urlencode({'tag': tag})}")
    counts = Counter(one for player in players for one in player.tags)
    ticked = [(player, tags.holds(player.tags, tag)) for player in players]
    return page(
        request,
        "tags",
        tag=tag,
        known=sorted(counts.items(), key=lambda counted: alphabetical(counted[0])),
        players=ticked,
        had=" ".join(reference(player) for player, has_it in ticked if has_it),
        longest=tags.LONGEST_TAGS,
    )
