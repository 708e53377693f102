"""From typed cells to a sheet, with what is wrong in them and what is worth one question."""

from dataclasses import replace
from hashlib import sha256

from django.utils.translation import gettext as _

from games.messages import Breach
from games.table import Outcome, Result, SignedTotals
from scoring.desk import cells, retyping
from scoring.desk.cells import TOTALS, Row, Rows
from scoring.desk.desk_tables import DeskTable, missing
from scoring.desk.sheet_format import number_in, paper_of
from scoring.player_numbers import numbers_in
from scoring.services.sheets import TypedSheet
from tournament.errors import Refused
from tournament.formatting import say, some
from tournament.services.checks import check_line

DOUBTFUL_TOTAL = 1000


class ParsedSheet:
    def __init__(self, place: DeskTable, rows: Rows, *, retyped: bool = False) -> None:
        """`retyped`: several entered lines were typed over, so a change may be unmeant."""
        self.retyped = retyped
        self.place, self.rows, self.stored = place, rows, cells.stored(place)
        self.record, self.play = place.record, place.table.play
        self.paper = paper_of(place.record.game)
        self.pairs = retyping.pairs_of(self.stored, rows)
        # By typed line, the entered line that it is.
        self.origins = {
            new + 1: old + 1 for old, new in self.pairs if old is not None and new is not None
        }
        self.errors: dict[int, Refused] = {}
        self.results: list[Result] = []  # as far as the first line that is wrong
        for number in range(1, max(rows, default=0) + 1):
            try:
                result = self._line(number, rows.get(number))
                if not self.errors:
                    self.results.append(result)
            except Breach as breach:
                self.errors[number] = Refused.of(breach)
            except Refused as refusal:
                self.errors[number] = refusal
        self.sheet = TypedSheet(tuple(self.results), pairs=self.pairs)
        try:
            if TOTALS in rows:
                self._totals(rows[TOTALS])
        except Breach as breach:
            self.errors[TOTALS] = Refused(breach.code, say(breach.phrase), "total-0")
        except Refused as refusal:
            self.errors[TOTALS] = refusal
        self.sheet = replace(self.sheet, ends=self._short())

    @property
    def outcome(self) -> Outcome:
        """Of the lines alone."""
        play = replace(self.play, results=tuple(self.results), signed=None, ended=False)
        return self.record.game.reckon(play, self.record.rules)

    def _line(self, number: int, row: Row | None) -> Result:
        origin = self.origins.get(number)
        was = self.play.results[origin - 1] if origin else None
        check_line(number, self.place.most_results)
        if row is None:
            raise Refused("gap", _("This line is empty, but a later one is not. A draw is 0."))
        # A line left alone keeps all that a phone or the judge stored with it.
        if origin and was is not None and row == self.stored[origin]:
            return was
        read = {}
        for column, cell in zip(self.paper.columns(), row, strict=True):
            typed = number_in(cell, column.name)
            read[column.name] = (
                self._seat(typed, self._entered_number(number), column.name)
                if column.names_player
                else typed
            )
        rules = self.record.rules
        return self.record.game.check_result(self.paper.read(read, was, rules), rules)

    def _entered_number(self, number: int) -> int:
        """Hand-overs move with their hands, so a line has the players of where it comes from."""
        before = max((new for new in self.origins if new <= number), default=0)
        among = any(new > number for new in self.origins)
        return max(self.origins.get(before, 0) + (0 if among else number - before), 1)

    def _seat(self, number: int | None, line: int, name: str) -> int | None:
        here = numbers_in(self.record, self.place.table, line)
        if not number:
            return None
        if number in here:
            return here.index(number)
        player, session = (
            self.record.by_number.get(number),
            self.record.session(self.place.address[1]),
        )
        table = session.table_of.get(player.id) if player and session else None
        if player is None:
            message = _("Nobody has number %(number)s.")
        elif table is None:
            message = _("Number %(number)s, %(name)s, has no seat in this session.")
        elif table.id == self.place.table.id:
            message = _("Number %(number)s, %(name)s, was not in the seat for this line.")
        else:
            message = _("Number %(number)s, %(name)s, plays at table %(table)s.")
        facts = {"number": number, "name": player, "table": table and table.number}
        raise Refused("not-at-table", message % facts, name)

    def _totals(self, row: Row) -> None:
        names, seats = cells.names_of(self.place, TOTALS), len(self.place.seats)
        read = [number_in(cell, name) for name, cell in zip(names, row, strict=True)]
        if None in read[:seats]:
            if self.record.game.allows_empty_chair:
                message = _("Give a total for every seat, an empty chair too, or none at all.")
            else:
                message = _("Give a figure for every seat.")
            raise Refused("bad-totals", message, names[read.index(None)])
        shares = []
        for at, taker in enumerate(cells.takers(self.place), seats):
            if (points := read[at]) is not None:
                shares.append((taker.stint.seat, taker.stint.from_hand, points))
            elif not self.results and row != self.stored.get(TOTALS):
                message = _("A seat changed hands. Say how much of its total is for %(name)s.")
                raise Refused("no-share", message % {"name": taker}, names[at])
        totals = tuple(points or 0 for points in read[:seats])
        if row != self.stored.get(TOTALS):
            self.record.game.check_totals(SignedTotals(totals, tuple(shares)), self.record.rules)
        self.sheet = replace(self.sheet, totals=totals, shares=tuple(sorted(shares)))

    def _short(self) -> bool:
        """A correction alone does not end a table that is still playing."""
        grown = bool(self.results) and len(self.results) not in self.origins
        # Totals that differ from lines which nobody typed here say that more hands were played.
        signed = self.play.signed is None and self.sheet.totals == self.outcome.sums
        unfinished = not (self.play.ended or self.outcome.finished)
        return bool(self.results) and unfinished and (grown or signed)

    def doubts(self) -> dict[str, str]:
        """Questions, each under a key that holds the figures that it is about."""
        asked, word = {}, _(self.record.game.words.result)
        for number in range(1, len(self.results) + 1):
            row, so_far = self.rows[number], self.results[:number]
            if number in self.origins and row == self.stored[self.origins[number]]:
                continue
            if doubt := self.paper.doubt(so_far, self.record.rules):
                asked[f"{number}:{','.join(row)}"] = f"{word} {number}: {doubt}"
        count = len(self.results)
        if self.sheet.ends and self.sheet.totals != self.outcome.sums:
            message = _("The sheet stops after line %(number)s. Did the gong end it?")
            asked[f"short:{count}"] = message % {"number": count}
        return self._doubt_of_session() | self._doubts_of_lines() | asked | self._doubts_of_totals()

    def _doubt_of_session(self) -> dict[str, str]:
        """A table's number alone does not say which session's sheet is in the typist's hand."""
        table = self.place.table
        if self.place.has_sheet or not self.rows:
            return {}
        for session in self.record.published:
            other = next(
                (p for p in missing(self.record, session) if p.table.number == table.number), None
            )
            due = session.number < table.session or any(t.finished for t in session.tables)
            if other and other.table is not table and due:
                message = _(
                    "The sheet of table %(table)s is missing in session %(other)s too. Is this "
                    "the one of session %(session)s, for %(names)s?"
                )
                facts = {"table": table.number, "session": table.session, "other": session.number}
                return {"session": message % (facts | {"names": ", ".join(self.place.names())})}
        return {}

    def _doubts_of_lines(self) -> dict[str, str]:
        """About the lines that are entered already."""
        entered, count = len(self.play.results), len(self.results)
        key = sha256(repr(retyping.lines_of(self.rows)).encode()).hexdigest()[:12]
        if any(old != new for new, old in self.origins.items()):
            message = _("Entered lines will be renumbered, and their penalties move with them.")
            return {f"lines:{key}": message}
        if count < entered:
            message = _("The lines from %(number)s on are entered, and will be removed.")
            return {f"fewer:{count}": message % {"number": count + 1}}
        if 0 < entered < count and self.sheet.totals != self.outcome.sums:
            message = _(
                "The sheet was entered up to line %(entered)s already, and will end at %(count)s."
            )
            return {f"lines:{key}": message % {"entered": entered, "count": count}}
        changed = [new for new, old in self.origins.items() if self.rows[new] != self.stored[old]]
        if changed and (self.retyped or len(changed) > 1):
            message = _("What you typed differs from what was entered, in lines %(lines)s.")
            return {f"lines:{key}": message % {"lines": some(changed)}}
        return {}

    def _doubts_of_totals(self) -> dict[str, str]:
        totals, signed = self.sheet.totals, self.play.signed
        if totals == (signed.points if signed else None):
            return {}
        asked, key = {}, ",".join(map(str, totals or ()))
        if signed:
            message = _(self.record.game.words.totals.replaced)
            asked["replace"] = message % {"totals": " / ".join(map(str, signed.points))}
        game = self.record.game
        if totals and (imbalance := game.imbalance(totals)):
            message = _("The totals sum to %(sum)s, not to 0. They will wait as a query.")
            asked[f"sum:{key}"] = message % {"sum": f"{imbalance:+}".replace("-", "−")}
        elif totals and (doubt := game.doubt_totals(totals, self.record.rules)):
            # Lines that come to the same have answered it.
            if totals != self.outcome.sums:
                asked[f"totals:{key}"] = say(doubt)
        elif totals and (most := max(totals, key=abs)) and abs(most) >= DOUBTFUL_TOTAL:
            asked[f"large:{key}"] = _("A total of %(points)s is rare. Is it right?") % {
                "points": most
            }
        return asked
