"""A member meets none of a tournament's words."""

import uuid

import pytest

from tests.clubs.club_factories import make_club, phone, secretary, start

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("game", "sheet"),
    [("mcr", "blank-sheet"), ("mcr", "blank-sheet-5"), ("sixty-six", "blank-sheet")],
)
def test_a_paper_sheet_asks_for_the_game_and_the_date(game, sheet):
    client = secretary(make_club(game=game))
    page = client.get(f"/t/jade/manage/print/{sheet}/?format=html", follow=True).getvalue().decode()
    assert ">Date<" in page and ">Game<" in page
    assert not [word for word in (">Session<", ">Table<", ">Referee", "appealed") if word in page]


def test_a_refusal_on_the_pad_sends_nobody_to_a_referee():
    club = make_club()
    start(club)
    entry = {"key": uuid.uuid4().hex, "session": 1, "table": 1, "kind": "end"}
    answer = phone(club).post("/c/jade/play/pad/1/entries/", entry, "application/json")
    assert "remove the game instead" in answer.text


def test_the_secretary_is_warned_of_a_code_that_no_phone_can_open(settings):
    settings.PUBLIC_URL = "http://127.0.0.1:8000"
    page = secretary(make_club()).get("/c/jade/manage/")
    assert "Phones cannot open this address" in page.text
