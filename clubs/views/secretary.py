"""The secretary's pages: the overview with the code, members, and settings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from clubs.access import secretary_page
from clubs.codes import club_code
from clubs.evenings import tonight
from clubs.forms import ClubSettingsForm, MembersForm
from clubs.read_model import club_of
from clubs.services import members as membership
from clubs.services.founding import change_club, renew_club_code
from clubs.views.cards import card_of
from organising.services.entrants import remove_player
from organising.views.shared import act, number_in, qr_code
from publishing.printouts.catalogue import documents_of
from scoring.desk.referrals import waiting
from scoring.integrity import cause, queries_at
from scoring.read_model import record_of
from tournament.addresses import hall_url
from tournament.models import Tournament
from tournament.pages import form_page, posted
from tournament.rights import Actor

# Games are looked through for queries from the newest back. `windround verify` takes all.
CHECKED_GAMES = 300


def page(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    return form_page(request, f"clubs/manage/{template}.html", context)


@secretary_page
def overview(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    if posted(request, "renew"):
        act(request, tournament, actor, lambda: renew_club_code(tournament, by=actor), undo=False)
        return redirect(request.path)
    club, record, today = club_of(tournament), record_of(tournament), tonight(tournament)
    code = club_code(tournament)
    address = hall_url(request, reverse("club-join-by-code", args=[tournament.slug, code]))
    tables = (table for session in record.sessions[-CHECKED_GAMES:] for table in session.tables)
    documents = sorted(documents_of(tournament.game).items())
    left = (game for game in club.games if not game.table.finished and game.day < today)
    return page(
        request,
        "overview",
        club=club,
        code=code,
        address=address,
        picture=qr_code(address),
        sheets=[(slug, one.name) for slug, one in documents if slug.startswith("blank-sheet")],
        unfinished=[card_of(club, game) for game in left],
        waiting=waiting(tournament, record),
        queries=[
            (table.session, cause(record, finding))
            for table in tables
            for finding in queries_at(record, table)
            if finding.code != "waiting"
        ],
    )


@secretary_page
def members(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    form = MembersForm(posted(request, "add"))

    def add() -> None:
        membership.add_members(tournament, form.cleaned_data["name"], by=actor)

    def change() -> None:
        pk = tournament.id_of(number_in(request, "player"))
        player, standing = get_object_or_404(tournament.player_set, pk=pk), request.POST["standing"]
        if standing in (membership.MEMBER, membership.GUEST, membership.LEFT):
            membership.set_standing(player, standing, by=actor)
        elif standing == "remove":
            remove_player(player, by=actor)

    if posted(request, "standing"):
        act(request, tournament, actor, change)
        return redirect(request.path)
    if act(request, tournament, actor, add, form):
        return redirect(request.path)
    club = club_of(tournament)
    lines = {line.player.id: line for line in club.ratings}
    rows = [(p, lines.get(p.id), p.id in club.guests) for p in club.people]
    return page(request, "members", club=club, form=form, rows=rows)


@secretary_page
def settings(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    initial = {name: getattr(tournament, name) for name in ClubSettingsForm.base_fields}
    form = ClubSettingsForm(posted(request), initial=initial)

    def save() -> None:
        change_club(tournament, form.changes(), by=actor)

    if act(request, tournament, actor, save, form):
        return redirect(request.path)
    return page(request, "settings", form=form)
