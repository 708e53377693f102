"""A user's tournaments, and making another."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from organising.demo import make_demo
from organising.forms.rulebook import differences
from organising.forms.setup import NewForm, free_slug
from organising.importing.pasted import import_if_plain
from organising.services import setup
from organising.views.shared import page
from publishing.pages.listing import with_stages
from tournament.access import actor_for, staff_page
from tournament.accounts.decorators import AccountLevel, account_page, has_standing, name_of
from tournament.accounts.forms import show_refusal
from tournament.accounts.staff import enrol
from tournament.errors import Refused
from tournament.models import Staff, Tournament
from tournament.pages import posted
from tournament.registry import DEFAULT, GAMES
from tournament.rights import Actor, Right, Role


def _tournaments_of(user: User, *roles: str) -> QuerySet[Tournament]:
    every = Tournament.objects.filter(is_club=False)
    every = every.order_by(F("first_day").desc(nulls_first=True), "-pk")
    posts = Staff.objects.filter(user=user, revoked=False, role__in=roles)
    return every if user.is_superuser else every.filter(pk__in=posts.values("tournament"))


@account_page()
def dashboard(request: HttpRequest, user: User) -> HttpResponse:
    return page(
        request,
        "dashboard",
        tournaments=with_stages(_tournaments_of(user, *Role.values)),
        managed=set(_tournaments_of(user, Role.ORGANISER).values_list("pk", flat=True)),
        host=has_standing(user, AccountLevel.HOST),
        games=GAMES.values(),
    )


@account_page(AccountLevel.HOST)
def new_tournament(request: HttpRequest, user: User) -> HttpResponse:
    like = None
    if slug := request.GET.get("copy", "").replace("\0", ""):
        like = get_object_or_404(_tournaments_of(user, Role.ORGANISER), slug=slug)
    form = NewForm(posted(request), like)
    if form.is_valid():
        try:
            tournament = setup.found(user, like=like, **form.facts())
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, _("Made the tournament."))
            return _with_players(request, tournament, form.cleaned_data.get("text", ""))
    games = [
        (game, differences([book.rules for book in game.rulebooks.values()]))
        for game in GAMES.values()
    ]
    return page(request, "new", form=form, like=like, games=games)


def _with_players(request: HttpRequest, tournament: Tournament, names: str) -> HttpResponse:
    if not names.strip() or not (actor := actor_for(request, tournament)):
        return redirect("manage", tournament.slug)
    if outcome := import_if_plain(tournament, names, actor):
        return redirect(outcome.tell(request))
    # The browser sends the form on to the import page, which shows how the list is read.
    return redirect("import", tournament.slug, preserve_request=True)


@account_page(AccountLevel.HOST)
@require_POST
def new_demo(request: HttpRequest, user: User) -> HttpResponse:
    return start_demo(request, user, make_demo, slug="demo", route="manage")


def start_demo(
    request: HttpRequest, user: User, make: Callable[..., Tournament], *, slug: str, route: str
) -> HttpResponse:
    """Make a demo of the posted game with this user as its organiser, and lead them to it."""
    game = request.POST.get("game", DEFAULT)
    if game not in GAMES:
        raise Http404
    by = Actor(name_of(user)[:120], Role.ORGANISER)
    try:
        tournament = make(free_slug(slug), by=by, game=game)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("dashboard")
    enrol(tournament, user, by.name, Role.ORGANISER)
    messages.success(request, _("These players are invented. Try anything you like."))
    return redirect(route, tournament.slug)


@staff_page(Right.ENTER)
def staff_home(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    """Each role's first page."""
    route = "manage" if actor.may(Right.MANAGE) else "hall"
    return redirect(route, tournament.slug)
