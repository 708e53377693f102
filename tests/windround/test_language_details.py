"""What differs between languages beyond their words: plurals, dates, order and fonts."""

from datetime import date, datetime
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext

from games.sixtysix.cards import read_card
from organising.importing.columns import LABELS
from organising.importing.parsers import countries, dates, headers, vocabulary
from publishing.pages.prizes import ShownPrize
from publishing.printouts.print_log import Outdated
from tournament.countries import by_name
from windround.catalogues import compile_stale
from windround.plugins.sixtysix.judge.faces import face

compile_stale(settings.LOCALE_PATHS[0])

each_language = pytest.mark.parametrize("language", dict(settings.LANGUAGES))


@pytest.mark.parametrize(
    ("language", "winners", "text"),
    [
        ("ru", 1, "3-е место"),
        ("ru", 21, "3-е место, разделено"),
        ("ko", 1, "3위"),
        ("ko", 2, "공동 3위"),
        ("zh-hans", 2, "并列第 3 名"),
    ],
)
def test_a_place_reads_as_shared_only_if_it_is(language, winners, text):
    prize = SimpleNamespace(place=3, category=SimpleNamespace(places=3))
    with translation.override(language):
        assert ShownPrize(prize, "", (None,) * winners).placing == text


@pytest.mark.parametrize(("count", "word"), [(1, "Стол "), (2, "Столы"), (21, "Столы")])
def test_a_russian_list_of_21_is_plural(count, word):
    tables = tuple(range(1, count + 1))
    with translation.override("ru"):
        texts = [
            Outdated(SimpleNamespace(unit="table"), 1, None, tables, "").detail,
            render_to_string("organising/seating/closed.html", {"closed": tables}),
        ]
    assert [text.replace("\xa0", " ")[:5] for text in texts] == [word, word]


def test_a_russian_card_inflects_its_suit():
    with translation.override("ru"):
        assert face(read_card("AH"), "french").name == "Туз червей"


@pytest.mark.parametrize(
    ("language", "form", "text"),
    [
        ("ru", "MONTH_DAY_FORMAT", "7 марта"),
        ("ko", "DATETIME_FORMAT", "2026년 3월 7일 14:05"),
        ("it", "DATETIME_FORMAT", "7 Marzo 2026, 14:05"),
    ],
)
def test_dates_are_written_as_each_language_has_them(language, form, text):
    with translation.override(language):
        assert date_format(datetime(2026, 3, 7, 14, 5), form) == text


@pytest.mark.parametrize(
    ("language", "order"),
    [
        ("de", "DK AT SE"),  # Dänemark, Österreich, Schweden
        ("sv", "DK SE DE AT"),  # Danmark, Sverige, Tyskland, Österrike
        ("ru", "AT GB DE NL US JP"),
        ("ko", "NL DE US GB JP CN"),
        ("zh-hans", "AT DE FR NL JP CN"),  # Aodili, Deguo, Faguo, Helan, Riben, Zhongguo
    ],
)
def test_countries_come_in_the_languages_order(language, order):
    with translation.override(language):
        assert [code for code, _ in by_name() if code in order.split()] == order.split()


@each_language
def test_the_importer_reads_the_dates_and_countries_that_our_pages_show(language):
    with translation.override(language):
        assert dates.day(date_format(date(2026, 3, 7))) == date(2026, 3, 7)
        # The library's Chinese has one name for both Samoas, and both Koreas can be 朝鲜.
        unclear = {"AS", "WS", "KP"} if language == "zh-hans" else set()
        named = [(code, name) for code, name in by_name() if code not in unclear]
        assert [(countries.country(name), name) for _, name in named] == named


@each_language
def test_the_importer_knows_our_own_labels(language):
    # Several languages call wind rounds just "rounds", which in a file are sessions.
    columns = LABELS.keys() & vocabulary.HEADERS.keys() - {"wind_rounds"}
    with translation.override(language):
        for column in columns:
            known = headers.words(",".join((column, *vocabulary.HEADERS[column])))
            assert headers.key(gettext(LABELS[column])) in known


def test_the_switch_says_that_a_translation_is_unchecked():
    with translation.override("nl"):
        assert "niet nagekeken" in render_to_string("kit/languages.html")
