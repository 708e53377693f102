"""People sign up on the server, and the weekend is run on a laptop."""

# ruff: noqa: F401, F811

from django.test import Client

from clubs.models import Person
from mirroring import services
from mirroring.models import Mirror
from mirroring.views import overview_notice
from registration.services import entries, erasing
from tests.clubs.events import with_people
from tests.factories import make_staff, store
from tests.mirroring.conftest import laptop, link, new_site, schema, spare
from tests.registration.helpers import (
    MEAL,
    database,
    enter_each,
    key,
    line,
    lines,
    make_sign_up,
    playing,
    waiting,
)
from tournament.rights import CONSOLE


def test_addresses_stay_on_the_server_and_erasures_reach_it(link, laptop, spare):
    server = spare
    with server:
        enter_each(make_sign_up(places=2), "Ann Bo Cy Quince")
    code = server.invite()
    with laptop:
        services.fetch(server.url, code)
        cup = laptop.tournament
        assert (waiting(cup), "example.org" in database()) == (["Cy", "Quince"], False)
        entries.withdraw(cup, [key(cup, "Ann")], by=CONSOLE)
        erasing.erase(cup, [key(cup, "Quince")], by=CONSOLE)
    laptop.send()
    with server:
        assert "quince" not in database().lower()
    assert "cannot be made or changed" in server.get("/t/open/sign-up/").text
    with laptop:
        services.hand_over(Mirror.objects.get())
    with server:
        cup = server.tournament
        assert (server.writes, playing(cup), "quince" in database().lower()) == (
            True,
            ["Bo", "Cy"],
            False,
        )
        assert [one.email for one in lines(cup, "untold")] == ["ann@example.org", "cy@example.org"]


def test_the_laptop_counts_no_answers_that_it_lacks_and_says_when_to_hand_back(link, laptop, spare):
    with spare:
        enter_each(make_sign_up(questions=[MEAL]), "Ann Bo")
    code = spare.invite()
    with laptop:
        services.fetch(spare.url, code)
        cup, organiser = laptop.tournament, Client()
        organiser.force_login(make_staff(cup, "organiser").user)
        entries_page = organiser.get("/t/open/manage/sign-up/").text
        assert "stayed on the site where" in entries_page
        assert "No answer" not in entries_page
        overview = organiser.get("/t/open/manage/").text
        assert "Sign-up is open" not in overview
        assert "hand the tournament over" not in overview
        store(cup, final_standings=[])
        assert "hand the tournament over" in overview_notice({"tournament": laptop.tournament})


def test_a_person_is_erased_from_a_copy_that_was_not_sent_to_just_then(link, laptop, spare):
    code = spare.invite()
    with laptop:
        enter_each(cup := make_sign_up(), "Ann Quince")
        with_people(cup)
        mirror = services.start(cup, spare.url, code)
        laptop.send()
        services.stop(mirror, by=CONSOLE)
        erasing.erase(cup, [key(cup, "Quince")], by=CONSOLE)
        services.start(cup, spare.url, code)
    laptop.send()
    with spare:
        assert [person.name for person in Person.objects.all()] == ["Ann"]
        assert "quince" not in database().lower()


def test_by_choice_a_copy_gets_addresses_and_later_changes_of_them(link, laptop, spare):
    code = spare.invite()
    with laptop:
        enter_each(cup := make_sign_up(back_up_addresses=True), "Ann")
        services.start(cup, spare.url, code)
        entries.edit(cup, key(cup, "Ann"), {"email": "new@example.org"}, by=CONSOLE)
    laptop.send()
    with spare:
        assert line(spare.tournament, "Ann").email == "new@example.org"
