"""A file's rows, read against a tournament. A bad cell is noted, and reading goes on."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.integrity import Finding
from organising.importing.directory import Directory, UnknownPlayer
from organising.importing.directory import label as label
from organising.importing.parsers import cells, limits
from organising.importing.parsers.cells import BadCell, quoted
from organising.importing.parsers.document import SHEET_SPAN
from organising.importing.parsers.grid import Grid
from organising.importing.report import Remark, Report
from organising.importing.stages import cross_checks
from organising.importing.stages.table import Why
from scoring.integrity.findings import all_at, queries_at
from scoring.integrity.wording import sentence
from scoring.read_model import PlayerRecord, Record, SessionRecord, TableRecord
from tournament.formatting import some
from tournament.history import Change

T = TypeVar("T")
# Checking a file gives the function that writes it.
Write = Callable[[Change], None]


class TooManyFaults(Exception):
    """Reading on would only take time."""


@dataclass(slots=True)
class Row:
    number: int
    cells: dict[str, str]
    report: Report
    bad: bool = False
    places: Mapping[str, int] = field(default_factory=dict)  # of its cells in the file

    @property
    def shown(self) -> int:
        """Its number as the spreadsheet shows it."""
        return self.number % SHEET_SPAN

    def title(self, column: str) -> str:
        """What the file calls the column, or else what the page does."""
        if (grid := self.report.grid) is None:
            return column
        own = grid.found.header[self.places[column]] if column in self.places else ""
        return own[:60] or grid.found.known.label(column)

    def refuse(self, text: str, /, **values: object) -> None:
        self.bad = True
        self.report.problems.append(Remark(self.number, text % values if values else text))

    def warn(self, text: str, /, **values: object) -> None:
        self.report.warnings.append(Remark(self.number, text % values if values else text))

    def tell(self, text: str, /, **values: object) -> None:
        self.report.changes.append(Remark(self.number, text % values))

    def get(self, column: str, read: Callable[[str], T]) -> T | None:
        """None where the cell is empty or bad."""
        cell = self.cells.get(column, "")
        try:
            return None if cells.is_blank(cell) else read(cells.sound(cell))
        except BadCell as cause:
            if isinstance(cause, UnknownPlayer):
                self.report.unknown[cell] = "player"
            self.refuse(f"{self.title(column)}: {cause}")
            return None

    def need(self, column: str, read: Callable[[str], T]) -> T | None:
        if cells.is_blank(self.cells.get(column, "")):
            self.refuse(_("“%(column)s” is empty. Fill it in."), column=self.title(column))
        return self.get(column, read)

    def text(self, column: str, longest: int) -> str:
        try:
            return cells.text(self.cells.get(column, ""), longest)
        except BadCell as cause:
            self.refuse(f"{self.title(column)}: {cause}")
            return ""


def between(low: int, high: int) -> Callable[[str], int]:
    def read(cell: str) -> int:
        if not low <= (number := cells.whole(cell)) <= high:
            text = _("%(cell)s is not from %(low)s to %(high)s.")
            raise BadCell(text % {"cell": quoted(cell), "low": low, "high": high})
        return number

    return read


def place(session: int, table: int) -> str:
    return _("session %(session)s, table %(table)s") % {"session": session, "table": table}


@dataclass
class Source:
    """One file, and the tournament that it is meant for."""

    record: Record
    grid: Grid
    report: Report
    finish: bool = False
    as_written: bool = False
    strict: bool = False  # refuse even an optional cell that cannot be read

    def rows(self) -> Iterator[Row]:
        twice = any(name.endswith(("_check", "_name")) for name in self.fields)
        for entry in self.grid.entries():
            if len(self.report.problems) >= limits.MAX_FAULTS:
                raise TooManyFaults
            row = Row(entry.line, entry.cells, self.report, places=entry.places)
            if entry.overfull:
                text = _(
                    "this row has more cells than the header. Put quotes around any text that "
                    "holds “%(separator)s”."
                )
                row.refuse(text, separator=self.grid.book.separator)
            if twice and not self.grid.found.layout.bare:
                cross_checks.number_and_name(row, self)
            yield row

    @cached_property
    def fields(self) -> set[str]:
        return {meaning.field for meaning in self.grid.found.meanings}

    @cached_property
    def players(self) -> Directory:
        return Directory(self.record.players.values())

    @cached_property
    def teams(self) -> set[str]:
        return {team.name for team in self.record.teams.values()}

    def has(self, column: str) -> bool:
        return column in self.fields

    def leave_out(self, row: Row, why: Why) -> bool:
        """False where a person has ticked the row on."""
        return self.grid.table.leave_out(row.number, why)

    def chosen(self, cell: str, kind: str = "player") -> str:
        """The cell, or what a person has chosen in its place."""
        if not (other := self.grid.table.choices.cells.get(cell)):
            return cell
        self.report.unknown[cell] = kind
        return other

    def player(self, cell: str) -> PlayerRecord:
        player = self.players.find(self.chosen(cell))
        self.report.resolved[cell] = player.id, player.name
        return player

    def session(self, cell: str) -> SessionRecord:
        if session := self._sessions.get(cells.ordinal(cell)):
            return session
        text = _("there is no session %(cell)s. The tournament has %(count)s.")
        advice = _("If it needs more, add them under Sessions and import the file again.")
        raise BadCell(f"{text % {'cell': cell, 'count': len(self._sessions)}} {advice}")

    def table(self, row: Row) -> TableRecord | None:
        session, number = row.need("session", self.session), row.need("table", cells.table_number)
        if session is None or number is None:
            return None
        table = self._tables.get((session.number, number))
        if table is None:
            text = _("nobody is seated at %(place)s. Mend the row, or import the seating first.")
            row.refuse(text, place=place(session.number, number))
        elif session.draft:
            row.refuse(_("session %(session)s is not published yet."), session=session.number)
            return None
        else:
            self.report.resolved[table.id] = table.play.stints
        return table

    def name(self, player: int | None) -> str:
        return "–" if player is None else label(self.record.players[player])

    def refuse_stranger(self, row: Row, player: PlayerRecord, table: TableRecord) -> None:
        here = (self.name(stint.player) for stint in table.play.stints if stint.player)
        text = _("%(name)s does not play at %(place)s. Its players are %(players)s.")
        where = place(table.session, table.number)
        row.refuse(text, name=label(player), place=where, players=some(here))

    def check_table(
        self, row: Row, was: TableRecord, now: TableRecord, lines: Mapping[int, Row] | None = None
    ) -> None:
        """Report what the file brings about at a table, on its line's row or else on `row`."""
        refuse_if_confirmed(row, was)
        if not was.confirmed and (found := queries_at(self.record, now)):
            known = set(all_at(self.record, was))
            for finding in (finding for finding in found if finding not in known):
                self.report_finding((lines or {}).get(finding.case.hand or 0, row), finding)

    def report_finding(self, row: Row, finding: Finding) -> None:
        """Past events hold mistakes that counted, so a query is only a warning."""
        (row.warn if finding.query else row.refuse)(sentence(self.record, finding))
        if finding.rule.answered_at_once:
            self.report.answered.append(finding)

    @property
    def a_result(self) -> str:
        return _(self.record.game.words.result_in_a_sentence)

    @cached_property
    def _sessions(self) -> dict[int, SessionRecord]:
        return {session.number: session for session in self.record.sessions}

    @cached_property
    def _tables(self) -> dict[tuple[int, int], TableRecord]:
        return {(t.session, t.number): t for s in self.record.sessions for t in s.tables}


def refuse_if_confirmed(row: Row, table: TableRecord) -> None:
    if table.confirmed:
        text = _("%(place)s is confirmed. A head referee must reopen it before it can change.")
        row.refuse(text, place=place(table.session, table.number))
