import io
import logging
import os
import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone
from django.utils.module_loading import import_string

from tests.factories import make_staff, make_tournament
from tournament.accounts import invitations, staff, throttle
from tournament.models import Attempt, Invitation
from tournament.rights import Role
from tournament.signals import serving

pytestmark = pytest.mark.django_db
PASSWORD = "nine gates wait"


def printed_link():
    # Other receivers would start threads that work on the tournaments of later tests,
    # and leave them this address.
    with (
        patch("threading.Thread.start"),
        patch.dict(os.environ),
        patch("mirroring.addresses._serving_at", []),
    ):
        said = serving.send(sender=None, url="http://localhost:8000/")
    found = re.search(r"/welcome/\S+/", " ".join(line for _, lines in said for line in lines or []))
    return found and found[0]


def account(username="ann", **more):
    return {"name": "Ann", "username": username, "password": PASSWORD, "again": PASSWORD, **more}


def sign_in(client, password=PASSWORD, name="ann", query=""):
    return client.post(f"/sign-in/{query}", {"username": name, "password": password})


def join_link(tournament, role=Role.REFEREE):
    return invitations.path_of(invitations.staff_link(tournament, role))


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def test_the_first_link_outlives_a_restart_and_works_once(client):
    link = printed_link()
    assert printed_link() == link
    assert client.post(link, account(password="short")).status_code == 400
    assert client.post(link, account()).url == "/manage/"
    assert User.objects.get().is_superuser
    assert client.get("/manage/").status_code == 200
    assert Client().post(link, account("bob")).status_code == 404
    assert printed_link() is None


def test_the_database_alone_does_not_give_a_link_away(client, settings):
    link = printed_link()
    assert link.split("-")[1].strip("/") not in str(list(Invitation.objects.values()))
    settings.SECRET_KEY = "another site"
    assert client.get(link).status_code == 404


def test_signing_in_forgives_a_capital_and_stays_on_this_site(client):
    User.objects.create_user("ann", password=PASSWORD)
    assert sign_in(client, "wrong").status_code == 400
    assert sign_in(client, name="Ann", query="?next=/account/").url == "/account/"
    assert sign_in(client, query="?next=//elsewhere.test/").url == "/manage/"
    client.post("/sign-out/")
    assert client.get("/manage/").url.startswith("/sign-in/")


def test_guessing_shuts_out_neither_the_hall_nor_the_organisers_own_laptop():
    for name in ("ann", "bob"):
        User.objects.create_user(name, password=PASSWORD)
    laptop = Client()
    sign_in(laptop)
    laptop.post("/sign-out/")
    guesses = [sign_in(Client(), "guess").status_code for _ in range(throttle.MOST_FROM_ONE + 1)]
    assert guesses == [400] * throttle.MOST_FROM_ONE + [429]
    assert sign_in(Client()).status_code == 429
    assert sign_in(laptop).status_code == 302
    assert sign_in(Client(), name="bob").status_code == 302
    Attempt.objects.update(expires_at=timezone.now())
    assert sign_in(Client()).status_code == 302
    assert not Attempt.objects.exists()


def test_guesses_from_many_addresses_add_up(monkeypatch):
    monkeypatch.setattr(throttle, "MOST_AT_ONE", 2)
    guesses = [sign_in(Client(REMOTE_ADDR=f"192.0.2.{n}"), "guess") for n in range(3)]
    assert [guess.status_code for guess in guesses] == [400, 400, 429]


def test_wrong_join_codes_are_throttled_and_the_right_one_still_works(client, monkeypatch):
    monkeypatch.setattr(throttle, "MOST_FROM_ADDRESS", 2)
    link = join_link(make_tournament())
    wrong = [client.get(f"/join/{code}/").status_code for code in ("1-ab", "é", "9" * 40 + "-a")]
    assert wrong == [404, 404, 429]
    assert client.get(link).status_code == 200


def test_a_referee_joins_with_a_name_and_cannot_come_back_once_revoked(client):
    tournament = make_tournament()
    organiser = signed_in(make_staff(tournament, Role.ORGANISER).user)
    link = join_link(tournament)
    assert client.post(link, {"name": "Rui"}).url == "/t/open/staff/"
    client.post(link, {"name": "Rui"})
    rui = tournament.staff_set.get(name="Rui", role=Role.REFEREE)
    page = f"/t/open/manage/staff/{rui.local_id}/"
    organiser.post(page, {"save": "", "name": "Rui", "role": "referee", "player": 3})
    rui.refresh_from_db()
    assert rui.player.number == 3
    organiser.post(page, {"revoke": ""})
    assert client.get("/t/open/staff/").status_code == 403
    assert Client().post(link, {"name": "Rui again"}).status_code == 404


