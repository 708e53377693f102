"""What every game's judge does when it is opened from a tournament or from a table."""

from django.contrib import messages
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from scoring.read_model import Record, TableRecord
from tournament.access import actor_for
from tournament.errors import Refused
from tournament.models import Entry, Tournament
from tournament.pages import announce


class RulingChanged(Refused):
    """The referee agreed to something other than what would now be recorded."""

    def __init__(self) -> None:
        message = _("Nothing was recorded, because the ruling has changed. Read it once more.")
        super().__init__("ruling-changed", message)


def named_tournament(request: HttpRequest) -> Tournament | None:
    """The one that `?t=SLUG` names, if the reader may see it."""
    slug = request.GET.get("t", "")
    found = Tournament.objects.filter(slug=slug).first() if slug and slug.isprintable() else None
    return None if found and found.private and actor_for(request, found) is None else found


def published_table(record: Record, session: int, table: int) -> TableRecord:
    sitting, seated = record.session(session), record.table(session, table)
    if not sitting or sitting.draft or not seated:
        raise Http404
    return seated


def form_action(request: HttpRequest, name: str, number: object) -> str:
    """The page's address with its result's number fixed, as the next one moves with the sheet."""
    query = request.GET.copy()
    query.pop("only", None)
    query[name] = str(number)
    return f"{request.path}?{query.urlencode()}"


def announce_recorded(request: HttpRequest, entry: Entry | None, text: str) -> None:
    if entry:
        announce(request, entry, text)
    else:
        messages.info(request, _("That is on the sheet already, and was not added again."))
