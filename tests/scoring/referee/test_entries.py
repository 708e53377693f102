"""What becomes of a phone's entries, and what a table's code allows."""

import io
import json
import secrets

import pytest
from django.apps import apps
from django.core import serializers
from django.test import Client
from django.urls import reverse

from organising.backups.restoring import restore
from organising.backups.saving import save
from organising.history.undoing import undo
from penalties.models import Penalty
from scoring.models import Call, Hand, Referral
from scoring.read_model import record_of
from scoring.services import referrals
from scoring.services.tables import confirm_table, end_table, renew_code, reopen_table
from scoring.table_codes import Codes
from tests import factories as make
from tournament.accounts import throttle
from tournament.errors import Refused
from tournament.models import journal
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db
WIN = {"value": 12, "winner": 2, "discarder": 3}
LATE = {"offence": "late-claim", "player": 1, "hand": 1}


@pytest.fixture
def tournament(client):
    tournament = make.edit(make.make_tournament(), self_scoring=True)
    client.force_login(make.make_staff(tournament).user)
    return tournament


def send(client, kind, url="/t/open/referee/entries/", **fields):
    entry = {"key": secrets.token_hex(16), "kind": kind, "session": 1, "table": 1} | fields
    answer = client.post(url, json.dumps(entry), "application/json")
    return answer.json().get("outcome", answer.status_code), answer.json().get("code")


def confirm(table):
    end_table(table, by=CONSOLE)
    confirm_table(table, by=CONSOLE)


def test_a_hand_for_a_confirmed_table_waits_at_the_desk_until_it_is_reopened(client, tournament):
    table = make.table(tournament)
    confirm(table)
    for _ in range(2):
        assert send(client, "result", key="k" * 16, number=1, content=WIN) == ("desk", "confirmed")
    [waiting] = referrals.waiting_referrals(tournament)
    said = referrals.describe_entry(record_of(tournament), waiting.entry)
    assert said == "Hand 1: Player 2 (2) wins 12 from Player 3 (3)"
    with pytest.raises(Refused, match="confirmed"):
        referrals.take_referral(waiting, by=CONSOLE)
    reopen_table(table, by=CONSOLE)
    referrals.take_referral(waiting, by=CONSOLE)
    assert Hand.objects.get().content == make.win(12, 1, 2)
    assert not referrals.waiting_referrals(tournament)


def test_entries_reach_the_desk_after_a_reseat_or_the_end_of_the_tournament(client, tournament):
    make.seat(tournament, 1, [[1, 5, 6, 7], [2, 3, 4, 8]])
    assert send(client, "result", number=1, content=WIN) == ("desk", "not-at-table")
    assert send(client, "result", number=1, content=WIN, table=9) == ("desk", "no-table")
    make.store(tournament, final_standings={})
    assert send(client, "penalty", foul=LATE | {"note": "50%"})[0] == "desk"
    said = referrals.describe_entry(record_of(tournament), Referral.objects.last().entry)
    assert said == "Penalty for Player 1 (1): Late claim, Hand 1, 50%"


def test_giving_way_in_a_conflict_keeps_what_was_typed(client, tournament):
    make.play(make.table(tournament), make.DRAW)
    entry = {"key": "k" * 16, "number": 1, "content": WIN}
    assert send(client, "result", **entry) == ("stop", "conflict")
    assert send(client, "result", **entry, give_up="aside")[0] == "saved"
    assert Referral.objects.get().entry["content"] == WIN
    assert not referrals.waiting_referrals(tournament)
    assert Hand.objects.get().content == make.DRAW


def test_a_penalty_that_another_referee_has_given_asks_before_it_counts_twice(client, tournament):
    make.penalise(tournament, 1, "late-claim", hand=1)
    assert send(client, "penalty", foul=LATE, known=0) == ("stop", "twice")
    assert Penalty.objects.count() == 1
    assert send(client, "penalty", foul=LATE, known=1)[0] == "saved"


def test_totals_that_the_referee_has_not_seen_are_not_confirmed(client, tournament):
    make.finish(make.table(tournament))
    assert send(client, "confirm", totals=[0, 0, 0, 0]) == ("refused", "changed")
    assert send(client, "confirm", totals=[30, 10, -10, -30])[0] == "saved"


def test_nobody_rules_at_a_table_where_they_play(client, tournament):
    client.force_login(make.make_staff(tournament, player=make.player(tournament, 4)).user)
    assert send(client, "penalty", foul=LATE) == ("desk", "own-table")
    assert not Penalty.objects.exists()


@pytest.mark.parametrize(
    "fields", [{}, {"number": -1}, {"number": 1, "content": []}, {"table": 10**9}, {"key": ""}]
)
def test_an_entry_of_the_wrong_shape_is_refused(client, tournament, fields):
    assert send(client, "result", **fields) == (400, "invalid")


def test_a_phone_that_is_up_to_date_is_sent_only_what_changed(client, tournament):
    def ask(since=""):
        state = client.get("/t/open/referee/state/", {"since": since}).json()
        return state["stamp"], [table["number"] for table in state["session"]["tables"]]

    stamp, tables = ask()
    assert (tables, ask(stamp)[1]) == ([1, 2], [])
    make.play(make.table(tournament, 1, 2), make.DRAW)
    stamp, tables = ask(stamp)
    assert tables == [2]
    make.penalise(tournament, 1, "late-claim")
    assert 1 in ask(stamp)[1]


