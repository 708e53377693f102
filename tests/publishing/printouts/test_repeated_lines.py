from io import BytesIO

from pypdf import PdfReader

from publishing.printouts.rendering import pdf, repeated_lines
from publishing.printouts.rendering.canvas import Canvas, Page
from publishing.printouts.rendering.geometry import PAPERS, Box
from publishing.printouts.rendering.weasyprint_engine import WeasyPrint


def write(ink):
    for row, text in enumerate(["East", "−24", "East", "(q) Q"]):
        ink.text(Box(20 + 7 * row, 30 * row, 60, 10), text, 11, bold=row == 1, align="right")


def texts_and_places():
    found = []

    def visit(text, page, own, _font, _size):
        if text.strip():
            place = (own[4] * page[0] + page[4], own[5] * page[3] + page[5])
            found.append((text.strip(), *place))

    made = pdf.render([Page(Canvas(), write)] * 2, PAPERS["a4"], title="")
    for page in PdfReader(BytesIO(made)).pages:
        page.extract_text(visitor_text=visit)
    return found


def test_a_line_is_laid_out_once_and_stands_where_the_engine_puts_it(pango, settings, monkeypatch):
    settings.PDF_ENGINE, laid_out, pages = "weasyprint", [], WeasyPrint.pages
    monkeypatch.setattr(WeasyPrint, "pages", lambda *two: laid_out.append(two[1]) or pages(*two))
    copied = texts_and_places()
    assert "".join(laid_out).count("East") == 1 and ">East\n(q) Q<" in laid_out[-1]
    # As with a release that draws in another way.
    monkeypatch.setattr(repeated_lines, "_drawings", lambda _content: {})
    plain = texts_and_places()
    assert [text for text, *_place in copied] == ["East", "−24", "East", "(q) Q"] * 2
    for (text, x, y), (same, other_x, other_y) in zip(copied, plain, strict=True):
        assert text == same and abs(x - other_x) < 0.1 and abs(y - other_y) < 0.1
