"""A phone that the server turns away says so, keeps its entries, and gets back in."""

import pytest

from organising.services import deleting
from tests import factories as make
from tests.scoring.referee.phone import Phone, stored
from tournament.accounts import invitations, staff
from tournament.rights import CONSOLE, Role


@pytest.mark.slow
def test_a_revoked_referee_joins_again_and_a_deleted_tournament_is_named(new_page):
    tournament = make.make_tournament()
    member = make.make_staff(tournament)
    phone = Phone(page := new_page(phone=True, user=member.user))
    staff.revoke(member, by=CONSOLE)
    phone.win(12, 1, 2)
    phone.says("You are no longer on the staff.")
    phone.status("No access · 1 waiting")
    assert stored(tournament) == []

    other_tab = page.context.new_page()
    other_tab.goto(invitations.path_of(invitations.staff_link(tournament, Role.REFEREE)))
    other_tab.get_by_label("Your name").fill("Back again")
    other_tab.get_by_role("button", name="Join").click()
    other_tab.wait_for_url("**/referee/")
    other_tab.close()
    phone.status("All saved")
    assert stored(tournament) == [(12, 0, 1)]

    deleting.delete(tournament, by=CONSOLE)
    phone.says("This tournament has been deleted")
    phone.status("No access")
