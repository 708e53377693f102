"""The match sheet, and what the other shared pages say about matches and the knockout."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from games.sixtysix import sheet
from games.sixtysix.results import describe, match_of
from publishing.pages import people
from scoring.read_model import Record, SessionRecord, TableRecord
from windround.plugins.sixtysix import bracket, rules_summary
from windround.plugins.sixtysix.matches import has_score, score

# More stages than these cannot be read from across a hall.
SCREEN_STAGES = 4


def table(record: Record, table: TableRecord) -> dict[str, Any]:
    match = match_of(table.play.results, record.rules)
    sitting = record.session(table.session)
    live = not (table.finished or record.tournament.final or (sitting and sitting.hidden))
    rows = [
        (line, hand, describe(hand.content, _names(record, table, hand.number)))
        for line, hand in zip(match.lines, table.hands, strict=False)
    ]
    number = len(rows) + 1
    return {
        "match": match,
        "names": _names(record, table, 1),
        "deals": rows,
        "score": score(record, table) if has_score(table) else None,
        "by_score": table.outcome.by_totals,
        "forfeit": bool(sheet.forfeits(table.play)),
        "next_deal": number if live else None,
        "next_dealer": _names(record, table, number)[len(rows) % 2],
    }


def _names(record: Record, table: TableRecord, deal: int) -> list[str]:
    return [player.name if player else "–" for player in people.seated(record, table, deal)]


def session(record: Record, session: SessionRecord) -> dict[str, Any]:
    drawing = bracket.draw(record)
    stages = drawing.stages if drawing else ()
    third = drawing.third_place if drawing else None
    return {
        "scores": {t.number: score(record, t) for t in session.tables if has_score(t)},
        "stage": next((stage for stage in stages if stage.session == session.number), None),
        "third_place": third if third and third.session == session.number else None,
    }


def standings(record: Record) -> dict[str, Any]:
    drawing = bracket.draw(record)
    note = _("The placing in the knockout comes first.") if drawing else ""
    return {"drawing": drawing, "ranking_note": note}


def screen(record: Record) -> dict[str, Any]:
    drawing = bracket.draw(record)
    if drawing is None or not any(stage.session for stage in drawing.stages[-SCREEN_STAGES:]):
        return {}
    return {"drawing": replace(drawing, stages=drawing.stages[-SCREEN_STAGES:])}


def rulebook(record: Record) -> dict[str, Any]:
    return {"sections": rules_summary.sections(record.rules)}
