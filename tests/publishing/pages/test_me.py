"""A player's page and “me” follow the person, whatever happens to numbers and names."""

import json

import pytest
from playwright.sync_api import expect

from tests import factories as f


@pytest.fixture
def event(site):
    return f.make_tournament(players=[{"name": n} for n in ("Ann", "Bo", "Wei", "Wei")])


def exchange_numbers(event, one, other):
    first, second = f.player(event, one), f.player(event, other)
    f.edit(first, number=99)
    f.edit(second, number=one)
    f.edit(first, number=other)


def test_an_open_page_and_me_stay_with_the_player_through_a_draw_and_a_new_name(event, new_page):
    page = new_page(phone=True)
    page.goto("/t/open/players/1/")
    page.get_by_role("button", name="This is me").click()
    exchange_numbers(event, 1, 2)
    f.edit(f.player(event, 2), name="Anna")
    expect(page.locator("h1")).to_have_text("Anna")
    expect(page).to_have_url("/t/open/players/2/")
    expect(page.get_by_role("link", name="Not me")).to_be_visible()

    page.goto("/t/open/players/1/")
    expect(page.locator("h1")).to_have_text("Bo")
    expect(page.get_by_role("button", name="This is me")).to_be_visible()
    for path, marked in (("standings/", "tr.me"), ("tables/", "li.me")):
        page.goto(f"/t/open/{path}")
        expect(page.locator(marked)).to_contain_text("Anna")
    page.get_by_role("link", name="Me", exact=True).click()
    expect(page.locator("h1")).to_have_text("Anna")


def test_a_phone_that_slept_through_the_draw_reloads_its_own_player(event, new_page):
    page = new_page(phone=True)
    page.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    page.goto("/t/open/players/1/")
    exchange_numbers(event, 1, 2)
    expect(page).to_have_url("/t/open/players/1/")
    page.reload()
    expect(page).to_have_url("/t/open/players/2/")
    expect(page.locator("h1")).to_have_text("Ann")


def phone_of_the_first_release(new_page, **me):
    page = new_page(phone=True)
    page.goto("/t/open/timetable/")
    page.evaluate("(me) => localStorage.setItem('windround:me:open', me)", json.dumps(me))
    return page


@pytest.mark.parametrize(("number", "name", "now"), [("1", "Ann", "2"), ("4", "Wei", "4")])
def test_a_choice_stored_by_number_and_name_is_carried_over(event, new_page, number, name, now):
    page = phone_of_the_first_release(new_page, number=number, name=name)
    exchange_numbers(event, 1, 2)
    page.goto("/t/open/standings/")
    expect(page.locator("tr.me")).to_have_attribute("data-player", now)


def test_a_stored_number_alone_makes_nobody_me(event, new_page):
    page = phone_of_the_first_release(new_page, number="1", name="Gone")
    page.goto("/t/open/me/")
    assert page.evaluate("localStorage.getItem('windround:me:open')") is None
    expect(page.locator("h1")).to_have_text("Find your name")
