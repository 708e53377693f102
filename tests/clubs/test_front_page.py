from datetime import date, timedelta

import pytest

from clubs.people.rights import AT_CONSOLE
from clubs.rankings import services
from registration.models import SignUp
from tests.clubs.events import entered, organiser, played
from tests.factories import DRAW, edit, play, table
from tournament import history
from tournament.rights import CONSOLE, Right

pytestmark = pytest.mark.django_db


def test_a_laptop_with_one_tournament_goes_straight_to_it(client, settings):
    entered()
    entered("secret", private=True)
    assert client.get("/").url == "/t/open/"
    settings.PUBLIC_URL = "https://hall.test"
    assert client.get("/").status_code == 200
    settings.PUBLIC_URL = ""
    services.create("ema", by=AT_CONSOLE)
    assert 'href="/rankings/ema/"' in client.get("/").text


def test_the_front_page_has_what_is_live_coming_and_won_and_no_hidden_winner(client):
    today = date.today()
    coming = entered("coming", day=today + timedelta(30), seated=0)
    with history.change(coming, by=CONSOLE, needs=Right.MANAGE) as change:
        SignUp.objects.create(open=True, places=12)
        change.say("sign-up", "Opened.")
    for slug, day in (("live", today), ("left", today - timedelta(9))):
        play(table(started := entered(slug, day=day)), DRAW)
    played("won", (10, 30, -10, -30))
    edit(played("hidden"), hidden_from=1)
    page = client.get("/")
    parts = ("live", "coming", "recent", "earlier")
    assert [[one.tournament.slug for one in page.context[part]] for part in parts] == [
        ["live"], ["coming"], ["hidden", "won"], ["left"],
    ]  # fmt: skip
    assert ("Hazel Stoat" in page.text, "Amber Heron" in page.text) == (True, False)
    assert 'href="/t/coming/sign-up/"' in page.text
    assert "8 places left" in page.text
    dashboard = organiser(started)[0].get("/manage/").text
    assert (f"{day:%b %Y}" in dashboard, ">Not final<" in dashboard) == (True, True)


@pytest.mark.parametrize(("held", "waiting_list"), [({}, True), ({"DE": 2}, False)])
def test_the_front_page_offers_the_places_that_are_still_held(client, settings, held, waiting_list):
    settings.PUBLIC_URL = "https://hall.test"
    coming = entered(day=date.today() + timedelta(30), seated=0)
    with history.change(coming, by=CONSOLE, needs=Right.MANAGE) as change:
        SignUp.objects.create(open=True, places=4 + sum(held.values()), held=held)
        change.say("sign-up", "Opened.")
    for path in ("/", "/t/open/"):
        assert ("Join the waiting list" in client.get(path).text) == waiting_list
