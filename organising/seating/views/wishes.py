from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from organising.models import Wish
from organising.seating import reports, wishes
from organising.seating.forms import ApartForm, PinForm
from organising.seating.state import State
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.pages import announce, form_page
from tournament.rights import Actor, Right


@staff_page(Right.MANAGE)
def page(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    pin = PinForm(tournament, request.POST if "pin-player" in request.POST else None)
    apart = ApartForm(tournament, request.POST if "apart-player" in request.POST else None)
    stored = list(Wish.objects.filter(tournament=tournament).select_related("player", "other"))
    try:
        entry = None
        if pin.is_valid():
            entry = wishes.pin(pin.cleaned_data["player"], pin.cleaned_data["table"], by=actor)
        elif apart.is_valid():
            entry = wishes.keep_apart(*apart.cleaned_data.values(), by=actor)
        for wish in stored:
            if str(wish.local_id) == request.POST.get("drop"):
                entry = wishes.drop(wish, by=actor)
        if request.method == "POST" and not (pin.errors or apart.errors):
            announce(request, entry)
            return redirect("seating-wishes", tournament.slug)
    except Refused as refusal:
        if refusal.field == "table":
            pin.add_error("table", refusal.message)
        else:
            messages.error(request, refusal.message)
    state = State.of(tournament)
    context = {
        "pin": pin,
        "apart": apart,
        "wishes": stored,
        "players": state.record.players.values(),
        "unmet": reports.unmet(state),
    }
    return form_page(request, "organising/seating/wishes.html", context)
