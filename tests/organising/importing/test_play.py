"""Seatings, hands, totals and penalties. Table 1 seats players 1 to 4, and table 2 seats 5 to 8."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from organising.importing import services
from penalties.services.rulings import cancel_penalty
from scoring.read_model import record_of
from scoring.services.tables import confirm_table
from tests import factories as make
from tests.organising.importing.helpers import exported, load, problems
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db
SEATS = "session,table,seat,player,for_player,from_hand\n"
HANDS = "session,table,hand,value,winner,discarder\n"
TOTALS = "session,table,player,points\n1,1,1,30\n1,1,2,10\n1,1,3,-10\n"
FOULS = "session,table,hand,player,offence,points,victim\n"


@pytest.fixture
def event():
    return make.make_tournament()


def first_table(event, session=1):
    return record_of(event).table(session, 1)


def assert_causes(found, expected):
    assert found.keys() == expected.keys()
    for row, cause in expected.items():
        assert cause in found[row]


def test_one_row_a_table_is_four_seats_and_those_left_out_are_named(event):
    report = load(
        event,
        "seating",
        "Round;Table;Player 1;Player 2;Player 3;Player 4\nRound 2;1;8;Player 1;6;3",
    )
    assert exported(event, "seating").decode().splitlines()[-4:] == [
        "2,1,E,8,,,", "2,1,S,1,,,", "2,1,W,6,,,", "2,1,N,3,,,",
    ]  # fmt: skip
    assert "Player 2 (2), Player 4 (4), Player 5 (5), Player 7 (7)" in report.warnings[0].text
    assert not record_of(event).session(2).draft


def test_bad_seats_are_all_listed(event):
    rows = (
        "2,1,E,1\n2,1,S,1\n2,1,W,99\n2,1,Q,4\n3,1,E,5\n"
        "2,2,E,5\n2,,bye,5\n2,3,E,\n2,3,S,\n2,3,W,6\n2,3,N,7"
    )
    assert_causes(
        problems(event, "seating", SEATS + rows),
        {
            3: "seated twice in session 2: also in row 2",
            4: "no player has the number 99",
            5: "“Q” is no seat",
            6: "there is no session 3",
            7: "no row for seat S, W, N",
            8: "has a bye and also a seat",
            9: "too few players",
        },
    )


def test_a_seating_replaces_its_session_until_that_has_started(event):
    other = SEATS + "1,1,E,5\n1,1,S,2\n1,1,W,3\n1,1,N,4\n1,,bye,1"
    assert dict(load(event, "seating", other).counts) == {"new": 1, "changed": 1, "removed": 1}
    make.play(make.table(event), make.DRAW)
    assert load(event, "seating", other).entry is None
    assert "has started" in problems(event, "seating", other.replace("E,5", "E,6"))[2]


def test_a_substitute_wins_only_the_hands_that_they_played(event):
    load(event, "seating", SEATS + "2,1,E,1\n2,1,S,2\n2,1,W,3\n2,1,N,4\n2,1,E,5,,2")
    assert "was not in their seat for hand 1" in problems(event, "hands", HANDS + "2,1,1,8,5,")[2]
    load(event, "hands", HANDS + "2,1,1,8,1,\n2,1,2,10,5,", finish=True)
    lines = first_table(event, 2).outcome.lines
    assert [(line.points, line.substitute) for line in lines[:2]] == [(48, False), (54, True)]


def test_bad_hands_are_all_listed(event):
    rows = (
        "1,1,1,8,99,\n1,1,2,8,5,\n1,1,3,8,1,1\n1,1,4,7,1,\n"
        "1,1,17,8,1,\n1,2,2,8,5,\n1,2,2,9,5,\n1,3,1,,,"
    )
    assert_causes(
        problems(event, "hands", HANDS + rows),
        {
            2: "no player has the number 99",
            3: "Player 5 (5) does not play at session 1, table 1",
            4: "also the discarder",
            5: "needs 8 points",
            6: "there is no hand 17",
            7: "hand 1 is missing",
            8: "already in row 7",
            9: "nobody is seated at session 1, table 3",
        },
    )


def test_value_0_is_a_draw_a_dash_is_self_drawn_and_finish_is_the_gong(event):
    rows = HANDS + "1,1,1,0,,\n1,1,2,10,2,-\n1,1,3,0,-,–"
    assert load(event, "hands", rows).open_tables == 1
    assert first_table(event).play.results == (make.DRAW, make.win(10, make.SOUTH), make.DRAW)
    assert not first_table(event).finished
    assert load(event, "hands", rows, finish=True).counts["ended"] == 1
    assert make.standings(event)[0] == (1, 2, 4, 54)
    assert load(event, "hands", rows).entry is None


def test_a_differing_hand_is_a_marked_correction_unless_the_table_is_confirmed(event):
    load(event, "hands", HANDS + "1,1,1,10,2,", finish=True)
    [change] = load(event, "hands", HANDS + "1,1,1,12,2,").changes
    assert "wins 10, self-drawn” becomes “Player 2 (2) wins 12" in change.text
    assert first_table(event).hands[0].amended_at
    confirm_table(make.table(event), by=CONSOLE)
    assert "is confirmed" in problems(event, "hands", HANDS + "1,1,1,14,2,")[2]


def test_a_win_with_a_dead_hand_counts_with_a_warning(event):
    make.penalise(event, 2, "false-set", hand=1)
    assert "dead" in load(event, "hands", HANDS + "1,1,1,10,2,").warnings[0].text
    assert len(first_table(event).hands) == 1


def test_a_deal_after_the_match_is_won_is_refused():
    duel = make.make_tournament(game="sixty-six", players=2)
    rows = "session,table,deal,ending,player,game_points\n" + "".join(
        f"1,1,{n},out,2,3\n" for n in (1, 2, 3)
    )
    assert problems(duel, "deals", rows + "1,1,4,out,1,1").keys() == {5}
    load(duel, "deals", rows)
    assert make.standings(duel)[0] == (1, 2, 1, 9)


def test_totals_that_do_not_balance_count_only_as_written(event):
    found = problems(event, "totals", TOTALS + "1,1,4,-36")
    assert "session 1, table 1 sum to -6, not to zero" in found[2]
    assert "no total for Player 4 (4)" in problems(event, "totals", TOTALS)[2]
    load(event, "totals", TOTALS + "1,1,4,-36", as_written=True)
    assert first_table(event).finished and first_table(event).outcome.imbalance == -6


def test_a_results_sheet_with_points_and_score(event):
    rows = (
        "Round;Table;Name;Points;Score\n1;1;Player 1;4;+46\n"
        "1;1;Player 2;{};20\n1;1;Player 3;0,5;−33\n1;1;Player 4;0,5;−33"
    )
    [warning] = load(event, "totals", rows.format(3)).warnings
    assert first_table(event).outcome.totals == (46, 20, -33, -33)
    assert "gives Player 2 (2) 3 table points, but the points earn 2" in warning.text


def test_totals_count_before_hands_that_stop_short_and_the_difference_is_reported(event):
    load(event, "hands", HANDS + "1,1,1,8,1,2")
    [warning] = load(event, "totals", TOTALS + "1,1,4,-30").warnings
    assert "Player 1 (1) −2, Player 2 (2) +26" in warning.text
    assert first_table(event).outcome.totals == (30, 10, -10, -30)
    load(event, "hands", HANDS + "1,1,1,8,1,2", finish=True)
    assert first_table(event).outcome.totals == (32, -16, -8, -8)


def test_bad_penalties_are_all_listed(event):
    rows = (
        "1,1,,1,other,,\n1,1,,1,sneezing,,\n1,2,,1,late-claim,,\n"
        "2,,,1,late-claim,,\n1,1,,1,other,-10,\n1,1,,1,opponent-tile-exposed,10,5"
    )
    assert_causes(
        problems(event, "penalties", FOULS + rows),
        {
            2: "needs its amount",
            3: "“sneezing” is no offence",
            4: "does not play at session 1, table 2",
            5: "no seat in session 2",
            6: "no minus sign",
            7: "plays at another table",
        },
    )


def test_two_equal_rows_are_two_penalties_and_the_same_file_again_is_none(event):
    rows = FOULS + "1,1,3,1,Late claim,,\n" * 2
    load(event, "penalties", rows)
    assert [ruling.step for ruling in record_of(event).rulings] == [1, 2]
    assert load(event, "penalties", rows).entry is None
    cancel_penalty(event.penalty_set.first(), by=CONSOLE)
    assert load(event, "penalties", rows).entry is None


def test_a_file_is_checked_again_if_a_referee_saved_meanwhile(event, monkeypatch):
    def meanwhile(tournament, occasion):
        make.finish(make.table(event))
        confirm_table(make.table(event), by=CONSOLE)

    monkeypatch.setattr(services.backups, "automatic", meanwhile)
    with pytest.raises(services.BadFile, match="is confirmed"):
        load(event, "hands", HANDS + "1,1,1,8,1,2")


def test_many_hands_take_no_more_queries_than_one(event):
    def queries(rows):
        upload = services.Upload("hands", "hands.csv", (HANDS + rows).encode())
        record_of(event)
        with CaptureQueriesContext(connection) as made:
            assert services.import_file(event, upload, by=CONSOLE, back_up=False).entry
        return len(made)

    assert queries("".join(f"1,1,{n},8,4,\n" for n in range(1, 17))) == queries("1,2,1,8,5,")
