import pytest

from registration.services import entries, erasing
from tests.registration.helpers import database, enter, key, lines, link, make_sign_up
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db
LIST = "/t/open/manage/sign-up/"


def names(cup, show):
    return [line.person.name for line in lines(cup, show)]


def test_one_button_ticks_those_of_a_team_who_owe(organiser):
    cup = make_sign_up(fee=40)
    enter(cup, "Ann", "Bodil", "Cy", team="Reds")
    enter(cup, "Di")
    entries.withdraw(cup, [key(cup, "Cy")], by=CONSOLE)
    staff, button = organiser(cup), f"team-paid:{key(cup, 'Ann')}"
    assert "80\xa0EUR" in staff.get(LIST + "write/").text
    page = staff.get(LIST).text
    assert button in page and page.count("team-paid:") == 1
    for _twice in range(2):
        assert staff.post(LIST + "decide/", {"do": button}).status_code == 302
    assert [line.person.name for line in lines(cup) if line.person.paid] == ["Ann", "Bodil"]
    erasing.erase(cup, [key(cup, "Bodil")], by=CONSOLE)
    assert "Bodil" not in database()


def test_a_fee_stays_in_sight_after_a_withdrawal(client):
    cup = make_sign_up(fee=40)
    enter(cup, "Ann")
    entries.set_paid(cup, key(cup, "Ann"), True, by=CONSOLE)
    assert names(cup, "paid-no-place") == []
    entries.withdraw(cup, [key(cup, "Ann")], by=CONSOLE)
    assert names(cup, "paid-no-place") == ["Ann"]
    page = client.get(link(cup, "Ann")).text
    assert "Your fee is paid." in page and "settle any refund first" in page
