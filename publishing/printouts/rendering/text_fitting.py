"""Measure text and fit it into a box, so that the PDF and the browser break it alike."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from io import BytesIO
from math import ceil
from pathlib import Path
from threading import Lock
from typing import Any

import fontpkg_eb_garamond
import fontpkg_inter

from publishing.printouts.rendering.geometry import MM_PER_POINT, Box

FONT_FILE: Path = fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf"
SERIF_FILE: Path = fontpkg_eb_garamond.ROOT / "files" / "EBGaramond[wght].ttf"
REGULAR, BOLD = 400, 700
LEADING = 1.18
# Text shrinks this far to stay on one line, and again before a word is cut in two.
SHRINK_BEFORE_WRAP = 0.85
SHRINK_BEFORE_CUT = 0.6
SMALLEST_WHOLE_WORD = 6
SMALLEST_NAME = 7
# The most millimetres that a part of a form may grow by, at the cost of its other parts.
MOST_GROWTH = 24

# In ems. A system font cannot be measured here, so its letters get room to spare.
_FIGURE, _WIDE, _UNKNOWN = 0.68, 1.0, 1.3
_KERNING = 1.03  # It mostly draws letters together, but not always.
_FIGURES = re.compile(r"[+−]?\d[\d.,]*")
# Chinese and Japanese have no spaces: a line may end after any letter, but not before a stop.
_CJK, _STOPS = "\u3040-\u30ff\u3400-\u9fff", "，。；：、！？）”"
_WORDS = re.compile(f"[{_CJK}][{_STOPS}]* ?|[^ {_CJK}-]*-+ ?|[^ {_CJK}-]+ ?| ")


# fontTools reads tables on first use, which two threads must not do at once.
_reading = Lock()


@cache
def font() -> bytes:
    """Inter, held at one optical size. Otherwise a PDF embeds a font for each size of text."""
    from fontTools.ttLib import TTFont  # 1 MB, which most web processes never need

    inter = TTFont(FONT_FILE, recalcTimestamp=False)
    for axis in inter["fvar"].axes:
        if axis.axisTag == "opsz":
            axis.minValue = axis.maxValue = axis.defaultValue
    output = BytesIO()
    inter.save(output)
    inter.close()
    return output.getvalue()


@cache
def _metrics() -> Any:
    from fontTools.ttLib import TTFont

    return TTFont(BytesIO(font()), lazy=True)


@cache
def _glyph_names() -> dict[int, str]:
    with _reading:
        return dict(_metrics().getBestCmap())


@cache
def _glyphs(bold: bool) -> Any:
    return _metrics().getGlyphSet(location={"wght": BOLD if bold else REGULAR})


@cache
def _advance(letter: str, bold: bool) -> float:
    if name := _glyph_names().get(ord(letter)):
        with _reading:
            return float(_glyphs(bold)[name].width / _metrics()["head"].unitsPerEm)
    return _WIDE if unicodedata.category(letter) == "Lo" else _UNKNOWN


def foreign_letters(text: str) -> set[str]:
    """The letters that our own font lacks, which a system font must supply."""
    if text.isascii():
        return set()
    return {
        letter
        for letter in set(text)
        if ord(letter) not in _glyph_names() and unicodedata.category(letter)[0] not in "CZ"
    }


def is_figure(text: str) -> bool:
    return _FIGURES.fullmatch(text) is not None


def width(text: str, size: float, bold: bool = False) -> float:
    """Millimetres that the text takes at `size` points."""
    ems = len(text) * _FIGURE if is_figure(text) else sum(_advance(c, bold) for c in text)
    return ems * _KERNING * size * MM_PER_POINT


def line_height(size: float) -> float:
    return size * MM_PER_POINT * LEADING


def tidy(text: str) -> str:
    """One line, with accents joined to their letters and no control characters."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cs"))


def wrap(text: str, room: float, size: float, bold: bool = False) -> list[str]:
    """Break between words, and inside a word that no line can hold."""
    lines = [""]
    for word in _WORDS.findall(text):
        whole = width(word.rstrip(), size, bold) <= room
        if not whole and lines[-1]:
            lines.append("")
        for piece in [word] if whole else word:
            if lines[-1] and width((lines[-1] + piece).rstrip(), size, bold) > room:
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines]


@lru_cache(maxsize=4096)
def fit(
    text: str, room: float, height: float, size: float, bold: bool, prose: bool = False
) -> tuple[float, tuple[str, ...]]:
    """The size, at most `size`, and the lines at which all of the text stays in its box."""
    text = tidy(text)
    shrink = min(1, room / (width(text, size, bold) or room))
    if shrink >= (1 if prose else SHRINK_BEFORE_WRAP):
        return size * shrink, (text,)
    longest = max(width(word.rstrip(), size, bold) for word in _WORDS.findall(text))
    uncut = size * room / longest * 0.999
    trial = size
    if uncut >= max(size * SHRINK_BEFORE_CUT, SMALLEST_WHOLE_WORD):
        trial = min(size, uncut)
    while trial > size * shrink:
        lines = wrap(text, room, trial, bold)
        if len(lines) * line_height(trial) <= height:
            return trial, tuple(lines)
        trial *= 0.95
    return size * shrink, (text,)


def fit_name(
    text: str, room: float, height: float, size: float, bold: bool, prose: bool = False
) -> tuple[float, tuple[str, ...]]:
    """As `fit`, but it cuts a word in two sooner than go below the smallest size for a name."""
    fitted, least = fit(text, room, height, size, bold, prose), min(size, SMALLEST_NAME)
    if fitted[0] >= least:
        return fitted
    lines = wrap(tidy(text), room, least, bold)
    return (least, tuple(lines)) if len(lines) * line_height(least) <= height else fitted


def name_height(text: str, room: float, bold: bool = False) -> float:
    """The height of a box in which `fit_name` keeps to the smallest size for a name."""
    # Boxes are rounded before text is fitted into them.
    room -= 0.01
    fits = width(text, SMALLEST_NAME, bold) <= room
    lines = 1 if fits else len(wrap(tidy(text), room, SMALLEST_NAME, bold))
    return lines * line_height(SMALLEST_NAME) + 0.01


def lacking(box: Box, texts: Iterable[str], bold: bool = False) -> int:
    """By how many millimetres a form's box should grow to hold any one of these names."""
    needed = max((name_height(text, box.width, bold) for text in texts), default=0)
    return min(max(ceil(needed - box.height), 0), MOST_GROWTH)
