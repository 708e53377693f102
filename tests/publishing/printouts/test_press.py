from functools import partial
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from publishing.printouts.rendering import engine, pdf, text_fitting
from publishing.printouts.rendering.canvas import Canvas, Page
from publishing.printouts.rendering.geometry import PAPERS, Box
from publishing.printouts.rendering.markup import Markup, data_address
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
def test_text_is_laid_out_no_wider_than_it_was_measured(pango, bold):
    samples = [*reading.NAMES, "W" * 30, "fjfjfj rtrtrt", "−1111", "+4040", "Nguyễn Thị Ánh"]
    canvas = Canvas()
    for sample in samples:
        canvas.text(LINE, sample, 14, bold=bold)
    markup = Markup(A4)
    body = markup.layer(canvas)
    style = markup.style(engine.FONT_ADDRESS, b"", weight_range=False)
    page = engine.Engine().lay_out(f"<style>{style}</style><section>{body}</section>").pages[0]
    boxes = page._page_box.descendants(placeholders=True)
    laid_out = {box.text: box.width / 96 * 25.4 for box in boxes if hasattr(box, "text")}
    for sample in samples:
        assert 0.85 < laid_out[sample] / text_fitting.width(sample, 14, bold) <= 1, sample


def test_chunks_are_bound_in_order_over_one_form_with_fonts_of_their_own(pango, monkeypatch):
    monkeypatch.setattr(pdf, "CHUNK_PAGES", 2)
    seen = []
    data = render("one", "two", "three", progress=lambda *step: seen.append(step))
    assert reading.texts(data) == ["The form one", "The form two", "The form three"]
    assert seen == [(2, 3), (3, 3)]
    assert data.count(b"/Subtype /Form") == 1
    first, _, last = (page["/Resources"]["/Font"] for page in reading.pages(data))
    names = [{font.get_object()["/BaseFont"] for font in f.values()} for f in (first, last)]
    assert names[0].isdisjoint(names[1])


def test_markup_in_a_name_is_printed_and_not_obeyed(pango):
    name = "</div><img src=logo.png> & <b>Mei"
    assert reading.texts(render(name)) == [f"The form {name}"]


def test_the_engine_reads_no_file_even_if_a_page_names_one(pango, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "secret.png")
    html = f'<img src="{(tmp_path / "secret.png").as_uri()}">'
    assert not reading.pages(engine.Engine().lay_out(html).write_pdf())[0].images
    picture = BytesIO()
    Image.new("RGB", (4, 4)).save(picture, "PNG")
    html = f'<img src="{data_address("image/png", picture.getvalue())}">'
    assert reading.pages(engine.Engine().lay_out(html).write_pdf())[0].images


def test_without_system_fonts_only_cjk_names_bring_a_warning(no_system_fonts):
    assert engine.font_warning("Šťastný Ελένη Щербакова Nguyễn") == ""
    warning = engine.font_warning("Mei 李梅 김")
    assert "李 梅 김" in warning
    assert "cjk" in warning.lower()


def test_with_a_system_font_cjk_names_bring_no_warning(cjk_font):
    assert engine.font_warning("李梅 さくら 김민준") == ""


@pytest.mark.parametrize(
    ("platform", "step"), [("darwin", "brew install pango"), ("win32", "MSYS2"), ("linux", "pango")]
)
def test_each_system_has_its_step_towards_pdfs(platform, step):
    assert step in engine.how_to_get_pdfs(platform)
