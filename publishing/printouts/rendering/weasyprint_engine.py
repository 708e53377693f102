"""WeasyPrint, which needs the Pango library and may therefore be missing."""

import io
import logging
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any

from publishing.printouts.rendering.markup import FONTS, OUR_FONT_ONLY

if TYPE_CHECKING:
    from pypdf import PageObject


class WeasyPrint:
    name = "WeasyPrint"

    @staticmethod
    @cache
    def installed() -> bool:
        # We say in our own words what is missing, and the rest concerns no organiser.
        logging.getLogger("weasyprint").setLevel(logging.ERROR)
        try:
            with redirect_stdout(io.StringIO()):  # Without Pango the import prints there.
                import weasyprint  # noqa: F401
        except (OSError, ImportError):
            return False
        return True

    def __init__(self) -> None:
        from weasyprint.text.fonts import FontConfiguration
        from weasyprint.urls import URLFetcher, URLFetcherResponse

        class Fetcher(URLFetcher):  # type: ignore[misc]
            def fetch(self, url: str, headers: object = None) -> Any:
                if url in FONTS:
                    return URLFetcherResponse(url, FONTS[url]())
                return super().fetch(url, headers)

        self.fetcher = Fetcher(allowed_protocols={"data"})
        self.fonts = FontConfiguration()

    def lay_out(self, html: str) -> Any:
        from weasyprint import HTML

        return HTML(string=html, url_fetcher=self.fetcher).render(font_config=self.fonts)

    def pages(self, html: str) -> "Sequence[PageObject]":
        from pypdf import PdfReader

        return PdfReader(io.BytesIO(self.lay_out(html).write_pdf())).pages

    def missing(self, letters: str) -> str:
        # Pango crashes where it has no font at all.
        document = self.lay_out(f"<style>{OUR_FONT_ONLY}</style>{escape(' '.join(letters))}")
        document.write_pdf()
        # Pango marks a letter that no font has by a flag above its code point.
        missing = {code & 0x1FFFFF for font in document.fonts.values() for code in font.missing}
        return "".join(letter for letter in letters if ord(letter) in missing)
