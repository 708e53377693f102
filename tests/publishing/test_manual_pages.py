"""The manual inside the product."""

import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from publishing.manual import files, rendering
from publishing.manual.topics import TOPICS
from tests.factories import make_staff, make_tournament
from tests.support.routes import routes

pytestmark = pytest.mark.django_db


def test_every_page_opens_and_no_link_picture_or_help_topic_is_dead(client):
    pages = {files.page_url(name): client.get(files.page_url(name)) for name in files.pages()}
    assert "/manual/organiser/tournament/" in pages
    links = [("", files.page_url(*topic.split("#"))) for topic in TOPICS.values()]
    for url, answer in pages.items():
        assert answer.status_code == 200
        text = answer.text.split("<main")[1].split("</main>")[0]
        assert not re.search(r"<[^>]* style=", text), url
        links += [(url, unescape(to)) for to in re.findall(r'<a href="(?!https?:)([^"]*)', text)]
        for picture in re.findall(r'<img src="([^"]*)', text):
            assert client.get(picture).content[8:12] == b"WEBP", (url, picture)
    for url, link in links:
        path, _, anchor = link.partition("#")
        assert (path or url) in pages, (url, link)
        assert not anchor or f' id="{anchor}"' in pages[path or url].text, (url, link)


def test_no_page_holds_html_which_only_github_would_show():
    for name, file in files.pages().items():
        tokens = MarkdownIt().parse(file.read_text("utf-8"))
        assert tokens[0].tag == "h1", name
        parts = [part for token in tokens for part in (token, *(token.children or ()))]
        assert [part.content for part in parts if part.type.startswith("html")] == [], name


def test_anchors_are_those_of_github():
    headings = ["E-mail", "A table's sheet (MCR)", "Ties, `a_b` & más", "E-mail", "E-mail"]
    page = rendering.render("x", "# Title\n" + "".join(f"## {one}\n" for one in headings))
    expected = ["e-mail", "a-tables-sheet-mcr", "ties-a_b--más", "e-mail-1", "e-mail-2"]
    assert [section.anchor for section in page.sections] == expected


def test_a_link_to_source_code_is_plain_text():
    source = "# Title\n[code](../../run.py), [desk](../referee/desk.md#x), [all](../README.md)"
    assert rendering.render("organiser/x", source).body == (
        '<p>code, <a href="/manual/referee/desk/#x">desk</a>, <a href="/manual/">all</a></p>\n'
    )


@pytest.mark.parametrize(
    "path", ["nothing/", "organiser/", "../README/", "pictures/make.py/", "pictures/no.webp"]
)
def test_nothing_else_is_served(client, path):
    assert client.get(f"/manual/{path}").status_code == 404


def test_readers_of_other_languages_are_told_that_it_is_english(client):
    assert "notice info" not in client.get("/manual/").text
    german = client.get("/manual/", headers={"accept-language": "de"}).text
    assert "notice info" in german
    assert '<article class="manual-text" lang="en">' in german


def test_every_help_topic_belongs_to_a_route():
    known = [route.replace("<slug:slug>", "*") for route, _, _ in routes()]
    assert [start for start in TOPICS if not any(r.startswith(start) for r in known)] == []


@pytest.mark.parametrize(
    ("path", "topic"),
    [
        ("/manage/", ""),
        ("/t/open/manage/", "organiser/tournament/"),
        ("/t/open/manage/seating/repair/", "organiser/seating/#repair-the-seating"),
        ("/t/open/referee/", "referee/phone/"),
    ],
)
def test_help_leads_to_the_task_at_hand(client, path, topic):
    client.force_login(make_staff(make_tournament(), "organiser").user)
    assert f'href="/manual/{topic}" target="_blank"' in client.get(path).text


def test_a_tables_screen_has_help_too(client):
    client.force_login(make_staff(make_tournament(), "referee").user)
    links = client.get("/t/open/referee/").context["setup"]["links"]
    assert links[-1] == {"name": "Help", "url": files.page_url("referee/phone")}
