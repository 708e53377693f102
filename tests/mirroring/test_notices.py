"""What the pages of a copy, and those with a code, tell people to do."""

import pytest

from tests import factories as make
from tests.registration.helpers import enter, key, link, make_sign_up

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("path", "data"), [("players/add/", {"name": "Ann"}), ("players/draw/", {})]
)
def test_a_copy_says_once_where_the_tournament_is_run(client, path, data):
    cup = make.make_tournament(seated=0)
    client.force_login(make.make_staff(cup, "organiser").user)
    make.store(cup, run_at="Bo's laptop")
    page = client.post(f"/t/open/manage/{path}", data, follow=True).text
    assert page.count("The tournament is run at Bo&#x27;s laptop") == 1
    assert page.count("Nothing was changed") == 1


def test_a_copy_tells_an_entrant_once_to_ask_the_organiser(client):
    enter(cup := make_sign_up(), "Ann")
    make.store(cup, run_at="http://laptop.test")
    page = client.post(link(cup, "Ann"), {"do": f"withdraw:{key(cup, 'Ann')}"}, follow=True).text
    assert (page.count("Please ask the organiser"), page.count("Nothing was changed")) == (1, 1)


def test_a_code_sends_people_to_where_the_menu_has_the_page(admin_client):
    make.make_tournament()
    page = admin_client.post("/mirrors/", {"invite": "", "slug": "other"}).text
    assert page.count("then “More”, then “Mirror”") == 2
    under_more = admin_client.get("/t/open/manage/").text.partition('class="staff-more"')[2]
    assert "/settings/mirror/" in under_more.partition("</details>")[0]
