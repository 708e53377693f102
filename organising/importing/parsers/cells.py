"""What one cell means. Each reader takes clean text, and raises BadCell with the cause."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from django.utils.translation import gettext as _

from organising.importing.parsers import vocabulary
from organising.importing.parsers.headers import key, words

DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—―", "-"))
# Not NFKC, which would read 12 with a footnote's ¹ as 121.
NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
VULGAR = str.maketrans({"¼": " 1/4", "½": " 1/2", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3"})
# Colour codes, control characters and marks that take no room. Joiners stay: scripts need them.
UNSEEN = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff"
    "\ud800-\udfff\ufffe\uffff]"
)
GUARDED = re.compile(r"'+[=+\-@＝＋－＠]")
SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)")
DECIMAL = re.compile(r"[+-]?([0-9]{1,15}([.,][0-9]{0,20})?|[.,][0-9]{1,20})(e[+-]?[0-9]{1,2})?")
GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,' ’][0-9]{3})")


class BadCell(ValueError):
    """The message is the cause, as a sentence that follows the file's name and the row."""


def clean(cell: str, guarded: bool = True) -> str:
    if cell.isascii() and cell.isalnum():
        return cell
    cell = " ".join(unicodedata.normalize("NFC", UNSEEN.sub("", cell)).split())
    return cell[1:] if guarded and GUARDED.match(cell) else cell


def quoted(cell: str) -> str:
    return f"“{cell}”" if len(cell) <= 40 else f"“{cell[:39]}…”"


def is_blank(cell: str) -> bool:
    """Empty, or what people write for empty."""
    if cell.isdigit():
        return False
    bare = cell.translate(DASHES).strip("-/. ").lower()
    return bare in ("", "n/a") or key(cell) in words(vocabulary.NOTHING)


def text(cell: str, longest: int) -> str:
    if SPREADSHEET_ERROR.fullmatch(cell):
        raise BadCell(_("%(cell)s is a spreadsheet’s error. Mend it.") % {"cell": quoted(cell)})
    if "\ufffd" in cell:
        raise BadCell(
            _("%(cell)s lost a letter when it was saved. Type it again.") % {"cell": quoted(cell)}
        )
    if len(cell) > longest:
        raise BadCell(
            _("%(cell)s is longer than %(longest)s characters. Shorten it.")
            % {"cell": quoted(cell), "longest": longest}
        )
    return cell


def keyword(cell: str) -> str:
    return cell.translate(NARROW).rstrip(".。")


def _signed(cell: str) -> str:
    """Plain digits with the sign in front, from −46, (46), 46- or full-width digits."""
    cell = cell.translate(NARROW).translate(DASHES).lower().lstrip("'")
    if cell.startswith("(") and cell.endswith(")"):
        cell = "-" + cell[1:-1]
    elif cell.endswith("-"):
        cell = "-" + cell[:-1]
    return re.sub(r"^([+-]) ", r"\1", cell)


def fraction(cell: str) -> Fraction:
    """0.5, 0,5, 1½ or 7/3."""
    plain = _signed(cell.translate(VULGAR).strip())
    if parts := re.fullmatch(r"(?:([0-9]{1,6}) )?([0-9]{1,9})/([1-9][0-9]{0,5})", plain):
        return int(parts[1] or 0) + Fraction(int(parts[2]), int(parts[3]))
    if not DECIMAL.fullmatch(plain):
        raise BadCell(_("%(cell)s is not a number.") % {"cell": quoted(cell)})
    return Fraction(Decimal(plain.replace(",", ".")))


def whole(cell: str) -> int:
    if cell.isascii() and cell.isdigit() and len(cell) < 16:
        return int(cell)
    plain = _signed(cell)
    if GROUPED.fullmatch(plain):
        # 1.234 cannot be a decimal where only whole numbers are, but 12.000 can.
        if plain.endswith((".000", ",000")):
            raise BadCell(
                _("%(cell)s can be read in two ways. Write it with digits alone.")
                % {"cell": quoted(cell)}
            )
        return int(plain[:-4] + plain[-3:])
    number = fraction(cell)
    if number.denominator != 1:
        raise BadCell(_("%(cell)s is not a whole number.") % {"cell": quoted(cell)})
    return int(number)


def is_whole(cell: str) -> bool:
    try:
        whole(cell)
    except BadCell:
        return False
    return True


def yes(cell: str) -> bool:
    if key(cell) in words(vocabulary.YES) or cell in ("✓", "✔", "√"):
        return True
    if is_blank(cell) or key(cell) in words(vocabulary.NO):
        return False
    raise BadCell(_("%(cell)s is neither yes nor no.") % {"cell": quoted(cell)})


def ema_number(cell: str) -> str:
    if is_blank(cell) or key(cell) in words(vocabulary.NO):
        return ""
    digits = re.sub(r"^'|^=\"|\"$|[ -]", "", cell.translate(NARROW))
    if not digits.isdigit() and is_whole(digits):
        digits = str(whole(digits))
    # A spreadsheet takes it for a number, and drops the one or two zeros that it starts with.
    if not re.fullmatch("[0-9]{6,8}", digits):
        raise BadCell(
            _("%(cell)s is not an EMA number, which has 8 digits. Mend it or leave it empty.")
            % {"cell": quoted(cell)}
        )
    return digits.zfill(8)


def ordinal(cell: str) -> int:
    """A session's or table's number, also from `Round 3`, `T3` or `第3轮`."""
    named = None if cell.isdigit() else re.fullmatch(r"([^\W\d]+)\.? ?([0-9]{1,6})[^\W\d]?", cell)
    return int(named[2]) if named and key(named[1]) in words(vocabulary.COUNTED) else whole(cell)
