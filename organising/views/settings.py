"""A tournament's settings and rulebook, deleting it, and bringing one back."""

from pathlib import Path

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from organising.forms.rulebook import RulebookForm, differences
from organising.forms.setup import DeleteForm, RestoreForm, SettingsForm, free_slug
from organising.services import deleting, setup
from organising.views.shared import act, page
from scoring.queries import last_started
from scoring.read_model import record_of
from tournament.access import staff_page
from tournament.accounts.decorators import AccountLevel, account_page
from tournament.accounts.forms import show_refusal
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.pages import offer_undo, posted
from tournament.rights import Actor, Right

# In the session: the name and the backup of each tournament that this browser deleted, by slug.
DELETED = "deleted"


@staff_page(Right.MANAGE)
def settings(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    initial = {name: getattr(tournament, name) for name in SettingsForm.base_fields}
    form = SettingsForm(posted(request), initial=initial)

    def save() -> None:
        setup.change_settings(tournament, form.changes(), by=actor)

    if act(request, tournament, actor, save, form, even_if_final=True):
        return redirect("settings", tournament.slug)
    return page(request, "settings", form=form)


@staff_page(Right.MANAGE)
def rules(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    game = tournament.game
    form = RulebookForm(posted(request, "save"), tournament.rules)

    def save() -> None:
        setup.change_rules(tournament, form.changes(), by=actor)

    def take() -> None:
        setup.take_rulebook(tournament, request.POST["take"], by=actor)

    before = record_of(tournament).standings
    if act(request, tournament, actor, save, form) or (
        posted(request, "take") and act(request, tournament, actor, take)
    ):
        figures = {(row.player.id, row.rank, row.table_points, row.points) for row in before}
        after = record_of(tournament).standings
        if moved := sum(
            (r.player.id, r.rank, r.table_points, r.points) not in figures for r in after
        ):
            text = _("Players whose rank or figures changed: %(count)s.")
            messages.warning(request, text % {"count": moved})
        return redirect("rules", tournament.slug)
    book = game.rulebooks[tournament.rulebook_slug]
    return page(
        request,
        "rules",
        form=form,
        game=game,
        book=book,
        own=differences([book.rules, tournament.rules]),
        rows=differences([one.rules for one in game.rulebooks.values()]),
        started=last_started(tournament),
    )


@staff_page(Right.MANAGE)
def delete(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    form = DeleteForm(posted(request), tournament)
    if form.is_valid():
        try:
            backup = deleting.delete(tournament, by=actor)
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            kept = {tournament.slug: [tournament.name, str(backup)]}
            request.session[DELETED] = request.session.get(DELETED, {}) | kept
            text = _("Deleted %(name)s. A backup was kept.") % {"name": tournament.name}
            offer_undo(request, text, reverse("undelete", args=[tournament.slug]))
            return redirect("dashboard")
    record = record_of(tournament)
    return page(
        request,
        "delete",
        form=form,
        record=record,
        results=sum(table.has_results for s in record.sessions for table in s.tables),
        staff=tournament.staff_set.filter(revoked=False).count(),
    )


@account_page()
@require_POST
def undelete(request: HttpRequest, user: User, name: str) -> HttpResponse:
    deleted = dict(request.session.get(DELETED, {}))
    if name not in deleted:
        raise Http404
    taken = Tournament.objects.filter(slug=name).exists()
    try:
        with Path(deleted.pop(name)[1]).open("rb") as file:
            slug = free_slug(name) if taken else name
            tournament = deleting.bring_in(file, user, slug=slug, limited=False)
    except OSError:
        messages.error(request, _("Its backup is no longer in the data folder."))
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        request.session[DELETED] = deleted
        return _restored(request, tournament)
    return redirect("dashboard")


@account_page(AccountLevel.HOST)
def restore(request: HttpRequest, user: User) -> HttpResponse:
    form = RestoreForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            file, slug = form.cleaned_data["file"], form.cleaned_data["slug"]
            return _restored(request, deleting.bring_in(file, user, slug=slug))
        except Refused as refusal:
            show_refusal(form, refusal)
    return page(request, "restore", form=form)


def _restored(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    text = _("Restored %(name)s. The rest of its staff must join again.")
    messages.success(request, text % {"name": tournament.name})
    return redirect("manage", tournament.slug)
