"""Stage 5: say what was guessed, left out or passed over, in the words of the file."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from organising.importing.parsers.cells import clean, quoted
from organising.importing.parsers.document import Unreadable
from organising.importing.parsers.headers import key
from organising.importing.parsers.labels import label_of
from organising.importing.stages import blocks, reshape
from organising.importing.stages.columns import Columns
from organising.importing.stages.passed_over import why_it_matters
from organising.importing.stages.table import Why, says_more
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
    yield from _about_sessions(grid)
    for at in (at for at, code in enumerate(grid.columns) if not code):
        sample = [] if _was_chosen(grid, at) else _telling_cells(grid, at)
        if any(sample) and (cause := why_it_matters(grid.found, at, sample)):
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
    found = grid.found
    if grid.remembered:
        text = _("the columns are as you matched them in an earlier file with these headers.")
        yield Doubt(None, text, plain=True)
    for at in sorted(at for at in found.guessed if found.codes[at]):
        facts = {"column": title_of(found, at), "name": quoted(found.known.label(found.codes[at]))}
        yield Doubt(None, _("%(column)s was read as %(name)s. Check that it is.") % facts, "column")
    for name, at in reshape.written_once(found).items():
        text = _("an empty cell in %(column)s was read as the one above it.")
        option = "as-written" if name == "team" else ""
        yield Doubt(None, text % {"column": title_of(found, at)}, option, plain=not option)
    teams = found.of("team") if found.layout.bare and "struck" not in found.codes else []
    named = list(filter(None, teams))
    if not reshape.written_once(found) and 1 < len(set(named)) == len(named) <= len(teams) / 2:
        text = _("each team in %(column)s has one player. Write it beside each of its players.")
        yield Doubt(None, text % {"column": title_of(found, found.codes.index("team"))})
    if found.layout.bare and (people := max((m.person for m in found.meanings), default=0)) > 1:
        text = _("each row was read as up to %(count)s players.")
        yield Doubt(None, text % {"count": people}, "column", plain="team" in found.codes)


def _about_sessions(grid: "Grid") -> Iterator[Doubt]:
    table, choices = grid.table, grid.table.choices
    own = any(meaning.field == "session" or meaning.session for meaning in grid.found.meanings)
    said = {label_of(title).session: title for title in table.titles}
    said.pop(0, None)
    session = int(table.opening.get("session", 0))
    guessed = _("session %(session)s was taken from %(title)s. Check that it is right.")
    if own or table.layout.bare:
        pass
    elif choices.session:
        if session and session != choices.session:
            text = _(
                "the heading or the sheet’s name says session %(theirs)s, but session "
                "%(session)s was chosen, and counts."
            )
            yield Doubt(None, text % {"theirs": session, "session": choices.session}, "session")
    elif session and says_more(said.get(session, "")):
        yield Doubt(None, guessed % {"session": session, "title": quoted(said[session])}, "session")
    elif session:
        text = _("session %(session)s was taken from the heading or the sheet’s name.")
        yield Doubt(None, text % {"session": session}, "session", plain=True)
    elif said:
        text = _("no session was taken from %(title)s. Choose one if all rows belong to it.")
        yield Doubt(None, text % {"title": quoted([*said.values()][-1])}, "session")
    for line, title in table.session_headings.items():
        if says_more(title):
            facts = {"session": label_of(title).session, "title": quoted(title)}
            yield Doubt(line, guessed % facts)
    if (own or table.session_headings) and choices.session:
        text = _(
            "the file names its sessions, so session %(session)s counts only where it does not."
        )
        yield Doubt(None, text % {"session": choices.session})


def _was_chosen(grid: "Grid", at: int) -> bool:
    """For this file. A column that was passed over in an earlier one may have been empty there."""
    names = (str(at + 1), key(grid.found.header[at]))
    return at in grid.found.by_hand and any(key(t) in names for t in grid.table.choices.columns)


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


def _about_rows(grid: "Grid") -> Iterator[Doubt]:
    table, place = grid.table, grid.sheet.place_of
    noted = table.left_out.keys() | table.lone_names | table.ungrouped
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
    for line in sorted(table.ungrouped - table.left_out.keys()):
        text = _("%(cell)s comes after an empty row, so the team or club above it ends there.")
        yield Doubt(line, text % {"cell": _glimpse(texts[line], grid)})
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
