"""Choosing a language, and what players, referees and the desk then see."""

import html
import re
from fractions import Fraction

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils import translation
from playwright.sync_api import expect

from scoring.table_codes import Codes
from tests import duels
from tests import factories as f
from tournament.formatting import say
from windround.catalogues import compile_stale

pytestmark = pytest.mark.django_db

# As every start does. Django reads a catalogue once, so this cannot wait for a fixture.
compile_stale(settings.LOCALE_PATHS[0])

OTHERS = [code for code, _ in settings.LANGUAGES if code != "en"]
# A route, its arguments after the slug, and something that the page says.
PAGES = [
    ("home", [], "Full standings"),
    ("standings", [], "Standings"),
    ("session", [1], "Standings"),
    ("table", [1, 1], "Player"),
    ("player", [1], "This is me"),
    ("statistics", [], "Statistics"),
    ("rulebook", [], "Figures and choices"),
    ("screen", [], "Your table and your rank"),
    ("hall", [], "Fetching the tables…"),
    ("rulings", [], "Every protest and penalty, the newest first."),
    ("desk", [], "Desk"),
    ("desk-sheet", [1, 1], "Save the sheet"),
]


def language_of(answer):
    return re.search(r'<html lang="([^"]+)"', answer.text)[1]


def translated(english, language):
    with translation.override(language):
        text = translation.gettext(english)
    assert text != english, f"{language} lacks “{english}”"
    return text


def mahjong():
    tournament = f.make_tournament()
    f.play(f.table(tournament), f.win(8, f.EAST), f.win(24, f.SOUTH, f.WEST), f.DRAW)
    f.finish(f.table(tournament, 1, 2))
    return tournament


def sixty_six():
    tournament = duels.make(players=4)
    duels.lower_number_wins(tournament, 1)
    return tournament


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        *[(code, "zh-hans") for code in ("zh", "zh-CN,zh;q=0.9", "zh-Hans-CN", "zh-SG", "zh-TW")],
        ("de-AT", "de"),
        ("es-419", "es"),
        ("pl,fr;q=0.8,en;q=0.5", "fr"),
        ("nl-BE", "nl"),
        ("ja", "en"),
    ],
)
def test_the_browsers_language_is_taken(client, accepted, language):
    assert language_of(client.get("/", headers={"Accept-Language": accepted})) == language


def test_the_switch_outranks_the_browser_and_leads_back(client):
    headers = {"Accept-Language": "de", "Referer": "http://testserver/?q=1"}
    assert client.get("/language/fr/", headers=headers).url == "http://testserver/?q=1"
    assert language_of(client.get("/", headers=headers)) == "fr"
    assert client.get("/language/es/?next=/t/open/").url == "/t/open/"
    assert client.get("/language/xx/").status_code == 404


@pytest.mark.parametrize(
    "back", ["", "https://other.test/", "//other.test", "/\nx", "/" + "x" * 3000]
)
def test_the_switch_leads_nowhere_else(client, back):
    assert client.get("/language/fr/", {"next": back}).url == "/"


@pytest.mark.parametrize(("make", "sheet"), [(mahjong, "Score sheet"), (sixty_six, "Match sheet")])
@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.no_database
def test_the_pages_and_the_paper_speak_each_language(client, make, sheet, language):
    tournament = f.edit(make(), self_scoring=True)
    client.force_login(f.make_staff(tournament, "head-referee").user)
    client.get(reverse("language", args=[language]))
    pages = [(reverse(route, args=["open", *more]), says) for route, more, says in PAGES]
    for address, says in [*pages, (Codes(tournament).path(1, 1), "Score sheet")]:
        answer = client.get(address)
        assert (answer.status_code, language_of(answer)) == (200, language), address
        assert translated(says, language) in html.unescape(answer.text), address
        assert 'href="/language/en/"' in answer.text, address
    with translation.override(language):
        assert translated("Rules at a glance", language) in duels.pages(tournament, "crib")[0]
        assert translated(sheet, language) in duels.pages(tournament, "sheets", 1)[0]


def test_paper_has_a_language_of_its_own(client):
    client.force_login(f.make_staff(mahjong(), "organiser").user)
    page, sheets = reverse("printouts", args=["open"]), reverse("print", args=["open", "sheets"])

    def printed(**query):
        return client.get(sheets, {"session": 1, "format": "html", **query}, follow=True)

    assert "Discarder" in printed().text
    assert language_of(client.post(page, {"language": "zh-hans"}, follow=True)) == "en"
    assert "点和者" in printed().text
    assert "Discarder" in printed(language="en").text
    assert "There is no session 9." in printed(session=9).text


def test_a_referee_switches_language_and_stays_at_the_table(site, new_page):
    page = new_page(phone=True, user=f.make_staff(mahjong()).user)
    page.goto("/t/open/referee/#/1/1")
    page.get_by_role("button", name="More").click()
    page.get_by_role("link", name="简体中文").click()
    expect(page.get_by_text("点选和牌者")).to_be_visible()
    assert page.url.endswith("#/1/1")


def test_a_cached_page_switches_without_javascript(site, new_page):
    mahjong()
    page = new_page(phone=True, java_script_enabled=False, locale="zh-CN")
    page.goto("/t/open/standings/")
    expect(page.locator("html")).to_have_attribute("lang", "zh-hans")
    page.get_by_role("link", name="English").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Standings")


def test_a_sentence_takes_the_languages_decimal_mark():
    with translation.override("de"):
        assert say(Fraction(3, 2)) == "1,5"
