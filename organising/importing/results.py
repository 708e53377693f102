"""Hands or deals, whichever the game has. A row adds a result or corrects one; none is removed."""

from dataclasses import dataclass, field, replace
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games import void_wins
from games.messages import Breach
from games.table import Result, seat_of
from organising.importing.parsers import cells, vocabulary
from organising.importing.parsers.cells import BadCell
from organising.importing.parsers.headers import key, words
from organising.importing.rows import Row, Source, Write, label, place
from scoring.desk.sheet_format import SheetFormat
from scoring.models import Hand
from scoring.read_model import HandRecord, PlayerRecord, TableRecord
from scoring.read_model.tables import reckoned
from scoring.resultfiles import ResultFile, result_file
from tournament.formatting import say
from tournament.history import Change
from tournament.models import Table, journal
from tournament.registry import hook


@dataclass
class ResultRows:
    """The file's rows for one table, by number. A bad row has no result."""

    table: TableRecord
    rows: dict[int, tuple[Row, Result | None]] = field(default_factory=dict)
    last: int | None = None


@dataclass
class Writes:
    new: list[tuple[int, int, Result]] = field(default_factory=list)
    corrected: dict[tuple[int, int], HandRecord] = field(default_factory=dict)
    ended: list[int] = field(default_factory=list)

    def __call__(self, change: Change) -> None:
        name = change.by.name[:120]
        # A batch at a time, since a model's instance is many times the size of its row.
        for start in range(0, len(self.new), 2000):
            Hand.objects.bulk_create(
                Hand(table_id=table, number=number, content=result, entered_by=name)
                for table, number, result in self.new[start : start + 2000]
            )
        for tables in journal.batches(sorted({table for table, _number in self.corrected})):
            hands = Hand.objects.filter(table__in=tables)
            amended = [hand for hand in hands if (hand.table_id, hand.number) in self.corrected]
            for hand in amended:
                new = self.corrected[hand.table_id, hand.number]
                hand.content, hand.void_wins, hand.by_player = new.content, new.void_wins, False
                hand.amended_by, hand.amended_at = name, timezone.now()
            fields = ["content", "void_wins", "by_player", "amended_by", "amended_at", "revision"]
            Hand.objects.bulk_create(
                amended, update_conflicts=True, unique_fields=["id"], update_fields=fields
            )
        for tables in journal.batches(self.ended):
            Table.objects.filter(pk__in=tables).update(ended=True)


def plan(source: Source) -> Write:
    form, writes = result_file(source.record.game), Writes()
    sheets: dict[int, ResultRows] = {}
    for row in source.rows():
        table, last = source.table(row), row.get("last", cells.yes)
        number = _number(row, table, source, bool(last))
        result = _result(row, table, number, source, form)
        if table is None or number is None:
            continue
        sheet = sheets.get(table.id) or sheets.setdefault(table.id, ResultRows(table))
        if number in sheet.rows:
            text = _("%(what)s %(number)s of this table is already in row %(row)s.")
            row.refuse(text, what=source.a_result, number=number, row=sheet.rows[number][0].shown)
            continue
        sheet.rows[number] = row, result
        if last:
            sheet.last = number if sheet.last is None else min(sheet.last, number)
    for sheet in sheets.values():
        if _in_order(sheet, source):
            _enter(sheet, source, form, writes)
    counts = source.report.counts
    counts.update(new=len(writes.new), changed=len(writes.corrected), ended=len(writes.ended))
    return writes


def _number(row: Row, table: TableRecord | None, source: Source, last: bool) -> int | None:
    game = source.record.game
    number = row.need(game.result_column, cells.whole)
    # Number 0 with `last` is a table that was ended before anything was played.
    bare = last and all(cells.is_blank(row.cells.get(name, "")) for name in game.result_fields)
    most = game.most_results_at(table.play) if table else game.longest_sheet
    if number is None or (0 if bare else 1) <= number <= most:
        return number
    text = _("there is no %(what)s %(number)s: they run from 1 to %(most)s.")
    row.refuse(text, what=source.a_result, number=number, most=most)
    return None


def _someone(cell: str, source: Source) -> PlayerRecord | None:
    try:
        return source.player(cell)
    except BadCell:
        if cell == "0" or key(cell) in words(f"{vocabulary.SELF_DRAWN}, {vocabulary.DRAW}"):
            return None
        raise


