import io
import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from scoring.models import Allowance, Hand, Receipt
from scoring.services.tables import confirm_table, end_table
from scoring.services.tokens import holder_of, issue_token
from tests import factories as make
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db
WIN = {"value": 12, "winner": 2, "discarder": 3}
OTHER = {"value": 20, "winner": 1, "discarder": None}


@pytest.fixture
def tournament():
    return make.make_tournament()


@pytest.fixture
def api(client, tournament):
    token = issue_token(tournament, "referee", "Scanner", by=CONSOLE)

    def api(method, number=1, body="", *, token=token, at="open/sessions/1/tables/1/hands", **more):
        headers = {name.replace("_", "-"): value for name, value in more.items()}
        headers |= {"Authorization": f"Token {token}"} if token else {}
        text = body if isinstance(body, str) else json.dumps(body)
        url = f"/api/v1/tournaments/{at}/{number}/"
        return client.generic(method, url, text, "application/json", headers=headers)

    return api


def said(response):
    assert response.json()["detail"]
    return response.status_code, response.json()["code"]


def test_a_new_hand_is_created_and_read_back_by_players_numbers(api, tournament):
    made = api("PUT", 1, WIN)
    assert (made.status_code, made.json()) == (201, WIN)
    assert Hand.objects.get().content == make.win(12, make.SOUTH, make.WEST)
    assert tournament.entries.first().by == "Scanner"
    read = api("GET", token=None)
    assert (read.json(), read["ETag"]) == (WIN, made["ETag"])
    assert api("GET", If_None_Match=made["ETag"]).status_code == 304
    assert api("PUT", 2, dict.fromkeys(WIN)).json() == dict.fromkeys(WIN)


def test_a_repeated_key_gets_the_first_answer_even_after_a_correction(api, tournament):
    first = api("PUT", 1, WIN, Idempotency_Key="k")
    api("PUT", 1, OTHER, If_Match=first["ETag"])
    entries = tournament.entries.count()
    again = api("PUT", 1, dict(reversed(WIN.items())), Idempotency_Key="k")
    assert (again.status_code, again.content, again["ETag"]) == (201, first.content, first["ETag"])
    assert said(api("PUT", 1, OTHER, Idempotency_Key="k")) == (422, "key-reused")
    assert said(api("PUT", 2, WIN, Idempotency_Key="k")) == (422, "key-reused")
    assert (tournament.entries.count(), api("GET").json()) == (entries, OTHER)


def test_each_token_has_keys_of_its_own(api, tournament):
    api("PUT", 1, WIN, Idempotency_Key="1")
    token = issue_token(tournament, "referee", "Another", by=CONSOLE)
    assert api("PUT", 2, OTHER, Idempotency_Key="1", token=token).status_code == 201


