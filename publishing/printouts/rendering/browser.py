"""The same pages as one self-contained HTML file, for a browser's print dialog."""

import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from publishing.printouts.rendering import text_fitting
from publishing.printouts.rendering.canvas import Canvas, Page, Progress
from publishing.printouts.rendering.geometry import Paper
from publishing.printouts.rendering.markup import Markup, data_address

_SCREEN = """
section { print-color-adjust: exact; -webkit-print-color-adjust: exact }
html { text-rendering: geometricPrecision; -webkit-text-size-adjust: none }
@media print { header { display: none } }
@media screen {
  body { background: #e4e2da; color: #000 }
  header { max-width: 190mm; margin: 0 auto; padding: 1rem; line-height: 1.4 }
  h1 { font-size: 1.25rem; margin: 0 }
  section { background: #fff; margin: 0 auto 8mm; box-shadow: 0 1px 6px #0005 }
}
"""


def policy_of(page: bytes) -> str:
    """The page's content security policy. The site's own would bar its stylesheet and font."""
    found = re.search(rb'"Content-Security-Policy" content="([^"]+)"', page)
    return found[1].decode() if found else "default-src 'none'"


def _needs_system_font(canvas: Canvas) -> bool:
    return any(text_fitting.foreign_letters(line.text) for line in canvas.lines)


def render(
    pages: Sequence[Page],
    paper: Paper,
    *,
    title: str,
    logo: bytes = b"",
    progress: Progress | None = None,
) -> bytes:
    markup = Markup(paper)
    forms = {form: markup.layer(form) for form in dict.fromkeys(page.form for page in pages)}
    sections = []
    foreign = any(map(_needs_system_font, forms))
    for done, page in enumerate(pages, start=1):
        ink = page.ink()
        foreign = foreign or _needs_system_font(ink)
        sections.append(f"<section>{forms[page.form]}{markup.layer(ink)}</section>")
        if progress:
            progress(done, len(pages))
    font = data_address("font/ttf", text_fitting.font())
    serif = (
        data_address("font/ttf", text_fitting.SERIF_FILE.read_bytes()) if markup.has_serif else ""
    )
    style = markup.style(font, logo, weight_range=True, serif=serif) + _SCREEN
    context = {
        "title": title,
        "paper": paper,
        "foreign": foreign,
        "style": mark_safe(style),
        "style_hash": b64encode(sha256(style.encode()).digest()).decode(),
        "pages": mark_safe("\n".join(sections)),
    }
    return render_to_string("publishing/printouts/document.html", context).encode()
