"""Past events and their places from files, all or nothing."""

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.models import RankedEvent, Ranking
from clubs.people.rights import Editor
from clubs.rankings import services, standings, tournaments
from clubs.rankings.changes import Draft, Kind, changing
from clubs.rankings.importing import events, report, results
from clubs.rankings.importing.sheets import BadFile, Outcome, Row, read_sheet
from organising.importing.parsers.cells import clean
from tournament.errors import Refused

__all__ = ["KINDS", "BadFile", "Outcome", "import_file"]

KINDS = ("events", "results", "report")


def import_file(
    ranking: Ranking,
    kind: str,
    name: str,
    data: bytes,
    *,
    by: Editor,
    dry_run: bool = False,
    encoding: str = "",
) -> Outcome:
    """An EMA report is known by its columns, whatever `kind` says. With no `kind`, all are."""
    if kind and kind not in KINDS:
        message = _("A list reads no “%(kind)s”. Choose from: %(known)s.")
        raise Refused("unknown-kind", message % {"kind": kind, "known": ", ".join(KINDS)}, "kind")
    readers = {report.LAYOUT.kind: report, events.LAYOUT.kind: events, results.LAYOUT.kind: results}
    layouts = [one.LAYOUT for own, one in readers.items() if kind in ("", own) or one is report]
    outcome = Outcome(name)
    sheet = read_sheet(data, layouts, outcome, encoding)
    with changing(ranking, by, Draft(Kind.IMPORT, name)):
        tournaments.refresh(ranking)
        before = standings.doubles(ranking.events.all())
        readers[sheet.layout.kind].read(ranking, sheet, outcome, by)
        outcome.check()
        after = standings.doubles(every := list(ranking.events.all()))
        for event in every:
            if event.pk in after and event.pk not in before:
                outcome.warnings.append(standings.told_double(event, after[event.pk]))
        transaction.set_rollback(dry_run)
    return outcome


def enter_result(event: RankedEvent, cells: dict[str, str], *, by: Editor) -> Outcome:
    """One row of a file of results, typed into a form."""
    outcome = Outcome(str(event))
    with changing(event.ranking, by, Draft(Kind.PLACE, event), event):
        services.check_ours(event)
        with outcome.reading(0):
            row = Row(0, {name: clean(cell, guarded=False) for name, cell in cells.items()})
            results.store(event.ranking, [results.placed(row, event)], outcome, by)
        outcome.check()
    return outcome
