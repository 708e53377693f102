"""The public pages that only Sixty-Six has."""

from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse

from games.sixtysix.rulebook import Rulebook
from publishing.public import public_page
from scoring.read_model import Record
from windround.plugins.sixtysix import crosstable
from windround.plugins.sixtysix.bracket import draw

WIDEST_SQUARE = 16


@public_page
def bracket(request: HttpRequest, record: Record) -> TemplateResponse:
    if not isinstance(record.rules, Rulebook):
        raise Http404
    context = {"section": "bracket", "drawing": draw(record)}
    return TemplateResponse(request, "sixtysix/pages/bracket.html", context)


@public_page
def cross_table(request: HttpRequest, record: Record) -> TemplateResponse:
    if not isinstance(record.rules, Rulebook):
        raise Http404
    context = {"section": "cross-table", "cross": crosstable.cross_table(record, WIDEST_SQUARE)}
    return TemplateResponse(request, "sixtysix/pages/cross_table.html", context)
