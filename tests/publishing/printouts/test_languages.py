"""Paper in a language whose letters the computer may lack, or whose words are long."""

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse
from django.utils import translation

from publishing.printouts.rendering.canvas import Canvas
from publishing.printouts.rendering.geometry import PAPERS
from tests.factories import make_tournament
from windround.catalogues import compile_stale
from windround.plugins.mcr.printouts import form

compile_stale(settings.LOCALE_PATHS[0])


@pytest.fixture
def tournament(db):
    """With Latin names alone, so that only our own words need another font."""
    return make_tournament()


def test_staff_are_warned_before_a_korean_form_prints_as_boxes(organiser, no_system_fonts):
    address = reverse("print", args=["open", "blank-sheet"])
    assert "print as boxes" in organiser.get(address, {"language": "ko"}).text


def test_a_visitor_gets_a_page_where_the_pdf_would_have_boxes(tournament, no_system_fonts):
    address = reverse("download", args=["open", "sheets"])
    answer = Client(headers={"Accept-Language": "ko"}).get(address, {"session": 1}, follow=True)
    assert answer["Content-Type"].startswith("text/html")
    assert "방총자" in answer.text
    assert "Noto Sans CJK" in answer.text.partition("<header>")[2]


@pytest.mark.parametrize("players", [4, 7])
def test_a_score_sheets_headings_stay_whole_in_each_language(players):
    plan = form.Plan(PAPERS["a4"], code=True, remarks=False, players=players)
    counts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            form._headings(canvas := Canvas(), plan)
        counts[language] = len(canvas.lines)
    assert counts == dict.fromkeys(counts, counts["en"])