def test_no_hand_is_stored_without_its_receipt(api, monkeypatch):
    monkeypatch.setattr(Receipt, "save", lambda *args, **options: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        api("PUT", 1, WIN, Idempotency_Key="k")
    assert not Hand.objects.exists()


def test_with_no_if_match_the_same_is_no_write_and_another_is_a_conflict(api, tournament):
    tag, entries = api("PUT", 1, WIN)["ETag"], tournament.entries.count()
    same, other = api("PUT", 1, WIN), api("PUT", 1, OTHER)
    assert (same.status_code, same["ETag"]) == (200, tag)
    assert (said(other), other.json()["current"], other["ETag"]) == ((409, "conflict"), WIN, tag)
    assert tournament.entries.count() == entries


@pytest.mark.parametrize("form", ["{}", "W/{}", '"old", {}'])
def test_if_match_corrects_the_current_version_only(api, form):
    old = api("PUT", 1, WIN)["ETag"]
    corrected = api("PUT", 1, OTHER, If_Match=form.format(old))
    assert (corrected.status_code, corrected.json()) == (200, OTHER)
    assert api("PUT", 1, WIN, If_Match=corrected["ETag"])["ETag"] != old
    late = api("PUT", 1, OTHER, If_Match=form.format(old))
    assert (said(late), late.json()["current"]) == ((412, "stale"), WIN)


@pytest.mark.parametrize(
    ("number", "body", "code"),
    [
        (1, WIN | {"value": 7}, "under-minimum"),
        (1, WIN | {"value": 9, "flowers": 2}, "under-minimum"),
        (1, WIN | {"value": "12"}, "bad-value"),
        (1, WIN | {"winner": 5}, "not-at-table"),
        (1, WIN | {"winner": True}, "invalid"),
        (1, WIN | {"winner": 3}, "winner-is-discarder"),
        (1, WIN | {"chicken": "no"}, "invalid"),
        (1, {"value": 12, "winner": 2, "discardr": 3}, "unknown-field"),
        (1, {}, "invalid"),
        (1, [], "bad-json"),
        (1, "{", "bad-json"),
        (1, '{"value": NaN}', "bad-json"),
        (1, '{"\\ud800": 1}', "bad-json"),
        pytest.param(1, "[" * 9000, "bad-json", id="deep"),
        (2, WIN, "gap"),
        (17, WIN, "bad-number"),
        (0, WIN, "bad-number"),
        (10**30, WIN, "bad-number"),
    ],
)
def test_what_is_against_the_rules_is_refused_with_the_reason(api, number, body, code):
    assert said(api("PUT", number, body, Idempotency_Key="k")) == (400, code)
    assert not Hand.objects.exists()


def test_a_dead_hand_cannot_win(api, tournament):
    make.penalise(tournament, 2, "wrong-tile-count", hand=1)
    assert said(api("PUT", 1, WIN)) == (400, "dead-hand")


def test_the_gong_does_not_bar_a_hand_but_confirming_does(api, tournament):
    end_table(make.table(tournament), by=CONSOLE)
    assert api("PUT", 1, WIN).status_code == 201
    confirm_table(make.table(tournament), by=CONSOLE)
    assert said(api("PUT", 2, WIN)) == (400, "confirmed")


def test_a_repeated_delete_removes_nothing_more(api, tournament):
    tag = api("PUT", 1, WIN)["ETag"]
    api("PUT", 2, WIN)
    penalty = make.penalise(tournament, 1, "late-claim", hand=2)
    assert said(api("DELETE")) == (428, "if-match-needed")
    assert api("DELETE", If_Match=tag).status_code == 204
    assert said(api("DELETE", If_Match=tag)) == (412, "stale")
    penalty.refresh_from_db()
    assert (Hand.objects.get().number, penalty.hand) == (1, 1)


def test_writes_take_a_standing_token_of_this_tournament(api, tournament):
    foreign = issue_token(make.make_tournament("other"), "organiser", "Far", by=CONSOLE)
    revoked = issue_token(tournament, "referee", "Gone", by=CONSOLE)
    make.edit(holder_of(revoked), revoked=True)
    assert said(api("PUT", 1, WIN, token=None)) == (401, "no-token")
    assert said(api("PUT", 1, WIN, token=revoked)) == (401, "bad-token")
    assert said(api("PUT", 1, WIN, token=foreign)) == (403, "forbidden")
    assert said(api("POST", 1, WIN)) == (405, "method-not-allowed")
    assert said(api("PUT", 1, WIN, at="open/sessions/1/tables/9/hands")) == (404, "no-table")
    assert said(api("PUT", 1, " " * 20_000)) == (413, "too-large")


def test_the_public_reads_no_hidden_or_private_hand(api, tournament):
    api("PUT", 1, WIN)
    make.edit(tournament, hidden_from=1)
    assert (said(api("GET", token=None)), api("GET").json()) == ((404, "no-hand"), WIN)
    make.edit(tournament, hidden_from=None, private=True)
    assert (said(api("GET", token=None)), api("GET").json()) == ((404, "not-found"), WIN)


def test_a_token_over_its_limit_waits_for_the_next_minute(api, settings):
    assert settings.WRITES_A_MINUTE == 1000
    settings.WRITES_A_MINUTE = 2
    answers = [api("PUT", number, WIN) for number in (1, 2, 3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]
    assert 0 < int(answers[2]["Retry-After"]) <= 60
    Allowance.objects.update(since=timezone.now() - timedelta(seconds=61))
    assert api("PUT", 3, WIN).status_code == 201


def test_sixty_six_takes_deals_by_the_same_route(api):
    cards = make.make_tournament("cards", game="sixty-six", players=2)
    token = issue_token(cards, "referee", "Scanner", by=CONSOLE)
    deal, at = {"ending": "out", "player": 2, "game_points": 2}, "cards/sessions/1/tables/1"
    made = api("PUT", 1, deal, token=token, at=f"{at}/deals")
    assert (made.status_code, made.json()) == (201, deal)
    assert said(api("PUT", 1, WIN, token=token, at=f"{at}/hands")) == (404, "other-game")


def test_the_token_command_prints_a_token_that_is_stored_nowhere(api, tournament):
    printed = io.StringIO()
    call_command("token", "open", "--role", "referee", "--name", "Tablet", stdout=printed)
    [token] = printed.getvalue().splitlines()
    staff = holder_of(token)
    assert (staff.name, staff.role) == ("Tablet", "referee")
    assert token != staff.token_hash and staff.token_hash not in str(
        tournament.entries.first().rows
    )
    with pytest.raises(CommandError, match="no tournament"):
        call_command("token", "nope", "--role", "referee")


def test_standings_need_no_login_and_hide_what_is_hidden(client, tournament):
    make.finish(make.table(tournament), 10, 10, 10, -30)
    url = "/api/v1/tournaments/open/standings/"
    assert client.get(url, headers={"Accept": "text/html"}).json()["standings"][0] == {
        "rank": 1,
        "player": 1,
        "name": "Player 1",
        "country": None,
        "team": None,
        "table_points": 2.33,
        "points": 10,
        "played": 1,
    }
    make.edit(tournament, hidden_from=1)
    before = client.get(url).json()
    make.finish(make.table(tournament, 1, 2))
    assert client.get(url).json() == before
    assert {row["played"] for row in before["standings"]} == {0}


def test_the_schema_is_valid_and_describes_each_route(client):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())
    paths = json.loads(client.get("/api/v1/schema/").content)["paths"]
    table = "/api/v1/tournaments/{slug}/sessions/{session}/tables/{table}"
    assert "/api/v1/tournaments/{slug}/standings/" in paths
    for kind in ("hands", "deals"):
        assert paths[f"{table}/{kind}/{{number}}/"].keys() == {"get", "put", "delete"}
