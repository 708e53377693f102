"""A query shows wherever its table does, and holds up confirming and making final."""

import pytest
from django.urls import reverse

from organising.history.undoing import undo
from organising.next_step import next_step
from penalties.services.protests import lodge_protest
from scoring.desk.desk_tables import DeskTable
from scoring.read_model import record_of
from scoring.services.finals import make_final
from scoring.services.hands import hand_at, save_hand
from scoring.services.referrals import dismiss_referral, refer
from scoring.services.rulings import rule_on_protest
from scoring.services.settling import leave_query
from scoring.services.sheets import let_lines_count
from scoring.services.tables import confirm_table, end_table
from scoring.services.tokens import issue_token
from tests import duels
from tests import factories as f
from tests.factories import DRAW, EAST, NORTH, SOUTH, WEST, win
from tests.support.integrity import earned, found, last, leave, refused, shown, totals
from tournament.errors import Refused
from tournament.rights import CONSOLE, Role
from windround.plugins.mcr.ema.report import gaps

HANDS = win(8, EAST, SOUTH), win(30, SOUTH, WEST), win(10, NORTH, EAST)
SIGNED = (43, -66, -22, 45)


def send_to_desk(event, table=1):
    entry = {"kind": "result", "session": 1, "table": table, "number": 1, "content": DRAW}
    return refer(event, entry, Refused("conflict", "It differs."), by=CONSOLE)


def test_hands_that_arrive_after_the_totals_do_not_take_their_place(event, table):
    f.finish(table, *SIGNED)
    f.play(table, *HANDS)
    assert (totals(event), found(event)) == (SIGNED, ["totals-differ"])
    assert "The totals count" in refused(event, confirm_table, table, by=CONSOLE)
    end_table(table, by=CONSOLE)
    assert (totals(event), found(event)) == ((6, 30, -54, 18), ["totals-differ"])


def test_the_head_referee_may_let_those_hands_count(event, table):
    f.finish(table, *SIGNED)
    f.play(table, *HANDS)
    let_lines_count(table, by=CONSOLE)
    assert (totals(event), shown(event).confirmed, found(event)) == ((6, 30, -54, 18), True, [])


def test_a_query_that_was_left_comes_back_with_other_figures(event, table):
    f.finish(table, *SIGNED)
    f.play(table, HANDS[0])
    leave(event, "totals-differ")
    assert found(event) == []
    f.play(table, HANDS[1])
    assert found(event) == ["totals-differ"]


def test_only_an_impartial_head_referee_leaves_a_query(event, table):
    f.finish(table, 1, 2, 3, 4)
    referee = f.make_staff(event).actor
    playing = f.make_staff(event, Role.HEAD_REFEREE, player=f.player(event, 1)).actor
    assert "role" in refused(event, leave, event, "unbalanced", referee)
    assert "You play at this table" in refused(event, leave, event, "unbalanced", playing)
    assert "Look again" in refused(event, leave_query, event, "unbalanced-1-1-old", by=CONSOLE)


def test_an_entry_at_the_desk_holds_up_its_table_and_the_end(event, table):
    for number in (1, 2):
        f.finish(f.table(event, number=number))
    waiting = send_to_desk(event)
    said = "Entries that wait at the desk: 1."
    assert said in refused(event, confirm_table, table, by=CONSOLE)
    assert said in refused(event, confirm_table, table, by=CONSOLE, despite_query=True)
    assert said in refused(event, make_final, event, by=CONSOLE)
    assert "cannot be left" in refused(event, leave, event, "waiting")
    confirm_table(f.table(event, number=2), by=CONSOLE)
    dismiss_referral(waiting, by=CONSOLE)
    confirm_table(table, by=CONSOLE)
    send_to_desk(event, table=7)
    assert said in refused(event, make_final, event, by=CONSOLE)


@pytest.mark.parametrize(
    "path",
    ["referee/state/", "desk/", "desk/sessions/1/tables/1/", "manage/", "manage/final/"],
)
def test_a_query_shows_on_the_phone_the_desk_and_the_overview(event, table, client, path):
    client.force_login(f.make_staff(event, Role.ORGANISER).user)
    f.finish(table)
    confirm_table(table, by=CONSOLE)
    said = "A protest was upheld, and the figures have not changed since."
    protest = lodge_protest(table, "Hand 3 was self-drawn.", by=CONSOLE)
    assert said not in client.get(f"/t/open/{path}").text
    rule_on_protest(protest, upheld=True, outcome="", by=CONSOLE)
    assert said in client.get(f"/t/open/{path}").text


