"""Which engine makes the PDFs on this computer, and what to say where it cannot."""

import sys
from collections.abc import Sequence
from functools import lru_cache
from shutil import which
from typing import TYPE_CHECKING, Protocol

from django.conf import settings
from django.utils.translation import gettext as _

from publishing.printouts.rendering import markup, text_fitting
from publishing.printouts.rendering.plutoprint_engine import PlutoPrint
from publishing.printouts.rendering.weasyprint_engine import WeasyPrint
from tournament.errors import Refused

if TYPE_CHECKING:
    from pypdf import PageObject

# Names that release 0.1.0 had here.
Engine, FONT_ADDRESS = WeasyPrint, markup.FONT_ADDRESS

# The warning about missing letters quotes this many.
LETTERS_QUOTED = 8


class PdfEngine(Protocol):
    """Lays out HTML that can reach nothing but our font and what it holds itself."""

    name: str

    @staticmethod
    def installed() -> bool: ...

    def pages(self, html: str) -> "Sequence[PageObject]": ...

    def missing(self, letters: str) -> str:
        """Those of these letters that no font on this computer has."""


# By the values of settings.PDF_ENGINE, the preferred one first.
ENGINES: dict[str, type[PdfEngine]] = {"weasyprint": WeasyPrint, "plutoprint": PlutoPrint}


def chosen() -> str:
    """The key of the engine in use; empty if there is none. No other stands in for one set."""
    wanted = [settings.PDF_ENGINE] if settings.PDF_ENGINE else ENGINES
    return next((key for key in wanted if ENGINES[key].installed()), "")


def available() -> bool:
    return bool(chosen())


def start() -> PdfEngine:
    if not available():
        raise Refused("no-pango", how_to_get_pdfs())
    return ENGINES[chosen()]()


def how_to_get_pdfs(platform: str = sys.platform) -> str:
    pango = _how_to_get_pango(platform)
    plutoprint = _("Or install PlutoPrint: %(command)s") % {"command": "pip install plutoprint"}
    if not settings.PDF_ENGINE:
        return f"{pango}\n{plutoprint}"
    why = _(
        "WINDROUND_PDF_ENGINE asks for %(engine)s, which does not run on this computer. "
        "Unset it, and Windround chooses for itself."
    ) % {"engine": ENGINES[settings.PDF_ENGINE].name}
    return f"{why}\n{pango if settings.PDF_ENGINE == 'weasyprint' else plutoprint}"


def _how_to_get_pango(platform: str) -> str:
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


@lru_cache(maxsize=32)
def _unprintable(key: str, letters: str) -> str:
    return ENGINES[key]().missing(letters)


def unprintable(text: str) -> str:
    """The letters of the text that no font on this computer has."""
    letters = "".join(sorted(text_fitting.foreign_letters(text)))
    return _unprintable(chosen(), letters) if letters and available() else ""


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
