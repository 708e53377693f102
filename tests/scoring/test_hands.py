import pytest

from games.fouls import Foul
from organising.history.undoing import undo
from organising.services.seats import hand_over
from scoring.queries import play_at
from scoring.read_model import record_of
from scoring.services.hands import Conflict, insert_hand, remove_hand, save_hand
from scoring.services.rulings import give_penalty
from scoring.services.tables import confirm_table, end_table, reopen_table
from scoring.services.totals import remove_totals, save_totals
from tests import factories as f
from tests.factories import DRAW, EAST, NORTH, SOUTH, WEST, win
from tournament.errors import Forbidden, Refused
from tournament.rights import CONSOLE, Role


@pytest.fixture
def event(db):
    return f.make_tournament(players=9)


@pytest.fixture
def table(event):
    return f.table(event)


def totals(table):
    return record_of(table.tournament).table(1, table.number).outcome.totals


def refusal(action, *args, **options):
    with pytest.raises(Refused) as caught:
        action(*args, **options)
    return caught.value.code


def test_a_hand_is_paid_and_written_in_the_history(event, table):
    f.play(table, win(10, SOUTH, WEST))
    assert totals(table) == (-8, 34, -18, -8)
    entry = event.entries.first()
    assert entry.sentence == "Session 1, table 1, Hand 1: Player 2 wins 10 from Player 3."
    assert (entry.by, entry.subjects.split()[-1]) == ("Command line", "t1.1")


def test_the_same_hand_twice_is_one_hand_and_one_entry(event, table):
    f.play(table, win(10, SOUTH))
    entries = event.entries.count()
    assert not save_hand(table, 1, win(10, SOUTH), by=CONSOLE).changed
    assert (table.hands.count(), event.entries.count()) == (1, entries)


def test_writing_over_an_unseen_version_is_a_conflict(table):
    [first] = f.play(table, win(10, SOUTH))
    with pytest.raises(Conflict) as unseen:
        save_hand(table, 1, win(12, SOUTH), by=CONSOLE)
    amended = save_hand(table, 1, win(12, SOUTH), by=CONSOLE, seen=first.version).hand
    with pytest.raises(Conflict) as stale:
        save_hand(table, 1, win(14, SOUTH), by=CONSOLE, seen=first.version)
    assert (unseen.value.status, stale.value.status) == (409, 412)
    assert (stale.value.hand.content["value"], amended.amended_by) == (12, "Command line")


@pytest.mark.parametrize(
    ("number", "hand", "code"),
    [
        (2, win(8, EAST), "gap"),
        (17, win(8, EAST), "bad-number"),
        (1, win(7, EAST), "under-minimum"),
        (1, win(9, EAST, flowers=2), "under-minimum"),
        (1, win(8, EAST, EAST), "winner-is-discarder"),
    ],
)
def test_a_hand_against_the_rules_is_refused(table, number, hand, code):
    assert refusal(save_hand, table, number, hand, by=CONSOLE) == code


def test_a_forgotten_hand_moves_later_hands_penalties_and_substitutes_up(event, table):
    hands = f.play(table, win(8, EAST), win(9, SOUTH), win(10, WEST))
    penalty = f.penalise(event, 4, "wrong-tile-count", hand=2)
    hand_over(table, EAST, f.player(event, 9), from_hand=3, by=CONSOLE)
    insert_hand(table, 2, win(11, NORTH), by=CONSOLE, seen=hands[1].version)
    penalty.refresh_from_db()
    assert [hand.content["value"] for hand in table.hands.all()] == [8, 11, 9, 10]
    assert (penalty.hand, table.seats.get(player__number=9).from_hand) == (3, 4)


def test_removing_a_hand_twice_removes_one(event, table):
    first, *_ = f.play(table, win(8, EAST), win(9, SOUTH), DRAW)
    penalty = f.penalise(event, 2, "false-hu-under-8", hand=1)
    remove_hand(table, 1, by=CONSOLE, seen=first.version)
    assert refusal(remove_hand, table, 1, by=CONSOLE, seen=first.version) == "stale"
    penalty.refresh_from_db()
    assert (table.hands.count(), penalty.hand, totals(table)) == (2, None, (-7, 21, -7, -7))


def test_a_dead_hand_cannot_win(event, table):
    f.penalise(event, 1, "false-hu-invalid", hand=1)
    assert refusal(f.play, table, win(8, EAST)) == "dead-hand"


def test_killing_a_hand_that_has_won_asks_whether_the_win_stands(event, table):
    f.play(table, win(8, EAST), win(8, SOUTH))
    assert refusal(f.penalise, event, 1, "wrong-tile-count", hand=1) == "win-stands"
    assert not event.penalty_set.exists()
    f.penalise(event, 1, "wrong-tile-count", hand=1, win_stands=False)
    f.penalise(event, 2, "wrong-tile-count", hand=2, win_stands=True)
    second = table.hands.last()
    save_hand(table, 2, win(9, SOUTH), by=CONSOLE, seen=second.version)
    assert play_at(table).results == (DRAW, win(9, SOUTH))


def test_only_a_head_referee_reopens_a_confirmed_table(event, table):
    referee, head = (f.make_staff(event, r).actor for r in (Role.REFEREE, Role.HEAD_REFEREE))
    f.play(table, win(8, EAST))
    assert refusal(confirm_table, table, by=referee) == "unfinished"
    end_table(table, by=referee)
    confirm_table(table, by=referee)
    assert refusal(f.play, table, DRAW) == "confirmed"
    assert refusal(f.penalise, event, 1, "late-claim") == "confirmed"
    assert refusal(reopen_table, table, by=referee) == "forbidden"
    assert refusal(undo, event.entries.first(), by=referee) == "forbidden"
    reopen_table(table, by=head)
    f.play(table, DRAW)
    assert table.hands.count() == 2


def test_nobody_rules_at_a_table_where_they_play(event):
    referee = f.make_staff(event, player=f.player(event, 1)).actor
    f.penalise(event, 5, "late-claim", by=referee)
    with pytest.raises(Forbidden):
        f.penalise(event, 2, "late-claim", by=referee)
    table = f.table(event)
    [hand] = f.play(table, DRAW, by=referee)
    assert refusal(insert_hand, table, 1, DRAW, by=referee, seen=hand.version) == "own-table"
    totals = f.finish(table)
    assert refusal(save_totals, table, (99, 0, 0, -99), by=referee) == "own-table"
    assert refusal(remove_totals, totals, by=referee) == "own-table"


def test_where_sheets_need_a_second_check_their_typist_cannot_confirm_them(event, table):
    f.edit(event, second_check=True)
    typist, other = (f.make_staff(event, name=name).actor for name in ("Ann", "Bo"))
    save_totals(table, (30, 10, -10, -30), by=typist)
    assert refusal(confirm_table, table, by=typist) == "same-person"
    confirm_table(table, by=other)
    assert f.table(event).confirmed_by == "Bo"


def test_a_queried_sheet_is_confirmed_by_no_road_but_a_head_referees_ruling(event, table):
    referee = f.make_staff(event).actor
    f.play(table, win(8, EAST))
    f.finish(table)
    assert refusal(confirm_table, table, by=referee) == "queried"
    assert refusal(confirm_table, table, by=referee, despite_query=True) == "forbidden"


def test_a_stranger_cannot_be_penalised(event):
    stranger = f.player(f.make_tournament("other"), 1)
    foul = Foul(0, "other", stranger.pk, points=5)
    assert refusal(give_penalty, event, foul, by=CONSOLE) == "unknown-player"
