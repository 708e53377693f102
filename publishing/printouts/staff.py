"""The print page, and printing for staff."""

import re
from base64 import b64encode
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from publishing.printouts import delivery, due, files, pictures, print_log, secrecy, services
from publishing.printouts.catalogue import DOCUMENTS, MORNING, offered
from publishing.printouts.orders import Edition, PrintRequest, logo_of, source_of, usual_paper
from publishing.printouts.rendering import engine
from publishing.printouts.rendering.geometry import PAPERS
from scoring.read_model import Record
from tournament.access import staff_page
from tournament.addresses import hall_url
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.pages import announce
from tournament.rights import Actor, Right


class Due(NamedTuple):
    item: due.Item
    url: str
    printed: datetime | None


def _paper(request: HttpRequest, tournament: Tournament) -> str:
    return str(request.session.get("paper") or usual_paper(tournament.country))


def _language(request: HttpRequest) -> str:
    """That of the paper, which is for the players and need not be the organiser's."""
    for code in (request.GET.get("language"), request.session.get("print-language")):
        if code in dict(settings.LANGUAGES):
            return str(code)
    return translation.get_language() or settings.LANGUAGE_CODE


def _origin(request: HttpRequest) -> str:
    return hall_url(request).rstrip("/")


@staff_page(Right.MANAGE)
def page(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    if request.POST.get("paper") in PAPERS:
        request.session["paper"] = request.POST["paper"]
        return redirect("printouts", tournament.slug)
    if request.POST.get("language") in dict(settings.LANGUAGES):
        request.session["print-language"] = request.POST["language"]
        return redirect("printouts", tournament.slug)
    return _page(request, tournament)


def _page(request: HttpRequest, tournament: Tournament, **more: Any) -> TemplateResponse:
    source = source_of(tournament)
    outdated = print_log.outdated(tournament)
    stale = {(found.document.slug, found.session) for found in outdated}
    fresh = {key: at for key, at in print_log.printed(tournament).items() if key not in stale}
    context = {
        "record": source.record,
        "outdated": outdated,
        "drafts": [s.number for s in source.record.sessions if s.draft and s.tables],
        "due": [
            Due(
                item,
                print_log.address(tournament.slug, item),
                fresh.get((item.document.slug, item.number)),
            )
            for item in due.now(source)
        ],
        "morning": due.summary(due.morning(source)),
        "documents": offered(source),
        "papers": PAPERS,
        "paper": _paper(request, tournament),
        "print_language": _language(request),
        "origin": _origin(request),
        "font_warning": engine.font_warning(_names(source.record, _language(request))),
        "pango_step": "" if engine.available() else engine.how_to_get_pdfs(),
        "logo": b64encode(logo_of(tournament)).decode(),
        "logo_megabytes": pictures.MAX_LOGO_BYTES // 10**6,
    }
    template = "publishing/printouts/page.html"
    return TemplateResponse(request, template, context | more, status=400 if more else 200)


def _names(record: Record, language: str) -> str:
    """All text on paper that may need a system font, our own in this language included."""
    people = (f"{p.name}{p.club}{p.team or ''}" for p in record.players.values())
    rulings = (p.note + p.given_by for p in record.penalties)
    with translation.override(language):
        ours = _("Score sheet")
    return "".join((record.tournament.name, ours, *people, *rulings))


@staff_page(Right.MANAGE)
@require_POST
def logo(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    if "remove" in request.POST:
        entry = services.remove_logo(tournament, by=actor).entry
        announce(request, entry, _("The logo is removed."))
        return redirect("printouts", tournament.slug)
    if (upload := request.FILES.get("logo")) is None:
        return _page(request, tournament, logo_error=_("Choose a picture first."))
    try:
        services.set_logo(tournament, upload.read(pictures.MAX_LOGO_BYTES + 1), by=actor)
    except Refused as refusal:
        return _page(request, tournament, logo_error=refusal.message)
    messages.success(request, _("The logo is saved."))
    return redirect("printouts", tournament.slug)


@staff_page(Right.MANAGE)
@require_POST
def dismiss(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    if found := re.fullmatch(r"([a-z0-9-]+):([0-9]{1,3})", request.POST.get("printout", "")):
        print_log.forget(tournament, found[1], int(found[2]))
    return redirect("printouts", tournament.slug)


@staff_page(Right.RULE)
@require_safe
def order(
    request: HttpRequest, tournament: Tournament, actor: Actor, document: str
) -> HttpResponse:
    if document not in (*DOCUMENTS, MORNING):
        raise Http404
    language = _language(request)
    try:
        paper, origin = _paper(request, tournament), _origin(request)
        asked = delivery.read_order(request, document, paper, origin=origin)
        edition = _edition(tournament, asked, language)
        edition.check_reader(actor)
    except Refused as refusal:
        return _refused(request, refusal)
    with translation.override(language):
        if not edition.warning or "anyway" in request.GET:
            return delivery.deliver(edition)
    context = {"title": edition.title, "warning": engine.font_warning(edition.letters)}
    return TemplateResponse(request, "publishing/printouts/warning.html", context)


def _refused(request: HttpRequest, refusal: Refused) -> HttpResponse:
    context = {"frame": "staff/base.html", "message": refusal.message}
    return TemplateResponse(request, "publishing/printouts/refused.html", context, status=400)


def _edition(tournament: Tournament, asked: PrintRequest, language: str) -> Edition:
    with suppress(Refused), translation.override(language):
        return Edition(tournament, asked)
    # Once more, to be refused in the reader's language and not in the paper's.
    return Edition(tournament, asked)


@staff_page(Right.RULE)
@require_safe
def file(request: HttpRequest, tournament: Tournament, actor: Actor, key: str) -> HttpResponse:
    if found := files.asked_for(tournament, key, public=False):
        try:
            secrecy.check_file(tournament, found, actor)
        except Refused as refusal:
            return _refused(request, refusal)
        print_log.note(found)
    return delivery.send(found)
