import json
from pathlib import Path

import pytest

from tests import factories as f
from tournament.rights import Role
from tournament.searching import matcher

# The browser's search is held to the same cases.
SEARCHES = json.loads((Path(__file__).parents[1] / "js" / "searches.json").read_text("utf-8"))


@pytest.mark.parametrize(("query", "text", "found"), SEARCHES)
def test_a_search_finds_a_name_whichever_marks_the_keyboard_chose(query, text, found):
    assert matcher(query)(text) is found


def test_the_list_of_players_is_searched_with_a_phones_apostrophe(db, client):
    tournament = f.make_tournament(players=[{"name": "Pat O'Neil"}, {"name": "Mei Lin"}], seated=0)
    client.force_login(f.make_staff(tournament, Role.ORGANISER).user)
    page = client.get("/t/open/manage/players/", {"q": "o’neil"}).text
    assert "Pat O&#x27;Neil" in page and "Mei Lin" not in page
