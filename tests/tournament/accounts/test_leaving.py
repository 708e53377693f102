"""Nobody is locked out unwarned, and no page claims to take rights that it cannot take."""

import re

import pytest
from django.contrib.auth.models import User

from tests import factories as make
from tournament.rights import Role


@pytest.mark.parametrize("role", Role.values)
def test_signing_out_without_a_password_asks_first(db, client, role):
    client.force_login(make.make_staff(make.make_tournament(), role).user)
    asked = client.post("/sign-out/")
    assert 'href="/account/">Set a password' in asked.text
    assert client.get("/account/").status_code == 200
    assert client.post("/sign-out/", {"anyway": ""})["Location"] == "/sign-in/"
    assert client.get("/account/").status_code == 302


@pytest.mark.parametrize("form", [{"revoke": ""}, {"save": "", "name": "Ann", "role": "referee"}])
def test_the_administrator_can_be_neither_revoked_nor_demoted(db, client, form):
    event = make.make_tournament()
    ann = make.make_staff(event, Role.ORGANISER, "Ann")
    User.objects.filter(pk=ann.user_id).update(is_superuser=True)
    client.force_login(make.make_staff(event, Role.ORGANISER).user)
    path = f"/t/open/manage/staff/{ann.local_id}/"
    assert 'name="revoke"' not in client.get(path).text
    assert client.post(path, form).status_code == 400
    ann.refresh_from_db()
    assert (ann.role, ann.revoked) == (Role.ORGANISER, False)
    assert client.post(path, {"save": "", "name": "Anna", "role": "organiser"}).status_code == 302


@pytest.mark.parametrize("earlier", [{"role": Role.REFEREE}, {"revoked": True}])
def test_an_administrator_who_was_demoted_or_revoked_earlier_has_every_right(db, client, earlier):
    ann = make.make_staff(make.make_tournament(), Role.ORGANISER, "Ann")
    User.objects.filter(pk=ann.user_id).update(is_superuser=True)
    make.store(ann, **earlier)
    client.force_login(ann.user)
    listed = client.get("/t/open/manage/staff/").text.partition("On the staff")[2]
    assert re.findall(r'class="badge[^>]*>(\w+)', listed) == ["Administrator"]


def test_an_administrator_who_joined_as_a_referee_is_an_organiser_who_plays(db, client):
    event = make.make_tournament()
    ann = make.make_staff(event, Role.REFEREE, "Ann", player=make.player(event, 1))
    User.objects.filter(pk=ann.user_id).update(is_superuser=True)
    client.force_login(ann.user)
    path = f"/t/open/manage/staff/{ann.local_id}/"
    page = client.get(path)
    assert 'value="organiser" selected' in page.text
    assert page.context["actor"].player_id == ann.player_id
    for role, status in [("referee", 400), ("head-referee", 400), ("organiser", 302)]:
        assert client.post(path, {"save": "", "name": "Ann", "role": role}).status_code == status