def scan(tournament, table=1):
    """A phone with no account, and the addresses that the table's page gives it."""
    phone = Client(enforce_csrf_checks=True)
    setup = phone.get(Codes(tournament).path(1, table)).context["setup"]
    return phone, setup["entries_url"], setup["state_url"]


def test_a_code_allows_hands_and_calls_at_its_own_table_until_it_is_confirmed(tournament):
    make.penalise(tournament, 1, "late-claim", note="For staff")
    phone, url, state = scan(tournament)
    assert send(phone, "result", url, number=1, content=WIN)[0] == "saved"
    assert send(phone, "call", url)[0] == "saved"
    assert Call.objects.get().table == 1
    for kind, fields in [
        ("call", {"table": 2}),
        ("call", {"session": 2}),
        ("penalty", {"foul": LATE}),
        ("confirm", {"totals": []}),
    ]:
        assert send(phone, kind, url, **fields) == (403, "forbidden")
    assert send(phone, "call", url.replace("/1/1/", "/1/2/"), table=2) == (403, "bad-code")
    seen = phone.get(state).text
    assert "Player 1" in seen and "Player 5" not in seen and "For staff" not in seen
    confirm(make.table(tournament))
    assert send(phone, "result", url, number=2, content=WIN) == ("desk", "confirmed")
    assert send(phone, "call", url) == ("refused", "confirmed")


def test_a_code_ends_when_it_is_renewed_or_self_scoring_is_off(tournament):
    old = {(1, table): Codes(tournament).path(1, table) for table in (1, 2)}
    phone, url, _ = scan(tournament)
    renew_code(make.table(tournament), by=CONSOLE)
    assert phone.get(old[1, 1]).status_code == 403
    assert send(phone, "call", url) == (403, "bad-code")
    assert phone.get(old[1, 2]).status_code == 200
    make.edit(tournament, self_scoring=False)
    assert (phone.get(old[1, 2]).status_code, Codes(tournament).path(1, 2)) == (403, None)


def test_no_restore_or_undo_brings_back_a_code_that_was_renewed(tournament):
    def backup():
        save(tournament, file := io.BytesIO())
        return io.BytesIO(file.getvalue())

    older, leaked = backup(), Codes(tournament).path(1, 1)
    renew_code(make.table(tournament), by=CONSOLE)
    newer, renewed = backup(), Codes(tournament).path(1, 1)
    assert renewed != leaked
    with pytest.raises(Refused, match="cannot come back"):
        undo(tournament.entries.first(), by=CONSOLE)

    in_place = restore(older, by=CONSOLE, replace=True).tournament
    assert Codes(in_place).path(1, 1) == renewed
    with journal.switched_off():
        in_place.delete()
    assert Codes(restore(newer, by=CONSOLE).tournament).path(1, 1) == renewed


def test_entries_that_waited_through_a_restore_are_taken_once_or_reach_the_desk(client, tournament):
    save(tournament, file := io.BytesIO())
    assert send(client, "result", number=1, content=WIN)[0] == "saved"
    restored = restore(io.BytesIO(file.getvalue()), by=CONSOLE, replace=True).tournament
    assert send(client, "result", number=2, content=WIN)[0] == "desk"
    assert send(client, "result", number=1, content=WIN)[0] == "saved"
    referrals.take_referral(Referral.objects.get(), by=CONSOLE)
    assert len(record_of(restored).table(1, 1).hands) == 2


def test_guessing_at_a_code_is_throttled_while_the_tables_phone_goes_on(tournament):
    phone, url, _ = scan(tournament)
    tries = range(throttle.MOST_FROM_ONE + 1)
    answers = [phone.get(f"/t/open/score/1/1/wrong{n}/").status_code for n in tries]
    assert answers[-2:] == [403, 429]
    assert send(phone, "call", url)[0] == "saved"
    # Another phone at the same address can still scan the sheet.
    assert phone.get(Codes(tournament).path(1, 1)).status_code == 200


def test_a_code_is_on_no_public_page_and_in_no_row_of_the_database(tournament):
    phone, url, _ = scan(tournament)
    send(phone, "result", url, number=2, content=WIN)
    secret = {Codes(tournament).path(1, 1).split("/")[-2], url.split("/")[-3]}
    texts = [serializers.serialize("json", m._base_manager.all()) for m in apps.get_models()]
    for route, parts in [("home", []), ("session", [1]), ("table", [1, 1]), ("screen", [])]:
        page = phone.get(reverse(route, args=["open", *parts]))
        assert page.status_code == 200
        texts.append(page.text)
    assert not [text for text in texts for code in secret if code in text]


def test_table_points_come_with_the_readers_decimal_mark(client, tournament):
    end_table(make.table(tournament), by=CONSOLE)
    state = client.get("/t/open/referee/state/", headers={"accept-language": "de"}).json()
    assert state["session"]["tables"][0]["lines"][0]["table_points"] == "1,75"
