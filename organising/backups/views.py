"""Backups as buttons."""

import os
import tempfile
from dataclasses import asdict
from typing import IO, Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from organising.backups import identity, retention, saving, tasks, uploads
from organising.backups.format import SUFFIX
from organising.backups.restoring import is_large
from tournament import jobs
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.pages import form_page
from tournament.rights import Actor, Right

OCCASIONS = {
    "session": gettext_lazy("After a session"),
    "import": gettext_lazy("Before an import"),
    "reseat": gettext_lazy("Before a new seating"),
    "restore": gettext_lazy("Before a restore"),
    "mirror": gettext_lazy("Before another site’s changes"),
    "asked": gettext_lazy("On request"),
}


class UploadForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("Backup file"))


class FolderForm(forms.Form):
    folder = forms.CharField(
        label=gettext_lazy("Second folder"),
        required=False,
        help_text=gettext_lazy("Such as a USB stick. Each backup is copied there too."),
    )


@staff_page(Right.MANAGE)
def backups(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    if "upload" in request.GET:
        return _ask_about_upload(request, tournament, actor)
    wish = request.POST.get("do")
    upload = UploadForm(request.POST, request.FILES) if wish == "upload" else UploadForm()
    folder = FolderForm(request.POST if wish == "folder" else None)
    folder.initial["folder"] = second = retention.second_folder()
    if wish == "folder" and not request.user.is_superuser:
        raise PermissionDenied
    try:
        if upload.is_valid():
            file = upload.cleaned_data["file"]
            if identity.of_backup(file).same_event(identity.of_tournament(tournament)):
                return _replace(request, tournament, actor, file)
            return redirect(f"{request.path}?upload={uploads.keep(tournament, file)}")
        if folder.is_valid():
            retention.set_second_folder(folder.cleaned_data["folder"])
        if folder.is_valid() or wish == "now":
            if problem := retention.copy_to_second_folder(retention.automatic(tournament, "asked")):
                messages.error(request, problem)
            else:
                messages.success(request, _("The backup is up to date."))
            return redirect("backups", tournament.slug)
    except Refused as refusal:
        if wish == "now":
            messages.error(request, refusal.message)
        else:
            form, field = (upload, "file") if wish == "upload" else (folder, "folder")
            form.add_error(field, refusal.message)
    kept = retention.kept_in(retention.folder_of(tournament))
    last = retention.last_changes(tournament, kept)
    occasions = OCCASIONS | ({"session": _("After a game")} if tournament.is_club else {})
    context = {
        "kept": [
            (one, occasions.get(one.occasion, _("Before a deletion")), last.get(one.version))
            for one in kept
        ],
        "upload": upload,
        "folder": folder,
        "first_folder": retention.folder_of(tournament),
        "second_missing": second and not os.access(second, os.F_OK),
        "second_behind": second and kept and not retention.in_second_folder(kept[0].path),
    }
    return form_page(request, "organising/backups/backups.html", context)


def _ask_about_upload(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    """Another event's backup replaces this tournament only after a second look."""
    onward: HttpResponse = redirect("backups", tournament.slug)
    path = uploads.find(tournament, request.GET["upload"])
    if path is None:
        messages.error(request, _("That file is no longer here. Choose it again."))
        return onward
    try:
        with path.open("rb") as file:
            if request.method != "POST":
                events = [
                    (_("In the file"), identity.of_backup(file)),
                    (_("This tournament"), identity.of_tournament(tournament)),
                ]
                template = "organising/backups/other_event.html"
                return TemplateResponse(request, template, {"events": events})
            if request.POST.get("do") == "replace":
                onward = _replace(request, tournament, actor, file)
    except Refused as refusal:
        messages.error(request, refusal.message)
    path.unlink(missing_ok=True)
    return onward


@staff_page(Right.MANAGE)
def download(request: HttpRequest, tournament: Tournament, actor: Actor, name: str = "") -> Any:
    file: IO[bytes]
    if name:
        kept = _kept(tournament, name)
        file, made = kept.path.open("rb"), kept.made
    else:
        file, made = tempfile.TemporaryFile(), timezone.now()  # noqa: SIM115
        saving.save(tournament, file)
        file.seek(0)
    filename = f"{tournament.slug}-{timezone.localtime(made):%Y-%m-%d-%H%M}{SUFFIX}"
    return FileResponse(file, as_attachment=True, filename=filename)


@staff_page(Right.MANAGE)
@require_POST
def go_back(request: HttpRequest, tournament: Tournament, actor: Actor, name: str) -> HttpResponse:
    try:
        with _kept(tournament, name).path.open("rb") as file:
            return _replace(request, tournament, actor, file, limited=False)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("backups", tournament.slug)


def _kept(tournament: Tournament, name: str) -> retention.StoredBackup:
    if kept := retention.find(tournament, name):
        return kept
    raise Http404


def _replace(
    request: HttpRequest, tournament: Tournament, by: Actor, file: IO[bytes], limited: bool = True
) -> HttpResponse:
    slug = tournament.slug
    if not is_large(file, tournament):
        return redirect(tasks.replace_now(file, slug, by, limited).tell(request))
    tournament.check_run_here()
    file.seek(0)
    job = jobs.start(
        tasks.replace,
        {"by": asdict(by), "limited": limited},
        title=_("Restoring %(name)s") % {"name": tournament.name},
        next_url=reverse("backups", args=[slug]),
        upload=file.read(),
    )
    return redirect(job)
