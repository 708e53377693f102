"""Render pages a few at a time and bind them into one PDF."""

import gc
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from typing import Any

from django.utils.translation import get_language
from pypdf import PageObject, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
)

from publishing.printouts.rendering import engine, qr_images
from publishing.printouts.rendering.canvas import Canvas, Page, Progress, TextLine
from publishing.printouts.rendering.geometry import Box, Paper
from publishing.printouts.rendering.markup import FONT_ADDRESS, SERIF_ADDRESS, Markup
from publishing.printouts.rendering.repeated_lines import RepeatedLines, unplaced
from publishing.printouts.rendering.weasyprint_engine import WeasyPrint
from tournament.garbage import collector_paused

# An engine keeps all that it has laid out, so memory follows these and not the document.
CHUNK_PAGES = 50
CHUNK_LINES = 1500
# Each chunk lays its repeated lines out anew, so a session's filled sheets should make one.
CHUNK_DIFFERENT_LINES = 2500


def render(
    pages: Sequence[Page],
    paper: Paper,
    *,
    title: str,
    logo: bytes = b"",
    progress: Progress | None = None,
) -> bytes:
    press = _Press(paper, logo)
    writer = PdfWriter()
    forms = list(dict.fromkeys(page.form for page in pages))
    blanks = (_as_form(writer, sheet) for chunk in press.run(forms) for sheet in chunk)
    stamps = dict(zip(forms, blanks, strict=True))
    done = 0
    codes: deque[list[tuple[Box, str]]] = deque()

    def ink_without_codes(page: Page) -> Canvas:
        ink = page.ink()
        codes.append([] if ink.twice else ink.codes)
        ink.codes = ink.codes if ink.twice else []
        return ink

    for chunk in press.run(map(ink_without_codes, pages)):
        for sheet in chunk:
            added = writer.add_page(sheet)
            _lay_under(added, stamps[pages[done].form])
            _add_codes(writer, added, codes.popleft())
            done += 1
        if progress:
            progress(done, len(pages))
    writer.add_metadata({"/Title": title, "/Creator": "Windround", "/Producer": press.engine.name})
    writer.pdf_header = "%PDF-1.7"
    output = BytesIO()
    writer.write(output)
    return output.getvalue()


class _Press:
    def __init__(self, paper: Paper, logo: bytes) -> None:
        self.engine = engine.start()
        self.paper = paper
        self.logo = logo
        self.chunks = 0
        self.repeating = isinstance(self.engine, WeasyPrint)

    def run(self, canvases: Iterable[Canvas]) -> Iterator[Sequence[PageObject]]:
        chunk: list[Canvas] = []
        different: set[TextLine] = set()
        full = False
        for canvas in canvases:
            if full:
                gc.collect()  # A layout is full of cycles, and holds whole font files.
            chunk.append(canvas)
            different.update(map(unplaced, canvas.lines))
            laid_out = sum(len(c.lines) for c in chunk if c.twice or not self.repeating)
            full = laid_out >= CHUNK_LINES or len(different) >= CHUNK_DIFFERENT_LINES
            if full := full or len(chunk) >= CHUNK_PAGES:
                yield self._render(chunk)
                chunk, different = [], set()
        if chunk:
            yield self._render(chunk)

    def _render(self, chunk: list[Canvas]) -> Sequence[PageObject]:
        markup = Markup(self.paper)
        if self.repeating:
            lines = RepeatedLines(chunk)
            layers = [*map(markup.layer, lines.rest), lines.extra_page(markup)]
            *sheets, extra = self._pages(markup, layers, chunk)
            self.repeating = lines.put_on(sheets, extra)
        if not self.repeating:
            sheets = list(self._pages(markup, list(map(markup.layer, chunk)), chunk))
        self.chunks += 1
        for sheet in sheets:
            _name_fonts(sheet, self.chunks)
        return sheets

    def _pages(
        self, markup: Markup, layers: list[str], chunk: list[Canvas]
    ) -> Sequence[PageObject]:
        body = "".join(f"<section>{layer}</section>" for layer in layers)
        logo = self.logo if any(canvas.logos for canvas in chunk) else b""
        style = markup.style(FONT_ADDRESS, logo, weight_range=False, serif=SERIF_ADDRESS)
        with collector_paused():
            return self.engine.pages(
                f'<html lang="{get_language()}"><style>{style}</style>{body}</html>'
            )


def _name_fonts(sheet: Any, chunk: int) -> None:
    """Printers mix up two subsets of a font that carry one name, and drop letters."""
    tag = "".join(chr(65 + chunk // 26**place % 26) for place in range(3))
    fonts = [font.get_object() for font in _listed(sheet, "/Font").values()]
    fonts += [part.get_object() for font in fonts for part in font.get("/DescendantFonts", ())]
    for entry in fonts + [font["/FontDescriptor"] for font in fonts if "/FontDescriptor" in font]:
        for key in ("/BaseFont", "/FontName"):
            if key in entry:
                entry[NameObject(key)] = NameObject(f"/{tag}{entry[key][4:]}")


def _listed(sheet: Any, kind: str) -> Any:
    return sheet["/Resources"].get(kind, DictionaryObject()).get_object()


def _as_form(writer: PdfWriter, sheet: PageObject) -> IndirectObject:
    """Store a page as a form XObject, which any number of pages can show."""
    plain = DecodedStreamObject()
    plain.set_data(_content(sheet))
    form = plain.flate_encode()
    form[NameObject("/Type")] = NameObject("/XObject")
    form[NameObject("/Subtype")] = NameObject("/Form")
    form[NameObject("/BBox")] = ArrayObject(sheet.mediabox)
    form[NameObject("/Resources")] = sheet["/Resources"].clone(writer)
    return writer._add_object(form)


def _lay_under(sheet: Any, form: IndirectObject) -> None:
    content = _content(sheet)
    # WeasyPrint lists a chunk's pictures on all its pages, so a page taken out of the file
    # would carry other tables' codes with it.
    resources = DictionaryObject(sheet["/Resources"])
    listed = _listed(sheet, "/XObject").items()
    own = {name: picture for name, picture in listed if f"{name} Do".encode() in content}
    resources[NameObject("/XObject")] = DictionaryObject(own | {NameObject("/Form"): form})
    sheet[NameObject("/Resources")] = resources
    sheet["/Contents"].set_data(b"q /Form Do Q\n" + content)


def _add_codes(writer: PdfWriter, sheet: Any, codes: list[tuple[Box, str]]) -> None:
    parts = [b"q", _content(sheet), b"Q"]
    for number, (box, address) in enumerate(codes):
        name = NameObject(f"/Code{number}")
        sheet["/Resources"]["/XObject"][name] = writer._add_object(qr_images.image(address))
        parts.append(qr_images.placing(name, box, float(sheet.mediabox.height)))
    if codes:
        sheet["/Contents"].set_data(b"\n".join(parts))


def _content(sheet: Any) -> bytes:
    return bytes(sheet["/Contents"].get_data())
