"""Making a club."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.demo import make_demo_club
from clubs.forms import NewClubForm
from clubs.services.founding import create_club
from clubs.views.secretary import page
from organising.forms.setup import free_slug
from tournament.accounts.decorators import AccountLevel, account_page, name_of
from tournament.accounts.forms import show_refusal
from tournament.accounts.staff import enrol
from tournament.errors import Refused
from tournament.pages import posted
from tournament.registry import DEFAULT, GAMES
from tournament.rights import Actor, Role


@account_page(AccountLevel.HOST)
def new_club(request: HttpRequest, user: User) -> HttpResponse:
    form, by = NewClubForm(posted(request)), Actor(name_of(user)[:120], Role.ORGANISER)
    if form.is_valid():
        details = dict(form.cleaned_data)
        details["game"], details["rulebook"] = details["rulebook"].split("/")
        try:
            with transaction.atomic():
                club = create_club(free_slug(details["name"], "club"), by=by, **details)
                enrol(club, user, by.name, Role.ORGANISER)
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, _("Made the club. Add its members, and you can play."))
            return redirect("club-members", club.slug)
    return page(request, "new", form=form, games=GAMES.values())


@account_page(AccountLevel.HOST)
@require_POST
def new_demo_club(request: HttpRequest, user: User) -> HttpResponse:
    if (game := request.POST.get("game", DEFAULT)) not in GAMES:
        raise Http404
    by = Actor(name_of(user)[:120], Role.ORGANISER)
    try:
        club = make_demo_club(free_slug("demo-club"), by=by, game=game)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("dashboard")
    enrol(club, user, by.name, Role.ORGANISER)
    messages.success(request, _("These players are invented. Try anything you like."))
    return redirect("club-manage", club.slug)
