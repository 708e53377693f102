"""No page or printout of a Sixty-Six tournament speaks MCR. Routes come from the URL table."""

import html
import re

import pytest

from publishing.printouts.catalogue import MORNING, offered
from publishing.printouts.orders import source_of
from tests import duels
from tests import factories as f
from tests.support.routes import routes

MCR = re.compile(
    r"\b(winds?|east|south|west|north|table points?|TP|mini-?points?|mahjong|MCR|EMA|tiles?|fans?"
    r"|discard\w*|self-draw\w*|Hu|chicken|flowers?|signed totals"
    r"|(?<!in )(?<!by )(?<!raise a )hands?(?! over| out| it))\b",
    re.IGNORECASE,
)
pytestmark = pytest.mark.no_database

SAMPLES = {"slug": "open", "kind": "standings"}
# Streams never end, and files are read below.
NOT_PAGES = re.compile(r"events|/api/|<\w+:(document|key)>")


def page_routes():
    return [r for r, *_ in routes() if "<slug:slug>" in r and not NOT_PAGES.search(r)]


def words_of(page):
    """What a reader sees or hears: the text, and the labels in attributes."""
    page = re.sub(r"(?s)<(script|style)\b.*?</\1>", " ", page)
    page = re.sub(r'(?s)<select name="[\w-]*(country|time_zone)".*?</select>', " ", page)
    labels = re.findall(r'\b(?:aria-label|title|placeholder|alt|data-label)="([^"]*)"', page)
    return " ".join(html.unescape(" ".join([re.sub(r"<[^>]+>", " ", page), *labels])).split())


def slips(text):
    return {text[max(m.start() - 30, 0) : m.end() + 30] for m in MCR.finditer(text)}


@pytest.fixture
def organiser(db, client):
    tournament = duels.make(players=5, sessions=4, seated=0)
    duels.pair(tournament, 1, "swiss")
    duels.lower_number_wins(tournament, 1)
    duels.pair(tournament, 2, "knockout", finalists=4)
    f.play(f.table(tournament, 2), duels.out(0, 2), duels.DRAW)
    f.penalise(tournament, 1, "deduction", points=1)
    client.force_login(f.make_staff(tournament, "organiser").user)
    client.tournament = tournament
    return client


def test_the_search_knows_mcr_when_it_sees_it():
    assert len(slips(words_of('<th title="Table points">Won</th> and, much further on, East'))) == 2
    assert not slips(words_of('<a class="hand">Windround</a> six in hand'))


def test_no_public_or_staff_page_has_a_word_of_mcr(organiser):
    paths = {
        re.sub(r"<(\w+):(\w+)>", lambda m, n=n: n if m[1] == "int" else SAMPLES.get(m[2], "x"), r)
        for r in page_routes()
        for n in "12"
    }
    paths |= {"/deal-judge/?t=open", "/t/open/manage/seating/3/"}
    paths |= {f"/t/open/manage/import/?kind={kind}" for kind in ("seating", "deals", "penalties")}
    found, read = {}, set()
    for path in sorted(paths):
        answer = organiser.get(path)
        assert answer.status_code < 500, path
        if answer.status_code == 200 and "html" in answer["Content-Type"]:
            read.add(path)
            found |= dict.fromkeys(slips(words_of(answer.text)), path)
    assert {
        f"/t/open/{p}/" for p in ("bracket", "screen", "manage/seating", "referee", "desk")
    } <= read
    assert len(read) > 50
    assert not found, "\n".join(f"{path}: {text}" for text, path in found.items())


def test_no_printout_has_a_word_of_mcr(organiser):
    documents = [document.slug for document in offered(source_of(organiser.tournament))]
    assert {"sheets", "crib", "bracket", "cross-table"} <= set(documents)
    for document in [*documents, MORNING]:
        text = " ".join(duels.pages(organiser.tournament, document, session=2))
        assert len(text) > 20, document
        assert not slips(text), document
