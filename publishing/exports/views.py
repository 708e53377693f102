"""Every export in one click: all of it for the organiser, the public view for anyone."""

from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from publishing.exports.kinds import exports_of
from publishing.exports.writers import BYTE_ORDER_MARK, FORMATS, Listing
from publishing.public import public_page
from scoring.read_model import Record, record_of
from tournament.access import staff_page
from tournament.models import Tournament
from tournament.rights import Actor, Right


@staff_page(Right.MANAGE)
@require_safe
def exports(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    found = exports_of(tournament.game).values()
    context = {
        "results": [export for export in found if not export.importable],
        "sources": [export for export in found if export.importable],
    }
    return TemplateResponse(request, "publishing/exports/list.html", context)


@staff_page(Right.MANAGE)
@require_safe
def export(request: HttpRequest, tournament: Tournament, actor: Actor, kind: str) -> HttpResponse:
    if not (found := exports_of(tournament.game).get(kind)):
        raise Http404
    return download(request, f"{tournament.slug}-{kind}", found.listing(record_of(tournament)))


@public_page
def public_export(request: HttpRequest, record: Record, kind: str) -> HttpResponse:
    found = exports_of(record.game).get(kind)
    if not (found and found.public):
        raise Http404
    return download(request, f"{record.tournament.slug}-{kind}", found.listing(record))


def download(request: HttpRequest, name: str, listing: Listing) -> HttpResponse:
    ending = request.GET.get("format", "csv")
    if ending not in FORMATS:
        raise Http404
    # Without the mark, Excel reads a CSV in the computer's own code page and garbles 李梅.
    mark = BYTE_ORDER_MARK if ending == "csv" else b""
    response = HttpResponse(mark + FORMATS[ending].write(listing), FORMATS[ending].content_type)
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{ending}") or ""
    return response
