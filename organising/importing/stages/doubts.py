"""Stage 5: say what was guessed, left out or passed over, in the words of the file."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from organising.importing.parsers import cells, vocabulary
from organising.importing.parsers.cells import clean, quoted
from organising.importing.parsers.countries import is_country
from organising.importing.parsers.document import Unreadable
from organising.importing.parsers.headers import key, mentions
from organising.importing.stages import blocks, contents, reshape
from organising.importing.stages.columns import MOST, Columns, is_elsewhere
from organising.importing.stages.contents import share
from organising.importing.stages.meanings import NAMES, Meaning
from organising.importing.stages.table import Why
from tournament.formatting import some

if TYPE_CHECKING:
    from organising.importing.parsers.grid import Grid

# As the grid marks a row, and as a sentence has it.
REASONS = {
    Why.TITLE: gettext_noop("title"),
    Why.HEADER: gettext_noop("header"),
    Why.HEADING: gettext_noop("heading"),
    Why.NOTE: gettext_noop("note"),
    Why.SUM: gettext_noop("sum row"),
    Why.SECOND_LIST: gettext_noop("second list"),
    Why.WAITING: gettext_noop("waiting list"),
    Why.EMPTY: gettext_noop("unused number"),
    Why.DUPLICATE: gettext_noop("exact duplicate"),
    Why.UNPLAYED: gettext_noop("not played yet"),
    Why.UNTICKED: gettext_noop("ticked off"),
}
# Leaving these out takes no judgement that a person need check.
PLAIN = (Why.TITLE, Why.HEADER, Why.HEADING, Why.EMPTY, Why.UNTICKED, Why.UNPLAYED)
NOT_PLAYING = ", ".join(
    f"{name}, {vocabulary.STATUSES[name]}" for name in ("substitute", "withdrawn", "waiting")
)


class Doubt(NamedTuple):
    line: int | None
    text: str
    option: str = ""  # the choice that would settle it
    plain: bool = False  # it is only told, and is no warning


def title_of(columns: Columns, at: int) -> str:
    if columns.header[at]:
        return quoted(columns.header[at])
    return _("column %(place)s") % {"place": at + 1}


def about_columns(found: Columns, row: int | None) -> Unreadable | None:
    """Why the rows cannot be read until a person has matched a column."""
    rivals = dict(found.rivals)
    for at, name in enumerate(found.codes):
        if name and found.codes.index(name) != at:
            rivals[name] = (found.codes.index(name), at)
    for name, (first, second) in rivals.items():
        message = _("columns %(first)s and %(second)s could both be %(name)s. Choose one.") % {
            "first": first + 1,
            "second": second + 1,
            "name": quoted(found.known.label(name)),
        }
        return Unreadable(message, row=row, option="column")
    if not (lacking := found.layout.lacks(list(found.fields))):
        return None
    if lacking == ["session"]:
        message = _("the file does not say which session it is about. Say which.")
        return Unreadable(message, option="session")
    if row is None:
        message = _("no row of headers was found. Add one, or say which column is %(names)s.")
    else:
        message = _("no column was found for %(names)s among %(header)s. Say which one it is.")
    values = {
        "names": ", ".join(quoted(found.known.label(name)) for name in lacking),
        "header": ", ".join(quoted(title) for title in found.header[:20] if title),
    }
    return Unreadable(message % values, row=row, option="column")


def about(grid: "Grid", sheets: int) -> Iterator[Doubt]:
    """Once the rows have been read."""
    yield from _about_the_file(grid, sheets)
    yield from _about_guesses(grid)
    for at in (at for at, code in enumerate(grid.columns) if not code):
        sample = [] if at in grid.found.by_hand else _telling_cells(grid, at)
        if any(sample) and (cause := _why_it_matters(grid.found, at, sample)):
            shown = some(islice(dict.fromkeys(filter(None, sample)), 3))
            facts = {"column": title_of(grid.found, at), "cause": cause, "cells": shown[:120]}
            text = _("%(column)s was passed over, but %(cause)s (%(cells)s). Say what it is.")
            yield Doubt(None, text % facts, "column")
    yield from _about_rows(grid)
    yield from _about_blocks(grid)


def _about_the_file(grid: "Grid", sheets: int) -> Iterator[Doubt]:
    choices = grid.table.choices
    if grid.book.guessed:
        read = [s for s, code in zip(grid.found.samples, grid.columns, strict=True) if code]
        accented = (cell for row in zip(*read, strict=True) for cell in row if not cell.isascii())
        text = _("this is not UTF-8, so it was read as %(encoding)s.")
        if names := some(islice(dict.fromkeys(accented), 8)):
            text = _("this is not UTF-8, so it was read as %(encoding)s. Check these: %(names)s.")
        yield Doubt(None, text % {"encoding": grid.book.encoding, "names": names}, "encoding")
    if grid.sheet.parts:
        text = _("these sheets were read, each as a session: %(names)s.")
        yield Doubt(
            None, text % {"names": grid.sheet.name}, "sheet", len(grid.sheet.parts) == sheets
        )
    elif sheets > 1 and not choices.sheet:
        text = _("the sheet “%(name)s” was read, and the others were passed over.")
        yield Doubt(None, text % {"name": grid.sheet.name}, "sheet")
    first = next((n for n, _cells in grid.lines if n not in grid.table.left_out), None)
    listed = grid.table.unmarked is not None
    if grid.header_row is None and first and choices.header_row is None and not listed:
        text = _("no header was found, so this first row was read like the others.")
        yield Doubt(first, text, "header-row")


def _about_guesses(grid: "Grid") -> Iterator[Doubt]:
    found, choices = grid.found, grid.table.choices
    if grid.remembered:
        text = _("the columns are as you matched them in an earlier file with these headers.")
        yield Doubt(None, text, plain=True)
    for at in sorted(at for at in found.guessed if found.codes[at]):
        facts = {"column": title_of(found, at), "name": quoted(found.known.label(found.codes[at]))}
        yield Doubt(None, _("%(column)s was read as %(name)s. Check that it is.") % facts, "column")
    for name, at in reshape.written_once(found).items():
        text = _("an empty cell in %(column)s was read as the one above it.")
        yield Doubt(None, text % {"column": title_of(found, at)}, plain=name != "team")
    teams = found.of("team") if found.layout.bare else []
    named = list(filter(None, teams))
    if not reshape.written_once(found) and 1 < len(set(named)) == len(named) <= len(teams) / 2:
        text = _("each team in %(column)s has one player. Write it beside each of its players.")
        yield Doubt(None, text % {"column": title_of(found, found.codes.index("team"))})
    if found.layout.bare and (people := max((m.person for m in found.meanings), default=0)) > 1:
        text = _("each row was read as up to %(count)s players.")
        yield Doubt(None, text % {"count": people}, "column", plain="team" in found.codes)
    own = any(meaning.field == "session" or meaning.session for meaning in found.meanings)
    if not own and not choices.session and (session := grid.table.opening.get("session")):
        text = _("session %(session)s was taken from the heading or the sheet’s name.")
        yield Doubt(None, text % {"session": session}, "session", plain=True)
    if own and choices.session:
        text = _(
            "the file names its sessions, so session %(session)s counts only where it does not."
        )
        yield Doubt(None, text % {"session": choices.session})


def _telling_cells(grid: "Grid", at: int) -> list[str]:
    """A column of penalties may be empty for hundreds of rows."""
    sample, left_out = grid.found.samples[at], grid.table.left_out
    if any(cell not in ("", "0") for cell in sample):
        return sample
    later = (
        clean(row[at])
        for line, row in grid.lines
        if at < len(row) and row[at] not in ("", "0") and line not in left_out
    )
    return [*sample, *islice(later, len(sample))]


def _why_it_matters(found: Columns, at: int, sample: list[str]) -> str:
    """What makes a column that was passed over look as if it changes the outcome."""
    title, layout = found.header[at], found.layout
    fined = mentions(title, vocabulary.PENALTY)
    if fined and not layout.bare and share(sample, lambda cell: cell != "0"):
        return _("it seems to hold penalties")
    if layout.bare and share(sample, lambda cell: mentions(cell, NOT_PLAYING)):
        return _("it seems to say who plays")
    if is_elsewhere(title):
        return ""
    meant = [column for _rank, column, _word in layout.meant_by(title)]
    meant = meant or [column for _tier, column, _word, _rest in found.within(at)]
    for name in meant[:1]:
        other = found.of(name)
        differs = any(one and one != two for one, two in zip(sample, other, strict=False))
        if (not other and name not in found.fields and _may_be(name, sample)) or (
            differs and key(title) in (key(name), key(layout.also.get(name, "")))
        ):
            return _("its header suggests %(name)s") % {"name": quoted(found.known.label(name))}
    if layout.bare:
        return _about_people(found, at, sample)
    numbers = contents.numbers_in(sample)
    if not found.unknown(at):
        return ""
    if "players" not in layout.columns and any(numbers):
        sparse = sum(map(bool, numbers)) * 2 <= len(sample)
        if sparse or min(numbers) < 0 or "offence" in layout.columns:
            return _("it holds figures that may count")
    if share(sample, found.known.players.named) >= MOST:
        return _("it names players")
    unexplained = "offence" in layout.columns and not found.of("offence") and not found.of("note")
    if unexplained and share(sample, _is_worded) >= MOST:
        return _("it may give the offence")
    if share(sample, lambda cell: cells.status(cell) in ("substitute", "withdrawn")):
        return _("it seems to say who plays")
    return ""


def _is_worded(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not cells.is_yes_or_no(cell)


def _may_be(name: str, sample: list[str]) -> bool:
    """A header's word alone is not enough for the commonest words."""
    if name == "number":
        return len(set(contents.numbers_in(sample))) == len(sample)
    return name not in ("name", "player", "note", "seat") or share(sample, contents.wind) == 1


