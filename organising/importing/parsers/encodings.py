"""Bytes to text. Detectors garble short lists of names, so we guess little and say when we do."""

import codecs
import re
from collections import Counter

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from organising.importing.parsers.countries import country, is_country
from organising.importing.parsers.document import Unreadable
from organising.importing.parsers.headers import is_known

# Offered in the preview. The command takes any encoding that Python knows.
ENCODINGS = {
    "utf-8": gettext_lazy("Unicode (UTF-8)"),
    "utf-16": gettext_lazy("Unicode (UTF-16)"),
    "windows-1252": gettext_lazy("Western European (Windows-1252)"),
    "windows-1250": gettext_lazy("Central European (Windows-1250)"),
    "windows-1251": gettext_lazy("Cyrillic (Windows-1251)"),
    "mac-roman": gettext_lazy("Western European (Mac)"),
    "cp850": gettext_lazy("Western European (DOS)"),
    "gb18030": gettext_lazy("Simplified Chinese (GB18030)"),
    "big5": gettext_lazy("Traditional Chinese (Big5)"),
    "cp932": gettext_lazy("Japanese (Shift JIS)"),
    "cp949": gettext_lazy("Korean (Windows-949)"),
}
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
SAMPLE = 64 * 1024
WESTERN = "windows-1252"
# Known headers in one of these scripts give its encoding away.
SCRIPTS = {
    "gb18030": "\u4e00-\u9fff",
    "big5": "\u4e00-\u9fff",
    "cp932": "\u3040-\u30ff\u4e00-\u9fff",
    "cp949": "\uac00-\ud7a3",
    "windows-1251": "А-я",
}
CODE_PAGES = {
    **dict.fromkeys(["PL", "CZ", "SK", "HU", "SI", "HR", "RO", "BA"], "windows-1250"),
    **dict.fromkeys(["LT", "LV", "EE"], "windows-1257"),
    "TR": "windows-1254",
}
# Polish and Czech letters that the Western code page has as signs, or not at all.
CENTRAL_LETTER = rb"[\x8d\x8f\x9d\xa3\xa5\xaf\xb3\xb9\xbe]"
CENTRAL = re.compile(rb"[A-Za-z]%s|%s[a-z]" % (CENTRAL_LETTER, CENTRAL_LETTER))
ACCENTS = re.compile(rb"[\x80-\xff]+")


def decode(data: bytes, chosen: str = "") -> tuple[str, str, bool]:
    """The text, its encoding, and whether that is a guess."""
    known = next((name for mark, name in MARKS if data.startswith(mark)), "")
    encoding = known or chosen or _unmarked_utf16(data)
    if encoding:
        return _strictly(data, encoding), encoding, False
    try:
        data.decode()
    except UnicodeDecodeError:
        encoding = _guess(data)
    return _strictly(data, encoding or "utf-8"), encoding or "utf-8", encoding not in ("", "utf-8")


def _strictly(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Unreadable(
            _("this is not %(encoding)s text. Choose its encoding, or save it as CSV UTF-8.")
            % {"encoding": encoding},
            row=len((data[: error.start] + b".").splitlines()),
            option="encoding",
        ) from None
    except (LookupError, ValueError):
        raise Unreadable(
            _("%(encoding)s is not an encoding. Try one of these: %(known)s.")
            % {"encoding": encoding, "known": ", ".join(ENCODINGS)},
            option="encoding",
        ) from None
    if "\0" in text:
        raise Unreadable(
            _("there are bytes here that are not text. Save the list again as CSV or XLSX."),
            row=text.count("\n", 0, text.index("\0")) + 1,
        )
    # DOS programs end a file with Ctrl-Z, and joined files have a mark in the middle.
    return text.replace("\ufeff", "").rstrip("\x1a")


def _unmarked_utf16(data: bytes) -> str:
    even, odd = data[0:SAMPLE:2].count(0), data[1:SAMPLE:2].count(0)
    if max(even, odd) * 8 <= min(len(data), SAMPLE):
        return ""
    return "utf-16-le" if odd > even else "utf-16-be"


def _guess(data: bytes) -> str:
    start = next(ACCENTS.finditer(data)).start()
    sample = data[start : start + SAMPLE]
    runs = ACCENTS.findall(sample)
    high = sum(map(len, runs))
    for encoding, letters in SCRIPTS.items():
        words = re.findall(f"[{letters}]{{2,}}", data[:2048].decode(encoding, "replace"))
        if any(map(is_known, words)):
            return encoding
    if sample.decode(errors="replace").count("\ufffd") * 2 < high:
        return "utf-8"  # but for a few bytes, whose row the caller names
    if (voted := _code_page(data[max(start - 200, 0) : start + SAMPLE])) != WESTERN:
        return voted
    # Western names have an accent here and there; other scripts are nothing else.
    if sum(len(run) for run in runs if len(run) > 2) * 2 <= high:
        return WESTERN
    word = re.split(rb"[\t\r\n,;]", sample, maxsplit=1)[0][:24]
    readings = []
    for encoding in ("gb18030", "big5", "cp932", "cp949", "windows-1251", "windows-1252"):
        text = word.decode(encoding, "replace")
        if "\ufffd" not in text and text.isprintable():
            readings.append(f"{text} ({encoding})")
    raise Unreadable(
        _("this is not UTF-8 text. Choose its encoding, or save it as CSV UTF-8.")
        + (" " + _("It could read: %(readings)s.") % {"readings": ", ".join(readings)})
        * bool(readings),
        row=len((data[:start] + b".").splitlines()),
        option="encoding",
    )


def _code_page(sample: bytes) -> str:
    """Each line that the Latin code pages read differently votes, by its letters or country."""
    votes = Counter({WESTERN: 0})
    for line in [line for line in sample.splitlines() if not line.isascii()][:200]:
        western = line.decode(WESTERN, "replace")
        cells = (cell.strip('" ') for cell in re.split("[\t,;]", western)[:30])
        page = next((CODE_PAGES.get(country(c), WESTERN) for c in cells if is_country(c)), "")
        if CENTRAL.search(line) and page in ("", WESTERN):
            votes["windows-1250"] += 2
        elif page and line.decode(page.replace(WESTERN, "cp1250"), "replace") != western:
            votes[page] += 1
    return votes.most_common(1)[0][0]
