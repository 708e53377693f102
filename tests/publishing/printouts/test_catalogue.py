"""Every document of every game, on both engines, held against what its layout drew."""

from collections import Counter
from contextlib import suppress
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from organising.demo.making import make_demo
from publishing.printouts.catalogue import documents_of
from publishing.printouts.layouts.page_frame import PageFrame
from publishing.printouts.orders import Edition, PrintRequest
from publishing.printouts.rendering import engine, pdf, text_fitting
from publishing.printouts.rendering.geometry import PAPERS
from publishing.printouts.source import Printouts
from tests import duels
from tests import factories as make
from tests.publishing.printouts import reading
from tests.support.needs import need
from tournament.errors import Refused
from tournament.registry import GAMES, hook
from tournament.rights import CONSOLE

pytestmark = pytest.mark.no_database

A4 = PAPERS["a4"]
NAMES = [*reading.NAMES, "欧阳李梅王小明司马相如诸葛孔明", "Siobhán O’Neill"]
DOTS_A_MM = 4
# Of 255, in pictures that are blurred over a millimetre. A word that is not bold differs by more.
SAME_GREY = 60


def events(game):
    """One that has been played, and then one that begins with each way of seating."""
    yield make_demo("demo", by=CONSOLE, game=game, players=8, sessions=1, played=1)
    for method in GAMES[game].methods:
        tournament = make.make_tournament(method.slug, game=game, sessions=5, seated=0)
        try:
            duels.pair(tournament, 1, method.slug)
        except Refused:  # It can only follow other sessions.
            continue
        yield tournament


def every_page(game):
    """For each document, the first page of each of its parts."""
    frame = PageFrame(A4, "Winter Open", "As of 1 March 2026, 09:00", True)
    own = hook(GAMES[game], Printouts)
    documents = documents_of(GAMES[game])
    wanted = [slug for slug, each in documents.items() if not each.own or getattr(own, each.own)]
    pages = []
    for tournament in events(game):
        for number, name in enumerate(NAMES, start=1):
            make.store(make.player(tournament, number), name=name)
        make.edit(tournament, self_scoring=True, prizes=3)
        tournament.refresh_from_db()
        for slug in wanted.copy():
            with suppress(Refused):
                edition = Edition(tournament, PrintRequest(slug, origin="http://192.0.2.7:8000"))
                pages += [(slug, part.pages(frame)[0]) for part in edition.parts]
                wanted.remove(slug)
        if not wanted:
            return pages
    pytest.fail(f"Give events() a tournament that has something to print in {wanted}.")


def lines_of(page):
    """Each line, and the far side's copy of it on a folded sign."""
    for canvas in (page.form, page.ink()):
        for line in canvas.lines:
            yield line
            if canvas.twice:
                yield line._replace(x=A4.width - line.x - line.width, y=A4.height - line.y)


def letters(texts):
    return Counter("".join("".join(texts).split()))


def holds(line, word, box):
    inside = line.x - 0.1 <= box.x and box.right <= line.x + line.width + 0.1
    level = abs(box.centre[1] - line.y) < text_fitting.line_height(line.size) / 4
    return inside and level and word in line.text


def check_text_and_codes(pages, data):
    for number, ((slug, page), words) in enumerate(zip(pages, reading.words(data), strict=True), 1):
        lines = list(lines_of(page))
        assert letters(word for word, _ in words) == letters(line.text for line in lines), slug
        astray = [word for word, box in words if not any(holds(x, word, box) for x in lines)]
        assert astray == [], slug
        if codes := sorted(address for _, address in page.form.codes + page.ink().codes):
            assert reading.scanned(data, number) == codes, slug


def difference(page, one, other):
    """The most that two pictures of a page differ by, where our own font is used."""
    blurred = (picture.filter(ImageFilter.BoxBlur(DOTS_A_MM)) for picture in (one, other))
    apart = ImageChops.difference(*blurred)
    for line in lines_of(page):
        # Only PlutoPrint thickens a system font that has no bold of its own.
        if line.bold and text_fitting.foreign_letters(line.text):
            reach = text_fitting.line_height(line.size)
            edges = (line.x - 1, line.y - reach, line.x + line.width + 1, line.y + reach)
            ImageDraw.Draw(apart).rectangle([edge * DOTS_A_MM for edge in edges], 0)
    return apart.getextrema()[1]


@pytest.mark.parametrize("game", GAMES)
def test_every_document_is_whole_readable_and_alike_on_both_engines(db, settings, game):
    pages, logo, pictures = every_page(game), BytesIO(), []
    Image.new("RGB", (90, 30), "teal").save(logo, "PNG")
    assert {"sheets", "cards"} <= {slug for slug, page in pages if page.ink().codes}
    for settings.PDF_ENGINE in engine.ENGINES:
        need(engine.available(), engine.how_to_get_pdfs())
        need(not engine.unprintable("李"), "a Chinese font, such as fonts-noto-cjk")
        data = pdf.render([page for _, page in pages], A4, title="", logo=logo.getvalue())
        check_text_and_codes(pages, data)
        pictures.append(reading.pictures(data, DOTS_A_MM * 25.4))
    for (slug, page), *pair in zip(pages, *pictures, strict=True):
        assert difference(page, *pair) < SAME_GREY, slug
