"""The check before the report is sent."""

from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from games.rankings.events import base_rank
from publishing.exports.kinds import exports_of
from scoring.read_model import record_of
from scoring.read_model.participants import participants
from tournament.access import staff_page
from tournament.models import Tournament
from tournament.rights import Actor, Right
from windround.plugins.mcr.ema import mers, report


@staff_page(Right.MANAGE)
@require_safe
def ema(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    if "ema" not in exports_of(tournament.game):
        raise Http404
    record = record_of(tournament)
    gaps = report.gaps(record)
    placed = participants(record)
    listed = {row.player.id for row in placed}
    left_out = [player for player in record.players.values() if player.id not in listed]
    context = {
        "participants": len(placed),
        "ranked": len(record.standings),
        "substitutes": [row for row in placed if not row.player.ranked],
        "most_substitutes": mers.MOST_SUBSTITUTES,
        "struck": [player for player in left_out if player.struck],
        "stand_ins": [player for player in left_out if not player.struck],
        "gaps": gaps,
        "ready": all(gap.harmless for gap in gaps),
        "weight": report.weight(record),
        "rows": [
            (*cells[2:10], base_rank(row.rank, len(placed)))  # from the place to the country
            for cells, row in zip(report.listing(record).rows, placed, strict=True)
        ],
    }
    return TemplateResponse(request, "mcr/ema.html", context)