def test_a_protest_is_decided_once_and_says_by_whom(event, table, client):
    head = f.make_staff(event, Role.HEAD_REFEREE, name="Hedda")
    protest = lodge_protest(table, "Hand 3 was self-drawn.", by=CONSOLE)
    rule_on_protest(protest, upheld=True, outcome="It was.", by=head.actor)
    decision = last(event)
    rule_on_protest(protest, upheld=True, outcome="It was.", by=CONSOLE)
    assert last(event) == decision

    client.force_login(f.make_staff(event, Role.HEAD_REFEREE).user)
    late = {"protest": protest.local_id, "reject": "", f"{protest.local_id}-outcome": "Too late."}
    page = client.post("/t/open/referee/sessions/1/tables/1/protests/", late).text
    for words in ("already decided", "Decided by Hedda", "It was.", "Too late."):
        assert words in page
    undo(decision, by=CONSOLE)
    rule_on_protest(protest, upheld=False, outcome="", by=CONSOLE)
    assert found(event) == []


def test_an_upheld_protest_stays_until_the_hands_that_it_was_against_change(event, table):
    f.play(table, HANDS[0])
    rule_on_protest(
        lodge_protest(table, "It was 9.", by=CONSOLE), upheld=True, outcome="", by=CONSOLE
    )
    f.play(table, HANDS[1])
    assert found(event) == ["upheld"]
    save_hand(table, 1, win(9, EAST, SOUTH), by=CONSOLE, seen=hand_at(table, 1).version)
    assert found(event) == []
    undo(last(event), by=CONSOLE)
    leave(event, "upheld")
    assert found(event) == []


def test_a_player_who_is_out_of_the_session_cannot_win(event, table):
    f.penalise(event, 1, "late-arrival", minutes=20)
    assert "out of this session" in refused(event, f.play, table, win(8, EAST))
    f.play(table, win(8, SOUTH))
    f.penalise(event, 2, "disqualified", hand=2)
    assert found(event) == []
    f.play(table, DRAW)
    assert "out of this session" in refused(event, f.play, table, win(8, SOUTH))


def test_wins_from_before_that_ruling_was_entered_are_a_query(event, table):
    f.play(table, win(8, EAST))
    f.penalise(event, 1, "late-arrival", minutes=20)
    assert (found(event), earned(event)[1]) == (["out-of-session"], (0, 0))


def test_deals_after_the_end_of_a_match_are_a_query(db):
    event = duels.make()
    table = f.table(event)
    f.play(table, duels.out(0, 1), duels.out(0, 3), duels.out(0, 1), duels.out(1, 1))
    save_hand(table, 1, duels.out(0, 3), by=CONSOLE, seen=hand_at(table, 1).version)
    assert "Play was over before line 4." in refused(event, confirm_table, table, by=CONSOLE)


def test_the_api_lists_a_query_and_leaves_it(event, table, client):
    token = {"Authorization": f"Token {issue_token(event, 'organiser', 'Script', by=CONSOLE)}"}
    end_table(table, by=CONSOLE)
    address = "/api/v1/tournaments/open/queries/"
    [query] = client.get(address, headers=token).json()["results"]
    assert (query["code"], query["session"], query["table"]) == ("no-play", 1, 1)
    client.post(f"{address}leave/", {"key": query["key"]}, "application/json", headers=token)
    assert client.get(address, headers=token).json()["results"] == []


@pytest.mark.parametrize(("east", "queries"), [(60, ["gains-while-out"]), (-60, [])])
def test_totals_may_not_have_a_player_gain_who_is_out(event, table, east, queries):
    f.penalise(event, 1, "late-arrival", minutes=20)
    f.finish(table, east, -east, 0, 0)
    assert found(event) == queries


def test_the_desk_is_led_to_rule_on_a_win_that_a_waiting_penalty_bears_on(event, table, client):
    f.play(table, win(8, EAST, SOUTH))
    foul = {"offence": "false-hu-invalid", "player": 1, "hand": 1}
    entry = {"kind": "penalty", "session": 1, "table": 1, "foul": foul}
    number = refer(event, entry, Refused("win-stands", "Does it?"), by=CONSOLE).local_id
    client.force_login(f.make_staff(event).user)
    seen = DeskTable.at(record_of(event), 1, 1).version
    answer = client.post(reverse("desk-entry", args=["open", number]), {"take": seen})
    assert answer.url == f"{reverse('desk-penalty', args=['open', 1, 1])}?entry={number}"


def test_the_ema_check_and_a_final_overview_tell_of_an_entry_that_came_late(db):
    event = f.make_tournament(players=4, sessions=1)
    f.finish(f.table(event), *SIGNED)
    make_final(event, by=CONSOLE)
    assert next_step(record_of(event)).code == "done"
    send_to_desk(event)
    assert next_step(record_of(event)).code == "settle"
    assert "Queries are still open (1)" in " ".join(gap.text for gap in gaps(record_of(event)))
