"""Join links and codes: they work, they can be taken back, and only the right people see them."""

from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from django.test import Client

from scoring.models import Receipt
from tests import factories as make
from tests.clubs.club_factories import make_club

pytestmark = pytest.mark.usefixtures("own_data_folder")
TABLE = "sessions/1/tables/1/"


def opens(url):
    return Client().get(urlsplit(url).path).status_code


def test_a_join_link_is_made_once_and_works_until_it_is_revoked(api, tournament):
    assert api.all("join-links/") == []
    link = api.send("PUT", "join-links/referee/", Idempotency_Key="a").json()
    assert api("PUT", "join-links/referee/") == link
    assert api.all("join-links/") == [link]
    assert not Receipt.objects.exists()
    Client().post(urlsplit(link["url"]).path, {"name": "Bo"})
    assert [(one["name"], one["role"]) for one in api.all("staff/")] == [("Bo", "referee")]

    api.send("DELETE", "join-links/referee/", Idempotency_Key="b")
    new = api("PUT", "join-links/referee/")
    api.send("DELETE", "join-links/referee/", Idempotency_Key="b")
    assert (opens(link["url"]), opens(new["url"])) == (404, 200)
    assert api.refusal("PUT", "join-links/king/") == (404, "no-role")


def test_on_a_copy_the_senders_token_gets_no_link_and_no_earlier_backup(api, tournament, as_user):
    local = as_user(make.make_staff(tournament, "organiser").user)
    name = api("POST", "backups/")["name"]
    make.store(tournament, run_at="http://hall.test")
    for address in ("join-links/", "backups/", f"backups/{name}/file/"):
        assert api.refusal("GET", address) == (403, "forbidden")
        assert local.send("GET", address).status_code == 200
    assert local.refusal("PUT", "join-links/referee/") == (409, "run-elsewhere")
    assert local.refusal("POST", f"backups/{name}/restore/") == (409, "run-elsewhere")
    assert api.refusal("POST", "mirrors/remove-copy/") == (403, "forbidden")
    local("POST", "mirrors/remove-copy/")
    assert local.refusal("GET", "") == (404, "not-found")


def test_a_tables_code_is_renewed_once_for_each_key(as_role, tournament):
    referee = as_role("referee")
    assert referee.refusal("GET", TABLE + "code/") == (404, "no-code")
    assert referee.refusal("POST", TABLE + "code/renew/") == (404, "no-code")
    make.edit(tournament, self_scoring=True)
    old = referee("GET", TABLE + "code/")["url"]
    assert opens(old) == 200
    referee.send("POST", TABLE + "code/renew/", Idempotency_Key="a")
    new = referee("GET", TABLE + "code/")["url"]
    referee.send("POST", TABLE + "code/renew/", Idempotency_Key="a")
    assert (opens(old), opens(new)) == (403, 200)


def test_a_call_waits_until_it_is_answered(api):
    for _twice in range(2):
        api("PUT", TABLE + "call/")
    assert [(call["session"], call["table"]) for call in api.all("calls/")] == [(1, 1)]
    api("DELETE", TABLE + "call/")
    assert api.all("calls/") == []


def test_a_clubs_code_is_for_its_secretary(as_role, public):
    club, address = make_club(), "/clubs/jade/code/"
    secretary = as_role("organiser", club)
    assert as_role("head-referee", club).refusal("GET", address) == (403, "forbidden")
    assert public.refusal("GET", address) == (401, "no-token")
    old = secretary("GET", address)
    secretary("POST", address + "renew/")
    assert (opens(old["url"]), opens(secretary("GET", address)["url"])) == (403, 302)
    secretary("PATCH", "/clubs/jade/", self_scoring=False)
    assert public("GET", "/clubs/jade/")["self_scoring"] is False
    assert opens(secretary("GET", address)["url"]) == 403
    assert opens(secretary("PUT", "/tournaments/jade/join-links/referee/")["url"]) == 200


def test_the_administrator_invites_organisers_and_shuts_them_out(as_user, host, api):
    admin = as_user(User.objects.create_user("admin", is_superuser=True))
    for address in (
        "organisers",
        "organiser-links",
        "hall-address",
        "backup-folder",
        "mirror-codes",
    ):
        assert {one.refusal("GET", f"/{address}/") for one in (host, api)} == {(403, "forbidden")}
        admin("GET", f"/{address}/")
    assert host.refusal("POST", "/organiser-links/", name="Me") == (403, "forbidden")
    assert host.refusal("PUT", "/backup-folder/", folder=None) == (403, "forbidden")
    assert host.refusal("PUT", "/hall-address/", address=None) == (403, "forbidden")
    assert admin.refusal("PUT", "/hall-address/", address="x") == (400, "unknown-address")
    assert admin("PUT", "/hall-address/", address=None)["chosen"] is None

    link = admin("POST", "/organiser-links/", name="Bo")
    assert (admin.all("/organiser-links/"), opens(link["url"])) == ([link], 200)
    assert host.refusal("DELETE", f"/organiser-links/{link['number']}/") == (403, "forbidden")
    admin("DELETE", f"/organiser-links/{link['number']}/")
    assert opens(link["url"]) == 404

    admin("POST", "/mirror-codes/", slug="to-come")
    [code] = admin.all("/mirror-codes/")
    assert host.refusal("DELETE", f"/mirror-codes/{code['number']}/") == (403, "forbidden")
    admin("DELETE", f"/mirror-codes/{code['number']}/")
    assert (code["slug"], admin.all("/mirror-codes/")) == ("to-come", [])

    own, other = (f"/organisers/{one['number']}/" for one in admin.all("/organisers/"))
    assert host.refusal("PATCH", other, admitted=False) == (403, "forbidden")
    assert admin.refusal("PATCH", own, admitted=False) == (404, "not-found")
    admin("PATCH", other, admitted=False)
    assert host.refusal("GET", "/account/tokens/") == (401, "bad-token")


def test_the_links_that_a_token_could_read_go_with_it(api, as_role):
    url = as_role("organiser")("PUT", "join-links/organiser/")["url"]
    as_role("referee")
    *_own, organiser, referee = (f"tokens/{one['number']}/" for one in api.all("tokens/"))
    api("DELETE", referee)
    assert opens(url) == 200
    api("DELETE", organiser)
    assert opens(url) == 404
