from django.contrib.auth.models import User

from organising.views import players
from tests import factories as make


def test_a_long_list_is_paged_and_searched_as_a_whole(db, client, monkeypatch):
    monkeypatch.setattr(players, "PLAYERS_A_PAGE", 10)
    event = make.make_tournament(players=24, seated=0)
    make.edit(make.player(event, 23), name="Søren Šťastný")
    client.force_login(User.objects.create(username="ann", is_superuser=True))

    def numbers(**query):
        return [one.number for one in client.get("/t/open/manage/players/", query).context["rows"]]

    assert numbers() == list(range(1, 11))
    assert numbers(page=3) == numbers(page=99) == [21, 22, 23, 24]
    assert numbers(q="stastny soren") == [23]
    assert numbers(q="2") == [2]
    assert numbers(q="nobody") == []
