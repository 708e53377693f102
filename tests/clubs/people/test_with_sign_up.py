import pytest

from clubs.people import anonymity
from clubs.people.rights import AT_CONSOLE
from registration.services import erasing
from tests.clubs.events import organiser, played, with_people
from tests.registration.helpers import database, enter, key, make_sign_up
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db


def test_someone_who_signs_up_is_suggested_and_can_be_made_anonymous(client):
    with_people(played("spring"))
    enter(tournament := make_sign_up(), "Amber Heron", ema_id="03000001")
    assert "may know these players" in organiser(tournament)[0].get("/t/open/manage/sign-up/").text
    assert "Heron" in client.get("/t/open/sign-up/").text
    anonymity.make_anonymous(with_people(tournament)[0], by=AT_CONSOLE)
    assert "Heron" not in client.get("/t/open/sign-up/").text
    assert tournament.registration_set.get().ema_id == ""


def test_an_erased_entrant_leaves_no_person_behind():
    enter(tournament := make_sign_up(), "Amber Heron")
    with_people(tournament)
    erasing.erase(tournament, [key(tournament, "Amber Heron")], by=CONSOLE)
    assert "Heron" not in database()
