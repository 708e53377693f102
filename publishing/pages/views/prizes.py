"""The winners of the prizes that have been revealed."""

from django.http import HttpRequest
from django.template.response import TemplateResponse

from publishing.pages.prizes import by_contest
from publishing.public import public_page
from scoring.read_model import Record


@public_page
def prizes(request: HttpRequest, record: Record) -> TemplateResponse:
    to_play = any(not session.finished and not session.hidden for session in record.sessions)
    context = {
        "section": "prizes",
        "contests": by_contest(record, record.prizes),
        "provisional": to_play and not record.tournament.final,
    }
    return TemplateResponse(request, "publishing/prizes.html", context)
