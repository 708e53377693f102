"""A session's seating, and one table's sheet."""

from itertools import accumulate
from typing import Any

from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext

from publishing.pages import charts, games, people, progress
from publishing.public import public_page
from publishing.public.memo import once
from scoring.read_model import Record, TableRecord


@public_page
def session(request: HttpRequest, record: Record, number: int | None = None) -> TemplateResponse:
    """With no number it follows the event, so that one address serves all day."""
    found = progress.current(record) if number is None else record.session(number)
    if found is None and number is not None:
        raise Http404
    context: dict[str, Any] = {"section": "tables", "session": found}
    context["numbers"] = [other.number for other in record.published]
    if found:
        context |= games.part("session", record, found)
        scores = context.get("scores", {})

        def listed() -> list[object]:
            return [
                (t, people.kept_sitters(record, t, scores.get(t.number, ())), progress.under_way(t))
                for t in found.tables
            ]

        context |= {
            "clock": progress.clock(found),
            "tables": once(record, ("tables", found.number), listed),
            "byes": [record.players[player] for player in found.byes],
        }
    return TemplateResponse(request, "publishing/session.html", context)


def running_totals(table: TableRecord) -> list[list[int]]:
    """By seat: the total at the start and after each result, with penalties where they fell."""
    steps = [[0] * len(table.outcome.totals), *map(list, table.outcome.payments)]
    for ruling in table.play.rulings:
        step = steps[min(ruling.foul.hand or 0, len(steps) - 1)]
        for seat, points in enumerate(table.outcome.charges.get(ruling.foul.id, ())):
            step[seat] += points
    return [list(accumulate(column)) for column in zip(*steps, strict=True)]


@public_page
def table(request: HttpRequest, record: Record, session: int, table: int) -> TemplateResponse:
    sitting = record.session(session)
    found = sitting.table(table) if sitting else None
    if sitting is None or found is None:
        raise Http404
    fouls = {ruling.foul.id for ruling in found.play.rulings}
    at = sitting.tables.index(found)
    context: dict[str, Any] = {
        "section": "tables",
        "session": sitting,
        "table": found,
        "under_way": progress.under_way(found),
        "clock": progress.clock(sitting, found),
        "sitters": people.sitters(record, found),
        "penalties": people.penalties(record, (p for p in record.penalties if p.foul.id in fouls)),
        "previous": sitting.tables[at - 1] if at else None,
        "next": sitting.tables[at + 1] if at + 1 < len(sitting.tables) else None,
    }
    if (played := len(found.outcome.payments)) and not found.outcome.by_totals:
        names = [_name(player) for player in people.seated(record, found, played)]
        totals = running_totals(found)
        labels = [str(number) for number in range(max(played, 4) + 1)]
        context |= {
            "chart": charts.totals(list(zip(names, totals, strict=True)), labels),
            "chart_rows": list(enumerate(zip(*totals, strict=True)))[1:],
        }
    context |= games.part("table", record, found)
    if "game_part" not in context:
        context["described"] = [
            record.game.describe(result, [_name(p) for p in people.seated(record, found, number)])
            for number, result in enumerate(found.play.results[:played], 1)
        ]
    return TemplateResponse(request, "publishing/table.html", context)


def _name(player: object) -> str:
    return str(player) if player else gettext("Empty chair")