def _result(
    row: Row, table: TableRecord | None, number: int | None, source: Source, form: ResultFile
) -> Result | None:
    game, given = source.record.game, dict[str, Any]()
    for name in game.result_fields:
        if not row.cells.get(name):
            continue
        if name not in game.seat_fields:
            read = cells.keyword if name in form.texts else cells.whole
            given[name] = row.get(name, cells.yes if name in form.flags else read)
        elif (player := row.get(name, lambda cell: _someone(cell, source))) and table:
            given[name] = seat_of(table.play.stints, player.id, number or None)
            if seat_of(table.play.stints, player.id) is None:
                source.refuse_stranger(row, player, table)
            elif given[name] is None:
                text = _("%(name)s was not in their seat for %(what)s %(number)s.")
                row.refuse(text, name=label(player), what=source.a_result, number=number)
    if row.bad or not number:
        return None
    try:
        return game.check_result(given, source.record.rules)
    except Breach as breach:
        row.refuse(say(breach.phrase))
        return None


def _in_order(sheet: ResultRows, source: Source) -> bool:
    """Whether the rows are sound and, with what the table has, leave no gap."""
    what, reached = source.a_result, len(sheet.table.hands)
    where = place(sheet.table.session, sheet.table.number)
    for number, (row, _result) in sorted(sheet.rows.items()):
        if number > reached + 1:
            text = _(
                "%(place)s has a gap: %(what)s %(missing)s is missing. A draw needs a row too."
            )
            row.refuse(text, place=where, what=what, missing=reached + 1)
        reached = max(reached, number)
    if sheet.last is not None and sheet.last < reached:
        text = _("this is marked as the last, but %(place)s goes on to %(what)s %(number)s.")
        sheet.rows[sheet.last][0].refuse(text, place=where, what=what, number=reached)
    return not any(row.bad for row, _result in sheet.rows.values())


def _enter(sheet: ResultRows, source: Source, form: ResultFile, writes: Writes) -> None:
    table, game, rules = sheet.table, source.record.game, source.record.rules
    play, entered, touched = table.play, list(table.entered), None
    compared = list(filter(source.has, game.result_fields))
    desk = hook(game, SheetFormat)  # type: ignore[type-abstract]
    for number, (row, result) in sorted(sheet.rows.items()):
        if result is None:
            continue
        stored, line = entered[number - 1 : number], table.hand(number)
        # The file may lack columns, and never holds the tiles that the hand judge stored.
        known = (hand.content for hand in (*stored, *filter(None, [line])))
        if any(all(old.get(name) == result.get(name) for name in compared) for old in known):
            source.report.counts["same"] += 1
            continue
        try:
            game.check_entry(play, number, result, rules)
        except Breach as breach:
            if breach.code not in form.tolerated:
                row.refuse(say(breach.phrase))
        if void_wins.voided(game, play, number, result):
            row.warn(_("a ruling has made this win void, so it is not paid."))
        touched = touched or row
        play = replace(play, results=(*play.results[: number - 1], result, *play.results[number:]))
        if desk and (doubt := desk.doubt(play.results[:number], rules)) and not row.bad:
            row.warn(doubt)
        if not stored:
            entered.append(HandRecord(number, result, 0, "", None))
            writes.new.append((table.id, number, result))
            continue
        [old] = stored
        void = void_wins.set_aside(game, play, number, old.void_wins, old.content, result)
        entered[number - 1] = old._replace(content=result, void_wins=void)
        writes.corrected[table.id, number] = entered[number - 1]
        seats = range(len(game.seats_at(play)))
        names = [source.name(table.player_at(seat, number)) for seat in seats]
        row.tell(
            _("%(place)s, %(what)s %(number)s: “%(old)s” becomes “%(new)s”."),
            place=place(table.session, table.number),
            what=source.a_result,
            number=number,
            old=say(game.describe(old.content, names)),
            new=say(game.describe(result, names)),
        )
    new = [result for number, (_row, result) in sheet.rows.items() if number > len(table.hands)]
    if (
        touched
        and len(new) == game.most_results_at(play)
        and all(result == new[0] for result in new)
    ):
        text = _("every row of %(place)s is the same. If it was not played yet, leave it out.")
        touched.warn(text, place=place(table.session, table.number))
    # Without the totals, which finish a table whether or not its lines reach the end.
    complete = game.reckon(replace(play, signed=None), rules).finished
    if not play.ended and (sheet.last is not None or (source.finish and not complete)):
        writes.ended.append(table.id)
        play, touched = replace(play, ended=True), touched or sheet.rows[max(sheet.rows)][0]
    now = reckoned(replace(table, entered=tuple(entered)), game, rules, ended=play.ended)
    source.report.open_tables += not now.finished
    if touched:
        lines = {number: row for number, (row, _result) in sheet.rows.items()}
        source.check_table(touched, table, now, lines)
