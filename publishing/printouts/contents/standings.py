"""The standings of players and of teams."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from publishing.pages import adjustments
from publishing.pages.figures import decimal
from publishing.pages.stages import order_note
from publishing.printouts.layouts.listing import Column, Listing
from publishing.printouts.source import Source
from scoring.read_model import Record, SessionRecord
from scoring.read_model.records import Row


def standings(source: Source, after: SessionRecord | None) -> list[Listing]:
    record, words = source.record, source.record.game.words
    number = after.number if after and after is not record.sessions[-1] else None
    rows, teams = record.rows(number), record.team_rows(number)
    if not rows:
        return []
    # The public view of a final tournament has no final standings while sessions are hidden.
    final = record.final_standings is not None and number is None
    mark = pgettext("standings", "Final") if final else pgettext("standings", "Provisional")
    note = _progress(record, number)
    figures = (
        Column(_(words.table_points), 23, "right", True),
        Column(_(words.points), 21, "right"),
    )
    columns = [
        (Column(_("Rank"), 13, "right", bold=True), [str(row.rank) for row in rows]),
        (Column(_("No."), 14, "right"), [str(row.player.number) for row in rows]),
        (Column(_("Name"), bold=True), [_name(row) for row in rows]),
        (Column(_("Country"), 16, "center"), [row.player.country for row in rows]),
        (Column(_("Team"), 34), [str(row.player.team or "") for row in rows]),
        (Column(_("Played"), 15, "right"), [str(row.played) for row in rows]),
        (figures[0], [decimal(row.table_points) for row in rows]),
        (figures[1], [decimal(row.points) for row in rows]),
    ]
    if words.tie_break:
        tie_breaks = [decimal(row.tie_break) for row in rows]
        columns.append((Column(_(words.tie_break), 21, "right"), tie_breaks))
    headings, cells = zip(*(column for column in columns if any(column[1])), strict=True)
    players = tuple(zip(*cells, strict=True))
    order = words.tie_break_note and _(words.tie_break_note)
    told = " ".join(filter(None, [note, _ranking_note(source, number), order]))
    sums = tuple(" · ".join(adjustments.named_sums(record, row)) for row in rows)
    lists = [Listing(_("Standings"), headings, players, mark, told, remarks=sums)]
    if teams:
        lines = tuple(
            (str(row.rank), row.team.name, decimal(row.table_points), decimal(row.points))
            for row in teams
        )
        headings = (columns[0][0], Column(_("Team"), bold=True), *figures)
        told = f"{note} {adjustments.teams_note(rows)}".strip()
        lists.append(Listing(_("Team standings"), headings, lines, mark, told))
    return lists


def _ranking_note(source: Source, after: int | None) -> str:
    """Why someone may stand above a higher total."""
    explain = getattr(source.own, "ranking_note", None)
    own = explain(source, after) if explain else ""
    why = own or adjustments.finalists_note(source.record, source.record.rows(after))
    return f"{why} {order_note(source.record, after)}".strip()


def _name(row: Row) -> str:
    if row.disqualified:
        return _("%(name)s (disqualified)") % {"name": row.player.name}
    if row.finalist:
        return _("%(name)s (finalist)") % {"name": row.player.name}
    if row.semi_finalist:
        return _("%(name)s (semi-finalist)") % {"name": row.player.name}
    return row.player.name


def _progress(record: Record, after: int | None) -> str:
    """How much play the figures hold."""
    sessions = [s for s in record.published if after is None or s.number <= after]
    counted = [s for s in sessions if any(table.finished for table in s.tables)]
    if not counted:
        return _("No table has finished yet.")
    values = {"number": counted[-1].number, "count": len(record.sessions)}
    sentences = [_("After session %(number)s of %(count)s.") % values]
    if waiting := sum(not table.finished for s in counted for table in s.tables):
        sentences.append(_("Tables not yet counted: %(count)s.") % {"count": waiting})
    if any(session.hidden for session in counted):
        sentences.append(_("Holds results that are hidden from the public."))
    return " ".join(sentences)