def test_a_replaced_link_is_dead_and_those_who_joined_stay(client):
    tournament = make_tournament()
    link, other = join_link(tournament), join_link(tournament, Role.HEAD_REFEREE)
    client.post(link, {"name": "Rui"})
    organiser = signed_in(make_staff(tournament, Role.ORGANISER).user)
    organiser.post("/t/open/manage/staff/", {"replace": ""})
    assert [Client().get(one).status_code for one in (link, other)] == [404, 200]
    assert client.get("/t/open/staff/").status_code == 302


def test_an_organiser_cannot_lose_their_own_role_by_a_slip():
    tournament = make_tournament()
    me = make_staff(tournament, Role.ORGANISER)
    client, page = signed_in(me.user), f"/t/open/manage/staff/{me.local_id}/"
    client.post(join_link(tournament), {"name": "Me"})
    client.post(page, {"revoke": ""})
    client.post(page, {"save": "", "name": "Me", "role": "referee"})
    assert list(tournament.staff_set.values_list("role", "revoked")) == [("organiser", False)]


def test_a_joined_organiser_sets_a_password_but_makes_no_tournaments(client):
    client.post(join_link(make_tournament(), Role.ORGANISER), {"name": "Ann"})
    assert client.post("/account/", account()).status_code == 302
    assert client.post("/account/", account(current="wrong")).status_code == 400
    phone = Client()
    sign_in(phone)
    assert phone.get("/t/open/manage/").status_code == 200
    assert phone.get("/manage/new/").status_code == 403


def test_an_invited_organiser_makes_tournaments_and_sees_no_other(client, admin_client):
    make_tournament(name="Secret Cup", private=True)
    admin_client.post("/organisers/", {"name": "Ann"})
    link = re.search(r"/welcome/[\w-]+/", admin_client.get("/organisers/").text)[0]
    client.post(link, account())
    assert Client().get(link).status_code == 404
    assert client.get("/manage/new/").status_code == 200
    assert "Secret Cup" not in client.get("/manage/").text
    assert client.get("/manage/new/?copy=open").status_code == 404
    admin_client.post(f"/organisers/{User.objects.get(username='ann').pk}/bar/")
    assert client.get("/manage/").status_code == 302


def test_an_invitation_runs_out(client):
    link = invitations.path_of(invitations.invite_host("Ann"))
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(link).status_code == 404


def test_a_command_resets_a_password(client, monkeypatch):
    User.objects.create_user("ann", password="forgotten")
    monkeypatch.setattr("sys.stdin", io.StringIO(f"short\n{PASSWORD}\n"))
    with pytest.raises(CommandError, match="names: ann"):
        call_command("password", "bob")
    with pytest.raises(CommandError, match="too short"):
        call_command("password")
    call_command("password", "Ann")
    assert sign_in(client).status_code == 302


def test_a_failing_link_is_not_written_to_the_log():
    formatter = import_string(settings.LOGGING["formatters"]["plain"]["class"])()
    for link in (printed_link(), join_link(make_tournament())):
        record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (link,)})
        assert re.fullmatch(r"Internal Server Error: /\w+/\*\*\*/", formatter.format(record))


def test_undo_takes_an_organisers_role_away_only_for_another_organiser(client):
    tournament = make_tournament()
    client.post(join_link(tournament, Role.ORGANISER), {"name": "Ann"})
    undo = f"/t/open/manage/history/{tournament.entries.first().revision}/undo/"
    client.post(undo)
    signed_in(make_staff(tournament, Role.HEAD_REFEREE).user).post(undo)
    assert client.get("/t/open/manage/").status_code == 200
    signed_in(make_staff(tournament, Role.ORGANISER).user).post(undo)
    assert client.get("/t/open/manage/").status_code == 403


def test_two_referees_of_one_name_are_told_apart(db):
    tournament = make_tournament()
    users = [User.objects.create_user(name) for name in "ab"]
    names = [staff.enrol(tournament, user, "Ann", "referee").name for user in [*users, users[0]]]
    assert names == ["Ann", "Ann (2)", "Ann"]
