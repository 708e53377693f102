"""Downloads that need no login. They are made from the public view, and hold no table's code."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from publishing.printouts import delivery, files
from publishing.printouts.catalogue import DOCUMENTS, documents_of, offered
from publishing.printouts.orders import Edition, usual_paper
from publishing.printouts.source import Source
from publishing.public import public_page, public_record
from scoring.read_model import Record
from tournament.errors import Refused
from tournament.models import Tournament


def _uncached(view: Any) -> Any:
    """Public like `public_page`, but files are too large for the front to keep in memory."""
    view = never_cache(require_safe(view))
    view.public = True
    return view


@public_page
def page(request: HttpRequest, record: Record) -> HttpResponse:
    documents = [document for document in offered(Source(record)) if document.public]
    by_session = [document for document in documents if document.by_session]
    context = {
        "documents": [document for document in documents if not document.by_session],
        "sessions": [
            (
                session,
                [
                    d
                    for d in by_session
                    if not d.grows or any(t.has_results for t in session.tables)
                ],
            )
            for session in record.published
            if session.tables
        ],
    }
    return TemplateResponse(request, "publishing/printouts/downloads.html", context)


@_uncached
def order(request: HttpRequest, slug: str, document: str) -> HttpResponse:
    record = public_record(request, slug)
    # Another game's document is refused in words, further on.
    known = documents_of(record.game).get(document) or DOCUMENTS.get(document)
    if known is None or not known.public:
        raise Http404
    try:
        paper = usual_paper(record.tournament.country)
        asked = delivery.read_order(request, document, paper, public=True)
        # These bound both the size of a visitor's file and how many different ones there are.
        if len(asked.only) > 1 or (known.by_session and asked.session is None):
            raise Refused("too-much", _("Choose one session, and all of its tables or one."))
        edition = Edition(get_object_or_404(Tournament, slug=slug), asked)
        if edition.warning:
            # This computer lacks a font. The visitor's browser will have one for its own language.
            edition = Edition(edition.tournament, replace(asked, format="html"))
        return delivery.deliver(edition)
    except Refused as refusal:
        context = {
            "frame": "publishing/base.html",
            "message": refusal.message,
            "record": record,
            "tournament": record.tournament,
            "game": record.game,
        }
        template = "publishing/printouts/refused.html"
        return TemplateResponse(request, template, context, status=refusal.status)


@_uncached
def file(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    public_record(request, slug)
    tournament = get_object_or_404(Tournament, slug=slug)
    return delivery.send(files.asked_for(tournament, key, public=True))
