"""Making a club."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.demo import make_demo_club
from clubs.forms import NewClubForm
from clubs.services.founding import create_club
from clubs.views.secretary import page
from organising.forms.setup import free_slug
from organising.views.dashboard import start_demo
from tournament.accounts.decorators import AccountLevel, account_page, name_of
from tournament.accounts.forms import show_refusal
from tournament.accounts.staff import enrol
from tournament.errors import Refused
from tournament.pages import posted
from tournament.registry import GAMES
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
    return start_demo(request, user, make_demo_club, slug="demo-club", route="club-manage")
