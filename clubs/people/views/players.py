"""Saying who a tournament's players are."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from clubs.models import Person
from clubs.people import duplicates, linking
from clubs.people.linking import Choice
from clubs.people.pages import attempt, page
from clubs.people.queries import people_of
from clubs.people.rights import Editor
from clubs.people.searching import search
from organising.views.shared import act
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import Actor, Right

# A form may have 1,000 fields.
AT_ONCE = 400


def _choices(request: HttpRequest, tournament: Tournament) -> dict[int, Person | Choice]:
    sent = {
        tournament.id_of(int(number)): request.POST.get(name, "")
        for name in request.POST
        if request.POST[name]
        and (number := name.removeprefix("player-")).isdecimal()
        and len(number) < 10
    }
    ids = [value.replace("\0", "") for value in sent.values()]
    known: dict[str, Person | Choice] = {choice.value: choice for choice in Choice}
    known |= Person.objects.in_bulk(ids, field_name="public_id")
    if not known.keys() >= set(sent.values()):
        raise Refused("unknown-person", _("There is no such person."))
    return {player: known[value] for player, value in sent.items()}


def _save(request: HttpRequest, tournament: Tournament, actor: Actor) -> bool:
    def work() -> None:
        linking.link(tournament, _choices(request, tournament), by=actor)

    if request.method != "POST":
        return False
    if tournament.run_at:  # a copy opens no change, but its claims can be confirmed
        return attempt(request, work)
    return act(request, tournament, actor, work, even_if_final=True, undo=not tournament.final)


@staff_page(Right.MANAGE)
def everyone(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    if _save(request, tournament, actor):
        return redirect("people", tournament.slug)
    editor, linked = Editor.of_actor(actor), people_of(tournament.pk)
    waiting = linking.suggestions(tournament, editor)
    # Those that can be saved as they are come first in a long list, and doubts in a short one.
    shown = sorted(waiting, key=lambda one: one.proposal is None)[:AT_ONCE]
    shown.sort(key=lambda one: (one.proposal is not None, not one.matches))
    where = duplicates.described((m.person for one in shown for m in one.matches), editor)
    rows, by_name = [], "names" in request.GET
    for one in shown:
        proposal = one.proposal or (one.namesake if by_name else None)
        proposed = proposal.public_id if isinstance(proposal, Person) else proposal
        chosen = request.POST.get(f"player-{one.player.local_id}", proposed or "")
        rows.append((one, [(m, where.get(m.person.pk, "")) for m in one.matches], chosen))
    own = set(editor.own_people().values_list("pk", flat=True))
    players = (player for player in tournament.player_set.all() if player.pk in linked)
    return page(
        request,
        "people/players",
        rows=rows,
        namesakes=0 if by_name else sum(bool(one.namesake and not one.proposal) for one in shown),
        more=len(waiting) - len(shown),
        linked=[(p, linked[p.pk], linked[p.pk].pk in own) for p in players],
    )


@staff_page(Right.MANAGE)
def one(request: HttpRequest, tournament: Tournament, actor: Actor, id: int) -> HttpResponse:
    player = get_object_or_404(tournament.player_set, pk=tournament.id_of(id))
    if _save(request, tournament, actor):
        return redirect("people", tournament.slug)
    editor, query = Editor.of_actor(actor), request.GET.get("q", player.name)
    found = search(editor.known_people(), query)[:20]
    where = duplicates.described(found, editor)
    return page(
        request,
        "people/player",
        player=player,
        person=people_of(tournament.pk).get(player.pk),
        query=query,
        found=[(person, where.get(person.pk, "")) for person in found],
    )
