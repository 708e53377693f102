import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scoring.read_model import record_of
from tests import factories as make
from tests.organising.workbooks import xlsx
from tests.support.loading import loaded
from tournament.rights import Role

PAGE = "/t/open/manage/import/"


def sent_back(response):
    """The hidden fields and the button of a preview."""
    fields = r'name="(of_\w+|shown|confirm)" value="([^"]*)"'
    return dict(re.findall(fields, response.text))


@pytest.fixture
def event(db, client):
    tournament = make.make_tournament(players=0, seated=0)
    client.force_login(make.make_staff(tournament, Role.ORGANISER).user)
    return tournament


def test_a_pasted_list_is_previewed_then_imported_with_an_undo(event, client):
    pasted = {"text": "Name\tE-mail\n<b>Mei</b>\tmei@example.org"}
    preview = client.post(PAGE, pasted)
    assert "&lt;b&gt;Mei" in preview.text and "<b>Mei" not in preview.text
    assert not event.player_set.exists()
    done = client.post(PAGE, pasted | sent_back(preview), follow=True)
    assert "Imported pasted list (new: 1)." in done.text
    assert "example.org" not in str(dict(client.session))
    client.post(re.search(r'action="([^"]*/undo/)"', done.text)[1])
    assert not event.player_set.exists()


def test_only_what_was_previewed_is_imported(event, client):
    preview = client.post(PAGE, {"text": "Mei Lin"})
    again = client.post(PAGE, {"text": "Jan Berg"} | sent_back(preview))
    assert "has changed since the last preview" in again.text
    assert not event.player_set.exists()


def test_an_empty_form_a_bad_file_and_a_final_tournament_get_a_sentence(event, client):
    assert "Choose a file, or paste a list." in client.post(PAGE, {}).text
    assert "is empty" in client.post(PAGE, {"file": SimpleUploadedFile("a.csv", b"")}).text
    make.store(event, final_standings={"players": [], "teams": []})
    refused = client.post(PAGE, {"text": "Mei Lin"})
    assert "The tournament is final" in refused.text and "Mei Lin</textarea>" in refused.text


@pytest.mark.slow
def test_from_a_workbook_with_unknown_headers_to_the_ema_report(site, new_page, axe):
    from playwright.sync_api import expect

    event = make.make_tournament(players=0, seated=0)
    page = new_page(phone=True, user=make.make_staff(event, Role.ORGANISER).user)
    rows = [["Hotel guest", "Land", "Mad"], ["Søren Ål", "DEN", "fisk"], ["Mei Lin", "中国", 2]]
    workbook = xlsx({"2025": [["Name"], ["Ola"]], "2026": [["Name"], ["Pia"]], "Nye": rows})
    page.allowed_errors.append("400.*/ema/names/")
    page.goto(PAGE)
    file = {"name": "liste.xlsx", "mimeType": "application/octet-stream", "buffer": workbook}
    page.get_by_label("Choose a file").set_input_files(file)
    page.get_by_label("Sheet", exact=True).select_option("Nye")
    expect(page.get_by_text("no column was found for “Whole name”")).to_be_visible()
    page.get_by_label("Hotel guest").select_option("name")
    expect(page.get_by_role("row", name="1 Søren Ål DK")).to_be_visible()
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported liste.xlsx (new: 2).")).to_be_visible()

    page.goto("/t/open/manage/export/")
    page.get_by_role("link", name="Check and download").click()
    page.get_by_role("link", name="Nobody has said").click()
    loaded(page.get_by_role("button", name="The first name comes first")).click()
    page.get_by_label("EMA number").first.fill("12")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("“12” is not an EMA number")).to_be_visible()
    page.get_by_label("EMA number").first.fill("3000012")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="EMA report")).to_be_visible()
    first = record_of(event).by_number[1]
    assert (first.first_name, first.last_name, first.ema_id) == ("Søren", "Ål", "03000012")
