"""One page to fill in what a ranking report needs of each player. Saving it is an import."""

import json
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from organising.importing.report import BadFile
from organising.importing.services import Upload, import_file
from publishing.exports.kinds import exports_of
from scoring.read_model import PlayerRecord, record_of
from scoring.read_model.participants import filling_places
from tournament import history
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.names import Name, corrected
from tournament.pages import announce
from tournament.rights import Actor, Right

FIELDS = ("first_name", "last_name", "country", "ema_id")
# Django takes 1,000 fields in one form.
PER_PAGE = 160


def _row(sent: QueryDict, player: PlayerRecord) -> dict[str, Any]:
    """What the page shows of a player, and under `saved` what is to be imported."""
    # By id, so that a draw of numbers in another tab cannot move what was typed.
    handle, name = player.local_id, Name.of(player)
    stored = {field: getattr(player, field) for field in FIELDS}
    typed = {field: sent.get(f"{field}-{handle}", stored[field]) for field in FIELDS}
    # Only what was edited is saved, or an old page would bring back a name corrected since.
    shown = QueryDict(sent.get(f"shown-{handle}", ""))
    edited = {field: value for field, value in typed.items() if value != shown.get(field)}
    use_parts = f"use-parts-{handle}" in sent
    after = corrected(name, edited | {"name": ""} if use_parts else edited)
    return (
        stored
        | edited
        | {
            "handle": handle,
            "number": player.number,
            "name": player.name,
            "shown": urlencode(stored),
            "conflicting": name.conflicting and all(name.parts),
            "use_parts": use_parts,
            "saved": {"number": player.number} | stored | edited | after._asdict(),
        }
    )


@staff_page(Right.MANAGE)
def names(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    if "ema" not in exports_of(tournament.game):
        raise Http404
    record = record_of(tournament)
    filling = filling_places(record)
    players = [p for p in record.players.values() if p.ranked or p.id in filling]
    page = Paginator(players, PER_PAGE).get_page(request.GET.get("page"))
    rows = [_row(request.POST, player) for player in page]
    back, refusal = reverse("ema", args=[tournament.slug]), ""
    if request.method == "POST":
        typed = json.dumps([row["saved"] for row in rows]).encode()
        upload = Upload("players", "form", typed, as_written=True, strict=True)
        try:
            # The report is often made after the tournament is final, and no figure changes here.
            with history.change(
                tournament, by=actor, needs=Right.MANAGE, even_if_final=True
            ) as change:
                import_file(tournament, upload, by=actor, back_up=False)
                change.say("player-details", gettext_noop("Filled in players’ names and details."))
        except BadFile as bad:
            refusal = _("Nothing was saved. Mend the marked rows.")
            for problem in bad.report.problems:
                # The importer names its column, which this page does not show.
                column, _colon, cause = problem.text.partition(": ")
                text = cause if column in FIELDS else problem.text
                rows[(problem.row or 1) - 1].setdefault("problems", []).append(text)
        except Refused as other:
            refusal = other.message
        else:
            announce(request, change.entry, _("Saved."))
            return redirect(f"{request.path}?page={page.number + 1}" if page.has_next() else back)
    context = {"rows": rows, "page": page, "refusal": refusal, "back": back}
    status = 400 if refusal else 200
    return TemplateResponse(request, "mcr/ema_names.html", context, status=status)
