"""The sum rows of signed sheets: one row for each person at a table."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from django.utils.translation import gettext as _

from games.table import Play, SignedTotals, Stint
from organising.importing.parsers import cells
from organising.importing.report import Remark
from organising.importing.rows import Row, Source, Write, between, place
from scoring.models import Totals
from scoring.read_model import TableRecord
from scoring.read_model.tables import reckoned
from scoring.services.totals import MOST_POINTS
from tournament.formatting import figure, some
from tournament.history import Change


@dataclass
class TotalsRows:
    table: TableRecord
    rows: list[Row] = field(default_factory=list)
    points: dict[Stint, tuple[Row, int]] = field(default_factory=dict)


def plan(source: Source) -> Write:
    sheets: dict[int, TotalsRows] = {}
    for row in source.rows():
        table, player = source.table(row), row.get("player", source.player)
        points = row.need("points", between(-MOST_POINTS, MOST_POINTS))
        if table is None:
            continue
        sheet = sheets.setdefault(table.id, TotalsRows(table))
        sheet.rows.append(row)
        if player is None and not cells.is_blank(row.cells.get("player", "")):
            continue
        own = [s for s in table.play.stints if s.player == (player.id if player else None)]
        free = sorted((s for s in own if s not in sheet.points), key=lambda s: s.from_hand)
        if free:
            sheet.points[free[0]] = row, points or 0
        elif player is None:
            row.refuse(_("“%(column)s” is empty. Fill it in."), column="player")
        elif own:
            text = _("%(name)s already has a total in row %(row)s.")
            row.refuse(text, name=source.name(player.id), row=sheet.points[own[0]][0].number)
        else:
            source.refuse_stranger(row, player, table)
    found = {pk: _signed(sheet, source) for pk, sheet in sheets.items()}
    signed = {pk: new for pk, new in found.items() if new and _compare(sheets[pk], new, source)}

    def write(change: Change) -> None:
        ids = dict(Totals.objects.filter(tournament=change.tournament).values_list("table", "id"))
        rows = (
            Totals(
                pk=ids.get(table),
                table_id=table,
                points=list(new.points),
                shares=[list(share) for share in new.shares],
                stands=new.stands,
                accepted=new.accepted,
                entered_by=change.by.name[:120],
            )
            for table, new in signed.items()
        )
        fields = ["points", "shares", "stands", "accepted", "entered_by", "revision"]
        Totals.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["id"], update_fields=fields
        )

    return write


def _marked(sheet: TotalsRows, column: str) -> bool:
    return True in [row.get(column, cells.yes) for row in sheet.rows]


def _signed(sheet: TotalsRows, source: Source) -> SignedTotals | None:
    table, first = sheet.table, sheet.rows[0]
    stands, query = _marked(sheet, "stands"), _marked(sheet, "query")
    if any(row.bad for row in sheet.rows):
        return None
    where = place(table.session, table.number)
    earned = {stint: points for stint, (_row, points) in sheet.points.items()}
    absent = [stint for stint in table.play.stints if stint not in earned]
    if missing := [source.name(s.player) for s in absent if s.player and s.from_hand == 1]:
        first.refuse(_("%(place)s has no total for %(names)s."), place=where, names=some(missing))
        return None
    # An empty chair's total is nobody's, so lists often leave it out.
    chairs = [stint for stint in absent if stint.player is None and stint.from_hand == 1]
    if chairs:
        earned[chairs[0]] = -sum(earned.values())
    seats = range(len(source.record.game.seats))
    points = tuple(sum(n for stint, n in earned.items() if stint.seat == seat) for seat in seats)
    shares = sorted((s.seat, s.from_hand, n) for s, n in earned.items() if s.from_hand > 1)
    new = SignedTotals(points, tuple(shares), stands, accepted=sum(points) != 0 and not query)
    old = table.play.signed
    if old and (old.points, old.shares) == (new.points, new.shares):
        # A file that does not speak of a ruling leaves it as it is.
        new = new if source.has("stands") else replace(new, stands=old.stands)
        if new == old:
            return new
    facts = {"place": where, "sum": f"{sum(points):+}"}
    if new.accepted and not source.as_written:
        text = _(
            "the totals of %(place)s sum to %(sum)s, not to zero. Mend them, or import them as "
            "written."
        )
        source.report.problems.append(Remark(first.number, text % facts, "as-written"))
    elif new.accepted:
        first.warn(_("the totals of %(place)s sum to %(sum)s, and count as written."), **facts)
    return new


def _compare(sheet: TotalsRows, new: SignedTotals, source: Source) -> bool:
    table, first, old = sheet.table, sheet.rows[0], sheet.table.play.signed
    source.report.counts["same" if old == new else "changed" if old else "new"] += 1
    if old == new:
        return False
    if old:
        was, now = (" / ".join(map(str, totals.points)) for totals in (old, new))
        text = _("%(place)s: the totals %(old)s become %(new)s.")
        first.tell(text, place=place(table.session, table.number), old=was, new=now)
    after = reckoned(table, source.record.game, source.record.rules, signed=new)
    source.check_table(first, table, after)
    if source.has("table_points"):
        _check_table_points(sheet, after, source)
    return True


def _check_table_points(sheet: TotalsRows, now: TableRecord, source: Source) -> None:
    """Table points are never stored, but a file that has them is a check on ours."""
    ours = {line.player: line.table_points for line in now.outcome.lines}
    for stint, (row, _points) in sheet.points.items():
        try:
            theirs = cells.fraction(row.cells.get("table_points", ""))
        except cells.BadCell:
            continue
        if stint.player and abs(theirs - ours[stint.player]) > Fraction(1, 20):
            text = _(
                "the file gives %(name)s %(theirs)s table points, but the points earn %(ours)s."
            )
            facts = {"theirs": figure(theirs), "ours": figure(ours[stint.player])}
            row.warn(text, name=source.name(stint.player), **facts)


def warn_of_difference(row: Row, table: TableRecord, play: Play, source: Source) -> None:
    """Kept for programs written against 0.1.0."""
    outcome = source.record.game.reckon(play, source.record.rules)
    source.check_table(row, table, replace(table, play=play, outcome=outcome))
