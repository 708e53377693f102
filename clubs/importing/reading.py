"""From a file's rows to its games, each checked by itself."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from clubs import table_rules
from clubs.importing import columns
from clubs.models.club import LONGEST_LABEL, MOST_GAMES
from games.game import Game
from games.messages import Breach
from organising.importing.parsers import cells, limits
from organising.importing.parsers.cells import BadCell
from organising.importing.parsers.dates import day_reader
from organising.importing.parsers.document import Document, Line, Unreadable
from organising.importing.parsers.formats import open_book
from organising.importing.report import Remark, Report
from tournament.errors import Refused
from tournament.formatting import say

LONGEST_NAME = 120


class Upload(NamedTuple):
    name: str
    data: bytes
    as_written: bool = False  # totals count although they do not sum to zero
    sheet: str = ""
    encoding: str = ""


class Named(NamedTuple):
    """A player as the file gives them. The number tells namesakes apart."""

    name: str
    number: int | None


@dataclass(slots=True)
class FileGame:
    row: int  # its first
    day: date
    label: str
    winds: int | None = None
    named: list[Named] = field(default_factory=list)
    points: list[int] = field(default_factory=list)
    players: list[int] = field(default_factory=list)  # their ids, once the names are matched


class _TooManyFaults(Exception):
    pass


def read_games(upload: Upload, game: Game[Any], rules: Any, report: Report) -> list[FileGame]:
    """In the file's order. What is wrong goes into the report."""
    games: list[FileGame] = []
    try:
        book = open_book(upload.data, upload.encoding)
        games = _grouped(book, *columns.find(book, upload.sheet), report)
        if book.guessed and any(not n.name.isascii() for one in games for n in one.named):
            text = _("its encoding is taken to be %(encoding)s. Check the names that are new.")
            report.warnings.append(Remark(None, text % {"encoding": book.encoding}, "encoding"))
        if len(games) > MOST_GAMES:
            raise Unreadable(table_rules.too_many_games().message)
        # A row that could not be read would leave its game short, and be reported twice.
        for one in [] if report.problems else games:
            with _at_row(one.row, report):
                _check(one, game, rules, upload.as_written, report)
    except Unreadable as cause:
        report.problems.append(Remark(cause.row, cause.message, cause.option))
    except _TooManyFaults:
        text = _("checking stopped after %(limit)s faults. Mend these, and try again.")
        report.problems.append(Remark(None, text % {"limit": limits.MAX_FAULTS}))
    return games


@contextmanager
def _at_row(row: int, report: Report) -> Iterator[None]:
    try:
        yield
    except BadCell as cause:
        _fault(report, Remark(row, str(cause)))
    except Unreadable as cause:
        _fault(report, Remark(row, cause.message, cause.option))


def _fault(report: Report, remark: Remark) -> None:
    report.problems.append(remark)
    if len(report.problems) >= limits.MAX_FAULTS:
        raise _TooManyFaults


def _grouped(
    book: Document, places: columns.Columns, header: list[str], lines: list[Line], report: Report
) -> list[FileGame]:
    # Most cells repeat, so each is read once.
    clean: Callable[[str], str] = cache(lambda cell: cells.clean(cell, book.guarded))
    at = places["date"]
    day_in = cache(day_reader({clean(row[at]) for _n, row in lines if len(row) > at}))
    whole = cache(cells.whole)
    named, label_in = cache(_named), cache(_label)
    width = len(header) if book.separator not in ("", "\t") else limits.MAX_COLUMNS
    games: dict[tuple[date, str], FileGame] = {}
    last: FileGame | None = None
    dated_throughout = False
    for number, row in lines:
        given = {name: clean(row[at]) if at < len(row) else "" for name, at in places.items()}
        if row == header or not (given["player"] or given["points"]):
            continue
        with _at_row(number, report):
            if any(cell.strip() for cell in row[width:]):
                raise BadCell(_("it has more cells than the header. Look for a stray separator."))
            # A game's number and date may stand on its first row alone, as merged cells do.
            label = label_in(given["game"]) or (last.label if last else "")
            day = day_in(given["date"]) if given["date"] else last.day if last else None
            same_game = last is not None and (day, label) == (last.day, last.label)
            if given["date"]:
                dated_throughout = same_game
            elif dated_throughout and not same_game:
                day = None  # the file repeats its dates, so this one was forgotten
            if not (label and day and given["player"] and given["points"]):
                empty = next(name for name in columns.NEEDED if not given[name])
                raise BadCell(_("“%(column)s” is empty. Fill it in.") % {"column": empty})
            last = games.get((day, label)) or FileGame(number, day, label)
            games[day, label] = last
            last.named.append(named(given["player"], given.get("player_number", "")))
            last.points.append(whole(given["points"]))
            if winds := given.get("winds"):
                if last.winds not in (None, whole(winds)):
                    raise BadCell(_("the rows of this game differ in “winds”."))
                last.winds = whole(winds)
    return list(games.values())


def _label(cell: str) -> str:
    """A spreadsheet may turn 7 into 7.0 or 007."""
    text = cells.text(cell, LONGEST_LABEL)
    return str(cells.whole(text)) if cells.is_whole(text) else text


def _named(name: str, number: str) -> Named:
    return Named(cells.text(name, LONGEST_NAME), cells.whole(number) if number else None)


def _check(one: FileGame, game: Game[Any], rules: Any, as_written: bool, report: Report) -> None:
    about = _("game %(game)s of %(day)s: %(cause)s")

    def said(cause: str) -> str:
        return about % {"game": one.label, "day": one.day.isoformat(), "cause": cause}

    try:
        table_rules.check_size(game, len(one.named))
        one.winds = table_rules.checked_length(game, one.winds)
        table_rules.check_points(game, rules, one.points)
    except Refused as refusal:
        raise BadCell(said(refusal.message)) from None
    except Breach as breach:
        raise BadCell(said(say(breach.phrase))) from None
    if game.imbalance(one.points):
        cause = said(table_rules.unbalanced(game, one.points).message)
        if not as_written:
            raise Unreadable(cause, option="as-written")
        report.warnings.append(Remark(one.row, cause))
