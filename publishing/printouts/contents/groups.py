"""The table of each group."""

from django.utils.translation import gettext as _

from publishing.pages.figures import decimal
from publishing.pages.stages import Line, group_stage
from publishing.printouts.layouts.listing import Column, Listing, Row
from publishing.printouts.source import Source
from scoring.read_model import SessionRecord


def groups(source: Source, after: SessionRecord | None) -> list[Listing]:
    record, words = source.record, source.record.game.words
    if (stage := group_stage(record, after.number if after else None)) is None:
        return []
    mark = _("Goes on") if stage.settled else _("Would go on")

    def cells(line: Line) -> Row:
        row = line.row
        return (
            str(row.rank) if stage.begun else "",
            row.player.name,
            row.player.club,
            str(row.played),
            str(len(row.byes) or ""),
            decimal(row.table_points),
            decimal(row.points),
            _("Withdrawn") if row.player.status == "withdrawn" else mark if line.goes_on else "",
        )

    rows: list[Row] = []
    for group in stage.groups:
        rows += [(group.title,), *map(cells, group.lines)]
    columns = (
        Column(_("Rank"), 12, "right", bold=True),
        Column(_("Name"), bold=True),
        Column(_("Club"), 38),
        Column(_("Played"), 15, "right"),
        Column(_("Byes"), 12, "right"),
        Column(_(words.table_points), 23, "right", bold=True),
        Column(_(words.points), 20, "right"),
        Column("", 24, "right"),
    )
    hidden = any(s.hidden and s.groups and s.started for s in record.sessions)
    warning = _("Holds results that are hidden from the public.") if hidden else ""
    note = " ".join(filter(None, (stage.rule, stage.discrepancy, warning)))
    return [Listing(_("Groups"), columns, tuple(rows), note=note, keep_together=True)]
