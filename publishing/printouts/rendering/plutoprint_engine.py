"""PlutoPrint, an optional package that brings its own libraries and so needs no Pango."""

import logging
import os
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from html import escape
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

from publishing.printouts.rendering import text_fitting
from publishing.printouts.rendering.markup import FONTS, OUR_FONT_ONLY

if TYPE_CHECKING:
    from pypdf import PageObject

# In a font's table from glyphs to letters: "<0004> <e072>".
_GLYPH_LETTER = re.compile(rb"(?<=> <)[0-9a-f]{4}(?=>)")
# All documents of a process share its open fonts.
_rendering = Lock()

# PlutoPrint lists a logo once for each place where a page shows it, which does no harm.
logging.getLogger("pypdf.generic._data_structures").addFilter(
    lambda record: not record.getMessage().startswith("Multiple definitions in dictionary")
)


class PlutoPrint:
    name = "PlutoPrint"

    @staticmethod
    @cache
    def installed() -> bool:
        try:
            import plutoprint
        except (OSError, ImportError):
            return False
        if sys.platform == "win32":
            # PlutoPrint sets this itself, but garbles a folder's name that has accents.
            os.environ["FONTCONFIG_PATH"] = str(Path(plutoprint.__file__).with_name("fontconfig"))
        return True

    def __init__(self) -> None:
        import plutoprint

        # PlutoPrint reads data: addresses itself, and asks this for every other.
        class Fetcher(plutoprint.ResourceFetcher):
            def fetch_url(self, url: str) -> Any:
                return plutoprint.ResourceData(FONTS[url](), "font/ttf") if url in FONTS else None

        self.fetcher = Fetcher()

    def _render(self, html: str) -> "Sequence[PageObject]":
        import plutoprint
        from pypdf import PdfReader

        output = BytesIO()
        with _rendering:
            book = plutoprint.Book()
            book.custom_resource_fetcher = self.fetcher
            book.load_html(html)
            book.write_to_pdf_stream(output)
            del book
        return PdfReader(output).pages

    def pages(self, html: str) -> "Sequence[PageObject]":
        from pypdf.generic import BooleanObject, NameObject

        pages = self._render(html)
        fonts: dict[str, Any] = {}
        for page in pages:
            # Nothing is transparent, and such a group makes some printers rasterise the page.
            page.pop("/Group", None)
            fonts |= _resources(page, "/Font")
            for picture in _resources(page, "/XObject").values():
                if picture.get("/BitsPerComponent") == 1:  # A QR code, whose edges stay sharp.
                    picture[NameObject("/Interpolate")] = BooleanObject(False)
        written = set(html)
        for font in fonts.values():
            _mend_letters(font, written)
        return pages

    def missing(self, letters: str) -> str:
        # Each letter gets a page. If no font has it, ours draws a box that stands for no letter.
        style = f"{OUR_FONT_ONLY} p + p {{ break-before: page }}"
        body = "".join(f"<p>{escape(letter)}</p>" for letter in letters)
        return "".join(
            letter
            for letter, page in zip(
                letters, self._render(f"<style>{style}</style>{body}"), strict=True
            )
            if any("+Inter" in font["/BaseFont"] for font in _resources(page, "/Font").values())
            and "\N{REPLACEMENT CHARACTER}" in page.extract_text()
        )


def _resources(page: Any, kind: str) -> dict[str, Any]:
    return {name: entry.get_object() for name, entry in page["/Resources"].get(kind, {}).items()}


def _mend_letters(font: Any, written: set[str]) -> None:
    """Let text be searched and copied as it was written.

    PlutoPrint labels a glyph with the first code that the font has for it. That is a private code
    for Inter's tabular figures, a look-alike for its apostrophe, and a radical for some Chinese.
    """

    def mend(found: re.Match[bytes]) -> bytes:
        letter = chr(int(found[0], 16))
        alike = (letter, *_look_alikes().get(letter, ()), unicodedata.normalize("NFKC", letter))
        meant = next((each for each in alike if each in written), None)
        return meant.encode("utf-16-be").hex().encode() if meant else found[0]

    if "/ToUnicode" in font:
        head, start, table = font["/ToUnicode"].get_data().partition(b"beginbfchar")
        font["/ToUnicode"].set_data(head + start + _GLYPH_LETTER.sub(mend, table))


@cache
def _look_alikes() -> dict[str, list[str]]:
    """For each code of our font, all that have the same glyph, be it tabular or not."""
    from fontTools.ttLib import TTFont  # 1 MB, which most web processes never need

    by_glyph = defaultdict(list)
    for code, name in TTFont(BytesIO(text_fitting.font()), lazy=True).getBestCmap().items():
        by_glyph[name.removesuffix(".tf")].append(chr(code))
    return {letter: alike for alike in by_glyph.values() if len(alike) > 1 for letter in alike}