def _about_people(found: Columns, at: int, sample: list[str]) -> str:
    title = found.header[at]
    if share(sample, cells.is_yes_or_no) == 1 and (
        mentions(title, NOT_PLAYING) or (mentions(title, vocabulary.PRESENT) and len({*sample}) > 1)
    ):
        return _("it seems to say who plays")
    if "country" not in found.fields and share(sample, is_country) > 0.3:
        return _("it seems to hold countries")
    beside = any(Meaning.of(code).field in NAMES for code in found.codes[max(at - 1, 0) : at + 2])
    varied = len(set(filter(None, sample))) > sum(map(bool, sample)) * MOST
    varied &= len(set(sample)) > 1 or not any(found.header)
    test = contents.is_name if beside else contents.is_full_name
    if found.unknown(at) and varied and share(sample, test) >= MOST:
        return _("it seems to hold names")
    return ""


def _about_rows(grid: "Grid") -> Iterator[Doubt]:
    table, place = grid.table, grid.sheet.place_of
    noted = table.left_out.keys() | table.lone_names
    texts = {n: row for n, row in (*table.above, *grid.sheet.lines[:2], *grid.lines) if n in noted}
    ordered = [(n, table.left_out.get(n)) for n, _row in grid.sheet.lines] if noted else []
    for why, run in groupby(ordered, key=lambda pair: pair[1]):
        if why is None or why is Why.UNPLAYED:  # those are told table by table
            continue
        lines = [n for n, _why in run]
        facts = {
            "reason": _(REASONS[why]),
            "last": place(lines[-1])[1],
            "cells": some([_glimpse(texts.get(n, []), grid) for n in lines], 4),
        }
        text = _("left out (%(reason)s): %(cells)s.")
        if len(lines) > 1:
            text = _("left out, down to row %(last)s (%(reason)s): %(cells)s.")
        # A title that is as wide as the table may be a row of it.
        full = why is Why.TITLE and any(_is_full(texts.get(n, []), grid) for n in lines)
        plain = why in PLAIN and not full
        yield Doubt(lines[0], text % facts, "" if plain else "keep-row", plain)
    for line, status in table.statuses.items():
        text = _("the players under this heading were read as “%(status)s”.")
        yield Doubt(line, text % {"status": grid.found.known.label(status)})
    for line in sorted(table.lone_names - table.left_out.keys()):
        text = _("%(cell)s stands alone in its row, and was read as a player.")
        yield Doubt(line, text % {"cell": _glimpse(texts[line], grid)}, "skip-row")
    hidden = (
        [n for n, _row in grid.lines if n in grid.sheet.hidden_rows and n not in table.left_out]
        if grid.sheet.hidden_rows
        else []
    )
    if hidden:
        text = _("rows that are hidden in the sheet were read like the others: %(rows)s.")
        yield Doubt(hidden[0], text % {"rows": some((place(n)[1] for n in hidden), 20)}, "skip-row")


def _about_blocks(grid: "Grid") -> Iterator[Doubt]:
    """In a list of names alone, a team's name or a greeting reads like one of them."""
    first = set(blocks.first_lines(grid.lines) if grid.found.layout.bare else ())
    first -= grid.table.left_out.keys() | grid.table.choices.rows.keys()
    for line, row in grid.lines if first else ():
        if line in first:
            text = _("%(cell)s comes first in its group of rows, and was read as a player.")
            yield Doubt(line, text % {"cell": _glimpse(row, grid)}, "skip-row")


def _glimpse(row: list[str], grid: "Grid") -> str:
    """Not the cells that are passed over, if it has others: they may be private."""
    read = [clean(cell) for cell, code in zip(row, grid.columns, strict=False) if code]
    return quoted(" ".join(filter(None, read)) or " ".join(filter(None, map(clean, row))))


def _is_full(row: list[str], grid: "Grid") -> bool:
    read = [cell for cell, code in zip(row, grid.columns, strict=False) if code and cell.strip()]
    return len(read) == sum(map(bool, grid.columns)) > 1
