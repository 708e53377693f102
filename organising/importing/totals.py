"""The sum rows of signed sheets: one row for each person at a table."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from django.utils.translation import gettext as _

from games.messages import Breach
from games.table import Play, SignedTotals, Stint
from organising.importing.parsers import cells
from organising.importing.parsers.headers import key, words
from organising.importing.parsers.vocabulary import BYE
from organising.importing.penalties import store_fouls
from organising.importing.report import Remark
from organising.importing.rows import Row, Source, Write, between, place
from organising.importing.stages import cross_checks
from organising.importing.stages.contents import wind
from organising.importing.stages.table import Why
from organising.importing.totals_penalties import SheetPenalties
from scoring.models import Totals
from scoring.read_model import PlayerRecord, TableRecord
from scoring.read_model.tables import reckoned
from scoring.services.totals import MOST_POINTS
from tournament.formatting import say, some
from tournament.history import Change


@dataclass
class TotalsRows:
    table: TableRecord
    rows: list[Row] = field(default_factory=list)
    points: dict[Stint, tuple[Row, int]] = field(default_factory=dict)

    @property
    def by_player(self) -> dict[int, Row]:
        return {stint.player: row for stint, (row, _points) in self.points.items() if stint.player}


def plan(source: Source) -> Write:
    sheets: dict[int, TotalsRows] = {}
    for _line, rows in groupby(source.rows(), key=lambda row: row.number):
        line = list(rows)
        for row in line:
            _read(row, sheets, source)
        if source.has("total"):
            cross_checks.points_and_total(line)
    played = {pk: sheet for pk, sheet in sheets.items() if _is_played(sheet, source)}
    found = {pk: _signed(sheet, source) for pk, sheet in played.items()}
    penalties = SheetPenalties(source)
    signed = {
        pk: new for pk, new in found.items() if new and _compare(sheets[pk], new, penalties, source)
    }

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
        store_fouls(change, penalties.new)

    return write


def _read(row: Row, sheets: dict[int, TotalsRows], source: Source) -> None:
    player, cell = row.get("player", source.player), row.cells.get("points", "")
    nobody = cells.is_blank(row.cells.get("player", ""))
    table = source.table(row) if row.cells.get("table") else _table_of(row, player, source)
    if table is None:
        return
    sheet = sheets.setdefault(table.id, TotalsRows(table))
    stints = table.play.stints
    if nobody and (seat := _seat(row, source)) is not None:
        own = [s for s in stints if s.seat == seat]
    else:
        own = [s for s in stints if s.player == (player.id if player else None)]
    free = sorted((s for s in own if s not in sheet.points), key=lambda s: s.from_hand)
    so_far = sum(points for _row, points in sheet.points.values())
    is_sum = nobody and not free and cells.is_whole(cell) and cells.whole(cell) == so_far
    if is_sum and sheet.points and source.leave_out(row, Why.SUM):
        return
    sheet.rows.append(row)
    points = row.get("points", between(-MOST_POINTS, MOST_POINTS))
    if player is None and not nobody:
        return
    if free:
        sheet.points[free[0]] = row, points or 0
        cross_checks.seat_and_seating(row, free[0], source)
    elif player is None:
        row.refuse(_("“%(column)s” is empty. Fill it in."), column=row.title("player"))
    elif own:
        text = _("%(name)s already has a total in row %(row)s.")
        row.refuse(text, name=source.name(player.id), row=sheet.points[own[0]][0].shown)
    else:
        source.refuse_stranger(row, player, table)


def _seat(row: Row, source: Source) -> int | None:
    """Of a file that gives each seat's points, and leaves it to the seating who sat there."""
    codes = [seat.code for seat in source.record.game.all_seats]
    seat = wind(cell := row.cells.get("seat", "")) or cell
    return codes.index(seat) if seat in codes and "player" not in row.places else None


def _table_of(row: Row, player: PlayerRecord | None, source: Source) -> TableRecord | None:
    """Of a row that names no table: the seating says where its player sat."""
    nothing = _is_nothing(row.cells.get("points", "")) or key(row.cells.get("points", "")) in words(
        BYE
    )
    if player is None:
        if not row.bad and not (nothing and source.leave_out(row, Why.SUM)):
            row.need("player", source.player)
        return None
    if nothing and (name := row.cells.get("session", "")).isdigit():
        session = source.record.session(int(name))
        # A sheet may have more columns than there are sessions, and a player may sit one out.
        if not session or session.draft or player.id not in session.table_of:
            return None
    if (session := row.need("session", source.session)) is None:
        return None
    if table := session.table_of.get(player.id):
        row.cells["table"] = str(table.number)
        return source.table(row)
    text = _("%(name)s has no seat in session %(session)s.")
    row.refuse(text, name=source.name(player.id), session=session.number)
    return None


def _is_nothing(cell: str) -> bool:
    return cells.is_blank(cell) or (cells.is_whole(cell) and cells.whole(cell) == 0)


