"""A tournament's settings and rulebook, deleting it, and bringing one back."""

from dataclasses import asdict
from pathlib import Path
from typing import IO

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from organising.backups import identity, restoring, retention
from organising.forms.rulebook import RulebookForm, differences
from organising.forms.setup import DeleteForm, RestoreForm, SettingsForm, free_slug
from organising.services import deleting, setup, tasks
from organising.views.shared import act, page
from scoring.queries import last_started
from scoring.read_model import record_of
from tournament import jobs
from tournament.access import staff_page
from tournament.accounts.decorators import AccountLevel, account_page
from tournament.accounts.forms import show_refusal
from tournament.errors import Refused
from tournament.models import Job, Tournament
from tournament.pages import posted
from tournament.rights import Actor, Right
from tournament.services.tournaments import slug_taken

# In the session, by slug: the name and the backup of each tournament that this browser deleted,
# or the job that knows the backup.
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
            return _delete(request, tournament, actor)
        except Refused as refusal:
            show_refusal(form, refusal)
    record = record_of(tournament)
    return page(
        request,
        "delete",
        form=form,
        record=record,
        results=sum(table.has_results for s in record.sessions for table in s.tables),
        staff=tournament.staff_set.filter(revoked=False).count(),
    )


def _delete(request: HttpRequest, tournament: Tournament, by: Actor) -> HttpResponse:
    if retention.is_large(tournament):
        tournament.check_run_here()
        job = jobs.start(
            tasks.delete,
            {"id": tournament.pk, "by": asdict(by)},
            title=_("Deleting %(name)s") % {"name": tournament.name},
            next_url=reverse("dashboard"),
        )
        kept, onward = [tournament.name, "", str(job.pk)], job.get_absolute_url()
    else:
        kept = [tournament.name, str(deleting.delete(tournament, by=by))]
        onward = tasks.deleted(tournament).tell(request)
    request.session[DELETED] = request.session.get(DELETED, {}) | {tournament.slug: kept}
    return redirect(onward)


@account_page()
@require_POST
def undelete(request: HttpRequest, user: User, name: str) -> HttpResponse:
    deleted = dict(request.session.get(DELETED, {}))
    if name not in deleted:
        raise Http404
    _name, path, *job = deleted.pop(name)
    for done in Job.objects.filter(pk__in=job, state=Job.State.DONE):
        path = done.result and done.result["backup"]
    taken = Tournament.objects.filter(slug=name).exists()
    try:
        with Path(path).open("rb") as file:
            slug = free_slug(name) if taken else name
            response = _bring_in(request, file, user, slug, limited=False)
    except OSError:
        messages.error(request, _("Its backup is no longer in the data folder."))
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        request.session[DELETED] = deleted
        return response
    return redirect("dashboard")


@account_page(AccountLevel.HOST)
def restore(request: HttpRequest, user: User) -> HttpResponse:
    form = RestoreForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            file, slug = form.cleaned_data["file"], form.cleaned_data["slug"]
            return _bring_in(request, file, user, slug, limited=True)
        except Refused as refusal:
            show_refusal(form, refusal)
    return page(request, "restore", form=form)


def _bring_in(
    request: HttpRequest, file: IO[bytes], user: User, slug: str, *, limited: bool
) -> HttpResponse:
    if not restoring.is_large(file):
        tournament = deleting.bring_in(file, user, slug=slug, limited=limited)
        return redirect(tasks.brought_in(tournament).tell(request))
    # What the form can mend is refused now.
    event = identity.of_backup(file, limited=limited)
    if Tournament.objects.filter(slug=slug or event.slug).exists():
        raise slug_taken(slug or event.slug)
    job = jobs.start(
        tasks.bring_in,
        {"user": user.pk, "slug": slug, "limited": limited},
        title=_("Restoring %(name)s") % {"name": event.name[:120]},
        next_url=reverse("dashboard"),
        upload=file.read(),
    )
    return redirect(job)
