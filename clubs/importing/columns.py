"""Finding the sheet, the header and the columns of a file of games."""

from django.utils.translation import gettext as _

from organising.importing.parsers import limits, vocabulary
from organising.importing.parsers.cells import clean, quoted
from organising.importing.parsers.document import Document, Line, Unreadable, Worksheet
from organising.importing.parsers.headers import key, readings, words

HEADERS = {
    "game": "game id, game no, game nr, game number, match, match id, spiel, partie, partida, "
    "partij, spil, 对局",
    "date": "day, played on, datum, dato, jour, fecha, data, 日期",
    "winds": "wind rounds, number of winds, winde, windrunden, vinde, vents, vientos, 圈数",
    "player": f"{vocabulary.HEADERS['player'][0]}, {vocabulary.WHOLE_NAME}, "
    f"{vocabulary.PART_OR_WHOLE}",
    "points": f"{vocabulary.SCORE}, {vocabulary.POINTS}, game points",
    "player_number": "member number, member no",
}
NEEDED = ("game", "date", "player", "points")

Columns = dict[str, int]  # their places, by our names


def find(book: Document, sheet: str = "") -> tuple[Columns, list[str], list[Line]]:
    """The columns, the header, and the lines below it."""
    sheets = [one for one in book.sheets if not one.hidden] or book.sheets
    if sheet:
        sheets = [one for one in book.sheets if key(one.name) == key(sheet) or not one.name]
    headed = [(one, *_header(one)) for one in sheets if one.lines]
    fit = [one for one in headed if all(name in one[2] for name in NEEDED)]
    if len(fit) > 1 or not headed:
        names = ", ".join(quoted(one.name) for one in book.sheets)
        message = _("the workbook has several sheets. Choose one: %(sheets)s.")
        raise Unreadable(message % {"sheets": names}, option="sheet")
    chosen, place, found = fit[0] if fit else max(headed, key=lambda one: len(one[2]))
    row, header = chosen.lines[place]
    if lacking := [name for name in NEEDED if name not in found]:
        message = _("no column is headed %(lacking)s. A file of games needs these: %(needed)s.")
        facts = {"lacking": ", ".join(lacking), "needed": ", ".join(NEEDED)}
        raise Unreadable(message % facts, row=row)
    for name, places in found.items():
        if len(places) > 1:
            message = _("two columns could be “%(name)s”. Remove or rename one of them.")
            raise Unreadable(message % {"name": name}, row=row)
    return {name: places[0] for name, places in found.items()}, header, chosen.lines[place + 1 :]


def _header(sheet: Worksheet) -> tuple[int, dict[str, list[int]]]:
    tries = enumerate(_matched(cells) for _row, cells in sheet.lines[: limits.HEADER_DEPTH])
    return max(tries, key=lambda one: len(one[1]))


def _matched(header: list[str]) -> dict[str, list[int]]:
    """Our own name for a column comes before any other word for it."""
    titles = [set(readings(clean(cell))) for cell in header]
    found = {}
    for name, others in HEADERS.items():
        for known in (words(name), words(others)):
            if places := [place for place, title in enumerate(titles) if title & known]:
                found[name] = places
                break
    return found
