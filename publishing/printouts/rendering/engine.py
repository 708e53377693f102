"""WeasyPrint, which needs the Pango library and may therefore be missing."""

import io
import logging
import sys
from contextlib import redirect_stdout
from functools import cache, lru_cache
from html import escape
from shutil import which
from typing import Any

from django.utils.translation import gettext as _

from publishing.printouts.rendering import text_fitting

FONT_ADDRESS = "windround:font"
# The warning about missing letters quotes this many.
LETTERS_QUOTED = 8


@cache
def available() -> bool:
    # We say in our own words what is missing, and the rest concerns no organiser.
    logging.getLogger("weasyprint").setLevel(logging.ERROR)
    try:
        with redirect_stdout(io.StringIO()):  # Without Pango the import prints there.
            import weasyprint  # noqa: F401
    except (OSError, ImportError):
        return False
    return True


def how_to_get_pdfs(platform: str = sys.platform) -> str:
    if platform == "darwin":
        step = "brew install pango"
    elif platform == "win32":
        return _("For PDFs, install MSYS2 and run in its shell: %(command)s") % {
            "command": "pacman -S mingw-w64-ucrt-x86_64-pango"
        }
    else:
        step = _linux("libpangoft2-1.0-0 libharfbuzz-subset0", "pango", "pango")
    return _("For PDFs, install the Pango library: %(command)s") % {"command": step}


def _linux(debian: str, fedora: str, arch: str) -> str:
    if which("dnf"):
        return f"sudo dnf install {fedora}"
    return f"sudo pacman -S {arch}" if which("pacman") else f"sudo apt install {debian}"


class Engine:
    """Lays out HTML that can reach nothing but our font and what it holds itself."""

    def __init__(self) -> None:
        from weasyprint.text.fonts import FontConfiguration
        from weasyprint.urls import URLFetcher, URLFetcherResponse

        class Fetcher(URLFetcher):  # type: ignore[misc]
            def fetch(self, url: str, headers: object = None) -> Any:
                if url == FONT_ADDRESS:
                    return URLFetcherResponse(url, text_fitting.font())
                return super().fetch(url, headers)

        self.fetcher = Fetcher(allowed_protocols={"data"})
        self.fonts = FontConfiguration()

    def lay_out(self, html: str) -> Any:
        from weasyprint import HTML

        return HTML(string=html, url_fetcher=self.fetcher).render(font_config=self.fonts)


@lru_cache(maxsize=32)
def _unprintable(letters: str) -> str:
    # With our font, as in a printout. Pango crashes where it has no font at all.
    style = f'@font-face {{ font-family: W; src: url("{FONT_ADDRESS}") }} * {{ font-family: W }}'
    document = Engine().lay_out(f"<style>{style}</style>{escape(' '.join(letters))}")
    document.write_pdf()
    # Pango marks a letter that no font has by a flag above its code point.
    missing = {code & 0x1FFFFF for font in document.fonts.values() for code in font.missing}
    return "".join(letter for letter in letters if ord(letter) in missing)


def unprintable(text: str) -> str:
    """The letters of the text that no font on this computer has."""
    letters = "".join(sorted(text_fitting.foreign_letters(text)))
    return _unprintable(letters) if letters and available() else ""


def font_warning(text: str) -> str:
    """What to tell someone who is about to print this text; empty if all of it will print."""
    if not (letters := unprintable(text)):
        return ""
    if sys.platform == "linux":
        step = _linux("fonts-noto-cjk", "google-noto-sans-cjk-fonts", "noto-fonts-cjk")
    else:
        step = "Noto Sans CJK"
    return _(
        "No font on this computer has these letters, so they will print as boxes: %(letters)s. "
        "Install a font that has them, then restart Windround. "
        "For Chinese, Japanese and Korean: %(step)s"
    ) % {"letters": " ".join(letters[:LETTERS_QUOTED]), "step": step}
