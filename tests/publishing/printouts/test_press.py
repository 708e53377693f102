import re
from functools import partial
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageStat
from pypdf import PdfWriter

from publishing.printouts.rendering import pdf, text_fitting
from publishing.printouts.rendering.canvas import Canvas, Page
from publishing.printouts.rendering.geometry import PAPERS, Box
from tests.publishing.printouts import reading

A4 = PAPERS["a4"]
LINE = Box(10, 10, 190, 10)


def saying(text, ink):
    ink.text(LINE, text, 10)


def render(*lines, **options):
    form = Canvas()
    form.text(LINE._replace(y=30), "The form", 10)
    return pdf.render(
        [Page(form, partial(saying, line)) for line in lines], A4, title="", **options
    )


def test_a_short_name_keeps_its_size_and_a_long_one_wraps_between_words():
    assert text_fitting.fit("Mei Lin", 30, 10, 10, True) == (10, ("Mei Lin",))
    assert text_fitting.fit("Anna-Maria van der Meulen", 30, 10, 10, True) == (
        10,
        ("Anna-Maria van", "der Meulen"),
    )


def test_chinese_fills_its_lines_and_starts_none_with_a_stop():
    room = text_fitting.width("字" * 5, 10, False) + 0.1
    assert text_fitting.wrap("A 每人五张牌，其余扣放。", room, 10) == [
        "A 每人五张",
        "牌，其余",
        "扣放。",
    ]


@given(st.text("Wmi -Šť李梅Щ", min_size=1, max_size=200), st.integers(10, 90), st.integers(5, 20))
def test_fitting_loses_no_letter_and_stays_in_the_box(text, width, height):
    size, lines = text_fitting.fit(text, width, height, 11, True)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert len(lines) * text_fitting.line_height(size) <= height
    assert max(text_fitting.width(line, size, True) for line in lines) <= width + 0.001


@pytest.mark.parametrize("bold", [False, True])
def test_text_is_laid_out_as_wide_as_it_was_measured(pdf_engine, bold):
    words = " ".join(reading.NAMES).split()
    words += ["W" * 30, "fjfjfjrtrtrt", "−1111", "+4040", "Nguyễn", "l" * 30]

    def write(ink):
        for row, word in enumerate(words):
            ink.text(LINE._replace(y=10 + 12 * row), word, 14, bold=bold)

    (found,) = reading.words(pdf.render([Page(Canvas(), write)], A4, title=""))
    assert [word for word, _ in found] == words
    for word, box in found:
        assert 0.9 < box.width / text_fitting.width(word, 14, bold) <= 1, word


def test_bold_is_darker_and_each_weight_keeps_its_own_letters(pdf_engine):
    def write(ink):
        for row, bold in enumerate((False, True, False, True)):
            ink.text(LINE._replace(y=20 * row + 5), "Mei Šťastný Щ 12", 24, bold=bold)

    (page,) = reading.pictures(pdf.render([Page(Canvas(), write)], A4, title=""), 127)
    rows = [page.crop((0, 100 * row, page.width, 100 * row + 100)) for row in range(4)]
    ink = [255 - ImageStat.Stat(row).mean[0] for row in rows]
    assert min(ink[1::2]) > 1.4 * max(ink[::2]) > 0


def test_text_is_copied_out_as_it_was_written(cjk_font):
    lines = ["−1234567890", "+4.5", "O’Neill – Ωmega 5µ", "王一方 李梅"]
    assert reading.texts(render(*lines)) == [f"The form {line}" for line in lines]


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (216, 279))])
def test_a_logo_is_stored_once_on_pages_of_the_chosen_size(pdf_engine, paper, size, caplog):
    logo, form = BytesIO(), Canvas()
    Image.new("RGB", (90, 30), (100, 100, 100)).save(logo, "PNG")
    form.logo(Box(10, 10, 30, 30))
    form.logo(Box(50, 10, 30, 30))
    pages = [Page(form, lambda ink: None)] * 2
    data = pdf.render(pages, PAPERS[paper], title="", logo=logo.getvalue())
    assert [reading.millimetres(page) for page in reading.pages(data)] == [size] * 2
    assert data.count(b"/Subtype /Image") == 1
    for page in reading.pictures(data, 25.4):
        spots = [(25, 15), (25, 25), (45, 25), (65, 25), (65, 35)]
        assert [page.getpixel(spot) < 128 for spot in spots] == [False, True, False, True, False]
    assert not caplog.records


def test_a_page_taken_out_has_its_form_and_no_other_pages_code(pdf_engine):
    def coded(number, ink):
        ink.code(Box(10, 50, 25, 25), f"http://hall.test/{number}/")

    form = Canvas()
    form.text(LINE, "The form", 10)
    data = pdf.render([Page(form, partial(coded, n)) for n in range(3)], A4, title="")
    writer, alone = PdfWriter(), BytesIO()
    page = writer.add_page(reading.pages(data)[1])
    writer.write(alone)
    assert reading.texts(alone.getvalue()) == ["The form"]
    assert reading.scanned(alone.getvalue(), 1) == ["http://hall.test/1/"]
    assert alone.getvalue().count(b"/Subtype /Image") == 1
    assert [image.indirect_reference["/Interpolate"].value for image in page.images] == [False]


def test_chunks_are_bound_in_order_over_one_form_with_fonts_of_their_own(pdf_engine, monkeypatch):
    monkeypatch.setattr(pdf, "CHUNK_PAGES", 2)
    seen = []
    data = render("one", "two", "three", progress=lambda *step: seen.append(step))
    assert reading.texts(data) == ["The form one", "The form two", "The form three"]
    assert seen == [(2, 3), (3, 3)]
    assert data.count(b"/Subtype /Form") == 1
    # The form and the two chunks.
    subsets = re.findall(rb"/FontName /([A-Z]{6})\+", data)
    assert len({tag[:3] for tag in subsets}) == len(subsets) == 3
    assert set(re.findall(rb"/BaseFont /([A-Z]{6})\+", data)) == set(subsets)


def test_markup_in_a_name_is_printed_and_not_obeyed(pdf_engine):
    name = "</div><img src=logo.png> & <b>Mei"
    assert reading.texts(render(name)) == [f"The form {name}"]
