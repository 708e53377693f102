import pytest

from organising.services import entrants
from tests import factories as make
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db


def test_a_team_of_another_size_is_named_before_play_and_beside_the_team_prizes(client):
    people = [{"name": f"Player {at}", "team": team} for at, team in enumerate("AABBCCC")]
    reserve = {"name": "Reserve", "team": "A", "status": "substitute"}
    cup = make.make_tournament(players=[*people, reserve], seated=0)
    client.force_login(make.make_staff(cup, "organiser").user)
    client.post("/t/open/manage/prizes/add/?kind=teams", {"places": 1})
    pages = "/t/open/manage/players/", "/t/open/manage/prizes/"
    assert all("than the others: C (3)." in client.get(page).text for page in pages)
    entrants.withdraw(make.player(cup, 7), by=CONSOLE)
    assert not any("than the others" in client.get(page).text for page in pages)
