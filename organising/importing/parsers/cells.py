"""What one cell means. Each reader takes clean text, and raises BadCell with the cause."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from django.utils.translation import gettext as _

from organising.importing.parsers import vocabulary
from organising.importing.parsers.headers import HINT, key, tokens, words
from organising.importing.parsers.labels import label_of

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
# In any language they are capitals between # and ! or ?, but for "not available".
SPREADSHEET_ERROR = re.compile(
    r"#[¡¿]?[^\Wa-z\d][^a-z]{1,24}[!?]|#\w/\w!?|#(NV|SAKNAS|BRAK|HIÁNYZIK|YOK|GETTING_DATA)"
    r"|#{3,}|(Err|Error|Fehler|Fout|Errore|Erro|Błąd|Ошибка|错误|エラー) ?: ?5[0-9]{2}"
)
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


def sound(cell: str) -> str:
    if not cell.isdigit() and SPREADSHEET_ERROR.fullmatch(cell):
        raise BadCell(_("%(cell)s is a spreadsheet’s error. Mend it.") % {"cell": quoted(cell)})
    return cell


def text(cell: str, longest: int) -> str:
    sound(cell)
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


def is_number(cell: str) -> bool:
    try:
        fraction(cell)
    except BadCell:
        return is_whole(cell)
    return True


def is_yes_or_no(cell: str) -> bool:
    try:
        yes(cell)
    except BadCell:
        return False
    return True


def status(cell: str) -> str | None:
    """One of the keys of vocabulary.STATUSES, or nothing where the cell holds none."""
    for reading in (key(cell), key(HINT.sub("", cell[:200])).rstrip("0123456789")):
        for name, also in vocabulary.STATUSES.items():
            # French and Italian add a letter for a woman.
            if not words(f"{name}, {also}").isdisjoint((reading, reading.removesuffix("e"))):
                return name
    return None


def is_nobodys(cell: str) -> bool:
    """What people type for having no team or club."""
    if is_blank(cell) or not cell.strip("?0") or key(cell) in words(vocabulary.ALONE):
        return True
    group = words(vocabulary.HEADERS["team"][0] + "," + vocabulary.HEADERS["club"][0])
    parts = set(tokens(cell))
    without = parts & words(vocabulary.WITHOUT)
    return bool(without) and parts - without <= group | words("team, club, de, d, a, yet, di")


def yes(cell: str) -> bool:
    if key(cell) in words(vocabulary.YES) or cell.rstrip("\ufe0f") in ("✓", "✔", "√", "☑", "✅"):
        return True
    if is_blank(cell) or key(cell) in words(vocabulary.NO) or cell == "☐":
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
    if named and key(named[1]) in words(vocabulary.COUNTED):
        return int(named[2])
    found = [] if is_whole(cell) else list(filter(None, label_of(cell)[:2]))
    return found[0] if len(found) == 1 else whole(cell)


def table_number(cell: str) -> int:
    """Tables may go by letter: A is table 1."""
    return ord(cell) - ord("A") + 1 if len(cell) == 1 and "A" <= cell <= "Z" else ordinal(cell)
