"""The organiser at the laptop has forgotten the password."""

import time

import pytest
from django.contrib.auth.models import User
from django.test import Client

from tournament.accounts import recovery

NEW = "thirteen orphans"


@pytest.fixture
def ann(db):
    return User.objects.create_superuser("ann", password="long forgotten")


def double_click(client):
    return client.get(recovery.opening_link(""), follow=True)


def set_password(client, user, password=NEW):
    fields = {"account": user.pk, "password": password, "again": password}
    response = client.post("/new-password/", fields)
    user.refresh_from_db()
    return response


def test_after_a_double_click_she_sets_a_new_one_once(client, ann):
    link, phone = recovery.opening_link(""), Client()
    phone.force_login(ann)
    assert 'href="/new-password/"' in client.get(link, follow=True).text
    assert set_password(client, ann, "short").status_code == 400
    assert set_password(client, ann).url == "/manage/"
    assert ann.check_password(NEW)
    assert [one.get("/account/").status_code for one in (client, phone)] == [200, 302]

    later = Client()
    assert "/new-password/" not in later.get(link, follow=True).text
    set_password(later, ann, "somebody else's")
    assert ann.check_password(NEW)


@pytest.mark.parametrize("path", ["/sign-in/", "/opened/here.1.made-up/"])
def test_coming_from_localhost_is_not_enough(client, ann, path):
    assert "/new-password/" not in client.get(path, follow=True, REMOTE_ADDR="127.0.0.1").text
    assert set_password(client, ann).url == "/sign-in/"
    assert not ann.check_password(NEW)


def test_the_offer_ends_after_a_quarter_of_an_hour(client, ann, monkeypatch):
    double_click(client)
    later = time.time() + 16 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert set_password(client, ann).url == "/sign-in/"
    assert not ann.check_password(NEW)


def test_an_account_that_is_shut_out_stays_so(client, ann):
    barred = User.objects.create_user("bo", is_staff=True, is_active=False)
    double_click(client)
    assert set_password(client, barred).status_code == 400


def test_signed_in_she_goes_straight_to_her_tournaments(client, ann):
    client.force_login(ann)
    assert double_click(client).redirect_chain == [("/manage/", 302)]
