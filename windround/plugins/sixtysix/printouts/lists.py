"""The crib, the cross-table, and the note on the standings."""

from django.utils.translation import gettext as _

from publishing.pages.figures import decimal, signed
from publishing.printouts.layouts.listing import Column, Listing, Row
from publishing.printouts.layouts.page_frame import batches
from publishing.printouts.source import Source
from windround.plugins.sixtysix import crosstable
from windround.plugins.sixtysix.knockout import stages_of
from windround.plugins.sixtysix.rules_summary import sections

WIDEST_SQUARE = 14
SESSIONS_ACROSS = 8
CELLS_WIDTH = 126


def crib(source: Source) -> Listing:
    record = source.record
    rows: list[Row] = []
    for title, rules in sections(record.rules):
        rows += [(title,), *rules]
    return Listing(
        _("Rules at a glance"),
        (Column("", 52, bold=True, prose=True), Column("", prose=True)),
        tuple(rows),
        note=source.rulebook_note,
        size=10,
        one_page=True,
    )


def ranking_note(source: Source, after: int | None) -> str:
    drawn = any(not s.draft and s.number <= (after or s.number) for s in stages_of(source.record))
    return _("The placing in the knockout comes first.") if drawn else ""


def cross_table(source: Source) -> list[Listing]:
    cross = crosstable.cross_table(source.record, WIDEST_SQUARE)
    if not cross.rows:
        return []
    across = WIDEST_SQUARE if cross.square else SESSIONS_ACROSS
    return [_listing(source, cross, part) for part in batches(len(cross.columns) or 1, across)]


def _listing(source: Source, cross: crosstable.CrossTable, part: slice) -> Listing:
    numbers = cross.columns[part]
    width = min(CELLS_WIDTH / (len(numbers) or 1), 14 if cross.square else 20)
    if cross.square:
        note = _("A score is that of the row’s player against the line that the column names.")
    else:
        note = _("A column for each session. In brackets: the opponent’s line in this table.")
    return Listing(
        _("Cross-table"),
        (
            Column("", 9, "right"),
            Column(_("Name"), bold=True),
            *(Column(str(number), width, "center") for number in numbers),
            Column(_(source.record.game.words.table_points_short), 15, "right", bold=True),
            Column("+/−", 11, "right"),
        ),
        tuple(
            (
                str(line),
                row.player.name,
                *(_cell(cell, cross.square) for cell in cells[part]),
                decimal(row.table_points),
                signed(row.points),
            )
            for line, row, cells in cross.rows
        ),
        note=note,
        size=9,
        row_height=11 if cross.square else 7.2,
    )


def _cell(cell: crosstable.Cell, square: bool) -> str:
    if cell.own or cell.byes:
        return cell.bye or "×"
    scores = (m.score if square else f"{m.score} ({m.line or '–'})" for m in cell.meetings)
    return ", ".join(scores) or "·"
