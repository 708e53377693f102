"""The cells of a sheet's row. There are 64 or more, and a template is slow at each."""

from dataclasses import dataclass

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from publishing.pages import figures


@dataclass(frozen=True, slots=True)
class Cell:
    dealer: bool
    paid: int | None = None
    total: int = 0
    won: bool = False
    discarded: bool = False
    penalised: bool = False
    sits_out: bool = False


def markup(cells: list[Cell]) -> SafeString:
    """Only figures and our own words go in."""
    return mark_safe("".join(map(_cell, cells)))


def _cell(cell: Cell) -> str:
    inside = ""
    if cell.dealer:
        inside += _mark("deals", _("deals"))
    if cell.penalised:
        inside += _mark("fouled", _("penalty"), "!")
    if cell.sits_out:
        hint = escape(_("sits out"))
        return f'<td class="sits-out">{inside}<span class="visually-hidden">{hint}</span></td>'
    if cell.paid is not None:
        inside += f'<span class="paid">{figures.signed(cell.paid)}</span>'
        if cell.discarded:
            inside += '<span class="visually-hidden">' + escape(_("discarder")) + "</span>"
        inside += f" <small>{figures.decimal(cell.total)}</small>"
    kind = ' class="won"' if cell.won else ' class="fed"' if cell.discarded else ""
    return f"<td{kind}>{inside}</td>"


def _mark(kind: str, label: str, sign: str = "") -> str:
    return f'<i class="{kind}" role="img" aria-label="{escape(label)}">{sign}</i>'
