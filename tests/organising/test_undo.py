import pytest

from organising.history.undoing import Blocked, undo
from organising.services.seats import hand_over
from penalties.services.rulings import cancel_penalty
from scoring.services.finals import make_final, reopen
from scoring.services.hands import insert_hand, save_hand
from scoring.services.tables import confirm_table
from tests import factories as f
from tests.factories import DRAW, EAST, SOUTH, WEST, win
from tests.support.contents import contents
from tournament.errors import Refused
from tournament.rights import CONSOLE, Role
from tournament.services.players import add_players


@pytest.fixture
def event(db):
    return f.make_tournament(players=9, sessions=3)


def last(event):
    return event.entries.first()


def blockers(entry):
    with pytest.raises(Blocked) as caught:
        undo(entry, by=CONSOLE)
    return [later.action for later in caught.value.entries]


STEPS = [
    lambda t: add_players(t, [{"name": "New", "team": "Newts"}], by=CONSOLE),
    lambda t: f.seat(t, 2, [[1, 5, 2, 6], [3, 7, 4, 8]], byes=[9]),
    lambda t: f.seat(t, 2, [[5, 1, 2, 9]], byes=[3], publish=False),
    lambda t: f.play(f.table(t), win(8, EAST)),
    lambda t: f.play(f.table(t), win(9, SOUTH, WEST)),
    lambda t: f.penalise(t, 3, "false-hu-invalid", hand=2),
    lambda t: hand_over(f.table(t), EAST, f.player(t, 9), from_hand=2, by=CONSOLE),
    lambda t: insert_hand(f.table(t), 1, DRAW, by=CONSOLE, seen=f.table(t).hands.first().version),
    lambda t: f.finish(f.table(t)),
    lambda t: f.finish(f.table(t, number=2)),
    lambda t: confirm_table(f.table(t), by=CONSOLE, despite_query=True),
    lambda t: f.edit(t, name="Renamed", hidden_from=1),
    lambda t: make_final(t, by=CONSOLE),
    lambda t: reopen(t, by=CONSOLE, reason="A protest"),
]


def test_a_whole_event_is_undone_step_by_step_and_done_again(event):
    states, entries = [contents(event)], []
    for step in STEPS:
        step(event)
        entries.append(last(event))
        states.append(contents(event))
    undos = []
    for entry, state in zip(entries[::-1], states[-2::-1], strict=True):
        undos.append(undo(entry, by=CONSOLE))
        assert contents(event) == state
    for entry, state in zip(undos[::-1], states[1:], strict=True):
        undo(entry, by=CONSOLE)
        assert contents(event) == state


def test_an_old_correction_is_undone_although_play_went_on(event):
    table = f.table(event)
    [first] = f.play(table, win(8, EAST))
    save_hand(table, 1, win(18, EAST), by=CONSOLE, seen=first.version)
    correction = last(event)
    f.play(table, DRAW)
    f.play(f.table(event, number=2), DRAW)
    done = undo(correction, by=CONSOLE)
    hand = table.hands.first()
    assert (hand.content["value"], hand.version != first.version) == (8, True)
    assert done.sentence == f"Undid: {correction.sentence}"
    with pytest.raises(Refused, match="already been undone"):
        undo(correction, by=CONSOLE)


def test_a_hand_cannot_go_from_under_later_hands(event):
    f.play(f.table(event), DRAW)
    entry = last(event)
    f.play(f.table(event), DRAW)
    assert blockers(entry) == ["hand"]


def test_a_swap_is_not_undone_once_any_table_of_its_session_has_started(db):
    event = f.make_tournament(players=12)
    f.seat(event, 1, [[5, 2, 3, 4], [1, 6, 7, 8], [9, 10, 11, 12]])
    swap = last(event)
    f.play(f.table(event, number=3), DRAW)
    assert blockers(swap) == ["hand"]


def test_a_player_who_has_a_seat_cannot_be_unlisted(event):
    assert blockers(event.entries.get(action="add-players")) == ["seat-session"]


def test_a_penalty_at_a_confirmed_table_stays(event):
    f.penalise(event, 1, "false-hu-invalid")
    entry = last(event)
    f.finish(f.table(event))
    confirm_table(f.table(event), by=CONSOLE)
    assert blockers(entry) == ["confirm-table"]


def test_a_dead_hand_does_not_come_back_under_a_win(event):
    cancel_penalty(f.penalise(event, 1, "wrong-tile-count", hand=1), by=CONSOLE)
    entry = last(event)
    f.play(f.table(event), win(8, EAST))
    assert blockers(entry) == ["hand"]


def test_a_number_that_has_been_taken_since_is_named(event):
    f.edit(f.player(event, 9), number=20)
    entry = last(event)
    add_players(event, [{"name": "New", "number": 9}], by=CONSOLE)
    before = contents(event)
    assert blockers(entry) == ["add-players"]
    assert contents(event) == before


def test_a_referee_undoes_only_their_own_changes(event):
    ann, bo = (f.make_staff(event, name=name).actor for name in ("Ann", "Bo"))
    f.play(f.table(event), DRAW, by=ann)
    with pytest.raises(Refused, match="role"):
        undo(last(event), by=bo)
    undo(last(event), by=ann)
    assert not f.table(event).hands.exists()


def test_the_history_page_filters_and_undoes(event, client):
    client.force_login(f.make_staff(event, Role.HEAD_REFEREE).user)
    f.play(f.table(event), win(8, EAST))
    f.play(f.table(event, number=2), win(9, EAST), by=f.make_staff(event, name="Ann").actor)

    def shown(**filters):
        page = client.get("/t/open/manage/history/", filters).context["page"]
        return [entry.sentence[-23:] for entry in page if entry.action == "hand"]

    assert shown(player=6) == shown(table=2) == shown(by="Ann") == ["r 5 wins 9, self-drawn."]
    assert (len(shown(session=1)), shown(session=2)) == (2, [])
    client.post(f"/t/open/manage/history/{last(event).revision}/undo/", {"next": "//elsewhere"})
    assert not f.table(event, number=2).hands.exists()
    assert "Undone" in client.get("/t/open/manage/history/").text