def _is_played(sheet: TotalsRows, source: Source) -> bool:
    """A sheet made in advance has zeros or blanks at the tables that are still to play."""
    table, first, grid = sheet.table, sheet.rows[0], source.grid
    written = [row.cells.get("points", "") for row in sheet.rows]
    # Zeros are a result in our own exports, and wherever something else says that it was played.
    vouched = not any(map(cells.is_blank, written)) and (
        source.as_written
        or source.has("stands")
        or (table.finished and not any(table.outcome.totals))
        or any(grid.table.choices.rows.get(row.number) for row in sheet.rows)
        or not all(_is_nothing(row.cells.get("penalty", "")) for row in sheet.rows)
    )
    if vouched or any(row.bad for row in sheet.rows) or not all(map(_is_nothing, written)):
        for row in sheet.rows:
            if cells.is_blank(row.cells.get("points", "")):
                row.need("points", cells.whole)
        return True
    text = _("%(place)s has only zeros or blanks, and was left out as not played yet.")
    facts = {"place": place(table.session, table.number)}
    source.report.warnings.append(Remark(first.number, text % facts, "as-written"))
    if not any(meaning.session for meaning in grid.found.meanings):
        grid.table.left_out |= {row.number: Why.UNPLAYED for row in sheet.rows}
    return False


def _marked(sheet: TotalsRows, column: str) -> bool:
    return True in [row.get(column, cells.yes) for row in sheet.rows]


def _signed(sheet: TotalsRows, source: Source) -> SignedTotals | None:
    table, first, game = sheet.table, sheet.rows[0], source.record.game
    stands, query = _marked(sheet, "stands"), _marked(sheet, "query")
    if any(row.bad for row in sheet.rows):
        return None
    where = place(table.session, table.number)
    earned = {stint: points for stint, (_row, points) in sheet.points.items()}
    absent = [stint for stint in table.play.stints if stint not in earned]
    if missing := [source.name(s.player) for s in absent if s.player and s.from_hand == 1]:
        first.refuse(_("%(place)s has no total for %(names)s."), place=where, names=some(missing))
        return None
    # Scores that have the penalties taken off already balance once those are put back.
    amounts = SheetPenalties.amounts(sheet.by_player)
    if game.totals_sum_to_zero and sum(earned.values()) == sum(amounts.values()) != 0:
        for stint in earned:
            earned[stint] -= amounts.pop(stint.player or 0, 0)
    # An empty chair's total is nobody's, so lists often leave it out.
    chairs = [stint for stint in absent if stint.player is None and stint.from_hand == 1]
    if chairs:
        earned[chairs[0]] = -sum(earned.values())
    seats = range(len(game.seats_at(table.play)))
    points = tuple(sum(n for stint, n in earned.items() if stint.seat == seat) for seat in seats)
    shares = sorted((s.seat, s.from_hand, n) for s, n in earned.items() if s.from_hand > 1)
    new = SignedTotals(points, tuple(shares), stands, game.imbalance(points) != 0 and not query)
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
    return new if _can_be(new, first, where, source) else None


def _can_be(new: SignedTotals, first: Row, where: str, source: Source) -> bool:
    """Imported as written, what cannot be is kept as a query."""
    game, rules, text = source.record.game, source.record.rules, _("%(place)s: %(why)s")
    try:
        game.check_totals(new, rules)
    except Breach as breach:
        if not source.as_written:
            first.refuse(text, place=where, why=say(breach.phrase))
        return source.as_written
    if doubt := game.doubt_totals(new.points, rules):
        first.warn(text, place=where, why=say(doubt))
    return True


def _compare(
    sheet: TotalsRows, new: SignedTotals, penalties: SheetPenalties, source: Source
) -> bool:
    table, first, old = sheet.table, sheet.rows[0], sheet.table.play.signed
    game, rules = source.record.game, source.record.rules
    fouls = penalties.take(table, sheet.by_player)
    same = old == new and not fouls
    source.report.counts["same" if same else "changed" if old else "new"] += 1
    if same:
        return False
    if old and old != new:
        was, now = (" / ".join(map(str, totals.points)) for totals in (old, new))
        text = _("%(place)s: the totals %(old)s become %(new)s.")
        first.tell(text, place=place(table.session, table.number), old=was, new=now)
    rulings = (*table.play.rulings, *game.rule(fouls, rules))
    after = reckoned(table, game, rules, signed=new, rulings=rulings)
    source.check_table(first, table, after)
    if source.has("table_points"):
        cross_checks.points_and_table_points(sheet.by_player, after, source)
    return True


def warn_of_difference(row: Row, table: TableRecord, play: Play, source: Source) -> None:
    """Kept for programs written against 0.1.0."""
    outcome = source.record.game.reckon(play, source.record.rules)
    source.check_table(row, table, replace(table, play=play, outcome=outcome))
