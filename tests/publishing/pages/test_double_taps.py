"""The second half of a double tap answers no question and does nothing twice."""

from playwright.sync_api import expect

from scoring.read_model import record_of
from tests import duels
from tests import factories as make
from tests.scoring.referee.phone import Phone, stored
from tests.support.clock import stop_time
from tests.support.servers import eventually
from tournament.rights import Role

SESSIONS = "/t/open/manage/sessions/"


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_twice(page, control):
    place = middle(control)
    page.touchscreen.tap(*place)
    page.clock.run_for(130)
    page.touchscreen.tap(*place)


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def referee(new_page, tournament):
    page = new_page(phone=True, user=make.make_staff(tournament).user)
    page.clock.install()
    return Phone(page), page


def test_a_double_tap_on_save_does_not_vouch_for_a_very_high_hand(new_page):
    tournament = make.make_tournament()
    phone, page = referee(new_page, tournament)
    phone.tap(1, 3)
    page.get_by_label("Other").fill("120")
    stop_time(page)
    tap_twice(page, named(page, "Save"))
    phone.says("120 is very high")
    assert stored(tournament) == []
    named(page, "Yes, save 120").press("Enter")
    page.clock.resume()
    phone.says("Hand 1:")
    phone.status("All saved")
    assert stored(tournament) == [(120, 0, 2)]


def test_quick_taps_at_different_places_all_count(new_page):
    tournament = make.make_tournament()
    phone, page = referee(new_page, tournament)
    stop_time(page)
    places = [page.locator(".mcr-place", has_text=f"Player {number}") for number in (1, 3)]
    for control in (*places, named(page, "8"), named(page, "9"), named(page, "Save")):
        page.touchscreen.tap(*middle(control))
        page.clock.run_for(100)
    page.clock.resume()
    phone.says("Hand 1:")
    phone.status("All saved")
    assert stored(tournament) == [(9, 0, 2)]


def test_a_clash_that_appears_by_itself_takes_no_tap_and_a_double_tap_on_it_confirms_nothing(
    new_page,
):
    tournament = make.make_tournament()
    make.play(make.table(tournament), *[make.win(8, 0)] * 15)
    phone, page = referee(new_page, tournament)
    page.context.set_offline(True)
    phone.win(9, 2, 3)
    make.play(make.table(tournament), make.win(10, 3))
    stop_time(page)
    page.context.set_offline(False)
    choice = page.locator(".ref-choices button").last
    eventually(lambda: page.clock.run_for(50) or choice.count())
    page.touchscreen.tap(*middle(choice))
    # The sheet is full, so both cannot have happened.
    choices = ["Use this phone’s", "Keep the server’s", "Leave it to the desk"]
    expect(page.locator(".ref-choices button")).to_have_text(choices)
    page.clock.run_for(1000)
    tap_twice(page, named(page, "Keep the server’s"))
    page.clock.resume()
    phone.status("All saved")
    expect(named(page, "Confirm the result")).to_be_visible()
    assert not make.table(tournament).confirmed


def test_a_double_tap_on_save_in_sixty_six_opens_nothing(new_page):
    tournament = duels.make()
    phone, page = referee(new_page, tournament)
    phone.tap("Draw")
    stop_time(page)
    tap_twice(page, named(page, "Save"))
    page.clock.resume()
    phone.status("All saved")
    expect(page.locator(".sx-pad")).to_be_visible()
    assert len(record_of(tournament).table(1, 1).hands) == 1


def test_a_double_click_does_not_reach_into_the_next_page(new_page):
    tournament = make.make_tournament()
    page = new_page(user=make.make_staff(tournament, Role.ORGANISER).user)
    stop_time(page)
    page.goto(SESSIONS)
    place = middle(named(page, "Add a session"))
    with page.expect_navigation():
        page.mouse.click(*place)
    page.clock.run_for(130)
    # The list has grown, and one of its sessions now lies under the pointer.
    page.evaluate("() => { window.reached = 0; onclick = (e) => (reached++, e.preventDefault()) }")
    page.mouse.click(*place)
    assert page.evaluate("reached") == 0
    page.clock.run_for(1000)
    page.mouse.click(*place)
    assert page.evaluate("reached") == 1
    assert tournament.session_set.count() == 3


def test_a_form_sent_again_after_its_own_news_has_reached_the_page_is_a_repeat(new_page, site):
    tournament = make.make_tournament()
    page = new_page(user=make.make_staff(tournament, Role.ORGANISER).user)
    page.goto(SESSIONS)

    def lose_the_answer(route):
        headers = route.request.all_headers() | {"host": site.url.removeprefix("http://")}
        site.request("POST", f"{SESSIONS}add/", headers, route.request.post_data_buffer)
        route.fulfill(status=204)

    page.route("**/add/", lose_the_answer, times=1)
    named(page, "Add a session").click()
    expect(page.locator("#live")).to_contain_text("Session 3")
    named(page, "Add a session").click()
    expect(page.locator("#messages")).to_contain_text("session 3")
    assert tournament.session_set.count() == 3
