import io
import re

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from scoring.models import AccountToken, Receipt
from tests import factories as make


def command(*words):
    call_command("token", *words, stdout=(out := io.StringIO()), stderr=io.StringIO())
    return out.getvalue()


def test_a_token_made_over_the_api_is_stored_nowhere_and_can_be_revoked(api, public):
    body = {"name": "Scanner", "role": "referee"}
    made = api.send("POST", "tokens/", body, Idempotency_Key="k").json()
    public.token = made.pop("token")
    assert not Receipt.objects.exists()
    assert api.all("tokens/")[1] == made and public.all("protests/") == []
    api("DELETE", f"tokens/{made['number']}/")
    assert public.refusal("GET", "protests/") == (401, "bad-token")


def test_an_accounts_token_has_the_accounts_role_for_as_long_as_it_has(api, as_user, tournament):
    member = make.make_staff(tournament, "referee")
    own, address = as_user(member.user), f"staff/{member.local_id}/"
    assert own.token not in str(AccountToken.objects.values().get())
    assert own.refusal("GET", "history/") == (403, "forbidden")
    changed = api("PATCH", address, role="head-referee", player=1)
    assert api.all("staff/") == [changed] and own.all("history/")
    assert own.refusal("POST", "sessions/1/tables/1/reopen/") == (403, "own-table")
    api("DELETE", address)
    assert own.refusal("GET", "history/") == (403, "forbidden")
    User.objects.update(is_active=False)
    assert own.refusal("GET", "players/") == (401, "bad-token")


def test_an_account_revokes_its_own_tokens_and_no_others(host, as_user):
    [token] = host.all("/account/tokens/")
    address = f"/account/tokens/{token['number']}/"
    assert as_user(User.objects.create_user("other")).refusal("DELETE", address)[0] == 404
    host("DELETE", address)
    assert host.refusal("GET", "/account/tokens/") == (401, "bad-token")


@pytest.mark.parametrize(
    ("whose", "more"), [(["open"], ["--role", "referee"]), (["--account", "user-1"], [])]
)
def test_the_command_makes_lists_and_revokes(tournament, public, whose, more):
    make.make_staff(tournament)
    public.token = command(*whose, *more, "--name", "Tablet").strip()
    assert public.all("protests/") == []
    [line] = command(*whose, "--list").splitlines()
    assert line.endswith("\tTablet")
    command(*whose, "--revoke", line.split()[0])
    assert public.refusal("GET", "protests/") == (401, "bad-token")
    with pytest.raises(CommandError, match="No token has the number"):
        command(*whose, "--revoke", line.split()[0])


@pytest.mark.parametrize("address", ["/t/open/manage/staff/tokens/", "/manage/tokens/"])
def test_a_page_shows_a_token_once_and_revokes_it(client, tournament, public, address):
    client.force_login(make.make_staff(tournament, "organiser").user)
    made = client.post(address, {"name": "<b>Tablet</b>", "role": "referee"})
    assert "no-store" in made["Cache-Control"] and "<b>Tablet" not in made.text
    public.token = re.search('id="token">([0-9a-f]+)<', made.text)[1]
    assert public.all("protests/") == [] and public.token not in client.get(address).text
    client.post(address, {"revoke": re.search('name="revoke" value="([0-9]+)"', made.text)[1]})
    assert public.refusal("GET", "protests/") == (401, "bad-token")


def test_an_address_with_a_line_end_in_it_gets_the_usual_error(client, db):
    answer = client.get("/api/v1/tournaments/a%0Ab/nothing/")
    assert (answer.status_code, answer["Content-Type"]) == (404, "application/json")
