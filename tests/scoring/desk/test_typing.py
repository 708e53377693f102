import pytest

from organising.history.undoing import undo
from organising.services.seats import hand_over
from scoring.services.tables import confirm_table
from tests.factories import DRAW, finish, make_tournament, penalise, play, player, table, win
from tournament.rights import CONSOLE

FULL = ["12 1 2", "0", "10 3", "8 4 1"] * 4


def test_totals_count_at_once_and_recorded_penalties_come_on_top(tournament, desk):
    penalise(tournament, 2, "false-hu-under-8", hand=3)
    assert "False Hu: too few points" in desk.open().text
    assert desk.save(totals=["+30", "１０", "−10", "30-"]).status_code == 302
    assert desk.table.outcome.totals == (40, -20, 0, -20)
    assert desk.states() == ["entered", "missing"]


def test_a_whole_sheet_is_one_change_that_can_be_sent_twice_and_undone(tournament, desk):
    before = tournament.entries.count()
    assert desk.save(FULL).status_code == 302
    assert desk.save().status_code == 302
    assert (len(desk.table.hands), tournament.entries.count()) == (16, before + 1)
    assert "/undo/" in desk.client.get(desk.board).text
    undo(tournament.entries.first(), by=CONSOLE)
    assert not desk.table.has_results


def test_totals_now_and_hands_later(desk):
    desk.save(totals=[8, -184, 152, 24])
    desk.open()
    desk.save(FULL)
    assert desk.table.outcome.sums == (8, -184, 152, 24)
    assert desk.states()[0] == "entered"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("12 1 6", "Number 6, Player 6, plays at table 2."),
        ("12 99", "Nobody has number 99."),
        ("7 1 2", "A win needs 8 points"),
        ("12 1 1", "also the discarder"),
        ("12", "Name the winner"),
        ("1,5 1", "not a whole number"),
        ("\0 1", "not a whole number"),
        ("", "This line is empty"),
    ],
)
def test_a_wrong_line_is_refused_on_its_row_and_all_that_was_typed_stays(desk, line, said):
    page = desk.save(["10 3", line, "8 4 1"])
    assert page.status_code == 400
    assert [said in row["error"].message for row in page.context["lines"] if row["error"]] == [True]
    assert page.context["lines"][1]["error"]
    assert (desk.form["value-3"], desk.table.hands) == ("8", ())


def test_a_dead_hand_cannot_win_and_no_earlier_line_is_kept(tournament, desk):
    penalise(tournament, 3, "wrong-tile-count", hand=3)
    assert desk.save(FULL).context["lines"][2]["error"].code == "dead-hand"
    assert desk.table.hands == ()


def test_188_asks_once(desk):
    assert "A value of 188 is rare" in desk.save(["188 1 2", *FULL[1:]]).text
    assert desk.table.hands == ()
    assert desk.save().status_code == 302
    desk.open()
    assert desk.save(["13 3"], first=3).status_code == 302


@pytest.mark.parametrize(("button", "state"), [({}, "entered"), ({"goes-on": ""}, "playing")])
def test_a_short_sheet_ends_at_the_gong_unless_play_goes_on(desk, button, state):
    assert "stops after line 13" in desk.save(FULL[:13]).text
    desk.save(**button)
    assert (len(desk.table.hands), desk.states()[0]) == (13, state)


def test_replacing_totals_or_removing_hands_asks_first(tournament, desk):
    play(table(tournament), DRAW, DRAW)
    finish(table(tournament))
    page = desk.save([""], first=2, totals=[0, 0, 0, 0])
    assert "will be removed" in page.text and "already has the totals" in page.text
    desk.save()
    assert (len(desk.table.hands), desk.table.play.signed.points) == (1, (0, 0, 0, 0))


def test_amending_marks_the_hand_keeps_flowers_and_ends_nothing(tournament, desk):
    play(table(tournament), win(12, 0, flowers=2, tiles="x"), win(12, 1, 0, flowers=1, tiles="x"))
    assert desk.save(["14 2 1"], first=2).status_code == 302
    assert desk.table.play.results == (win(12, 0, flowers=2, tiles="x"), win(14, 1, 0, flowers=1))
    assert "Line 2 was amended by The referee" in desk.open().text
    assert not desk.table.finished


def test_a_sheet_that_changed_meanwhile_shows_both_and_overwrites_nothing(tournament, desk):
    desk.open()
    play(table(tournament), win(20, 1), DRAW)
    page = desk.save(["12 1 2"])
    assert page.status_code == 409
    clashes = [(c.number, c.theirs, c.mine) for c in page.context["clashes"]]
    assert clashes == [(1, ("20", "2", ""), ("12", "1", "2")), (2, ("0", "", ""), None)]
    assert desk.table.play.results == (win(20, 1), DRAW)
    desk.save()
    assert desk.table.play.results == (win(12, 0, 1), DRAW)


def test_a_confirmed_sheet_refuses_and_keeps_what_was_typed(tournament, desk):
    finish(table(tournament))
    confirm_table(table(tournament), by=CONSOLE)
    assert "must reopen it" in desk.save(totals=[1, -1, 0, 0]).text
    assert desk.form["total-1"] == "-1"


def test_a_seat_that_changed_hands_and_an_empty_chair(db, desk_of):
    names = [{"name": f"P{n}"} for n in range(4)] + [{"name": "Sub", "status": "substitute"}]
    tournament = make_tournament(players=names)
    hand_over(table(tournament), 0, player(tournament, 5), from_hand=3, by=CONSOLE)
    hand_over(table(tournament), 3, None, by=CONSOLE)
    desk = desk_of(tournament)
    assert "how much of its total is for Sub" in desk.save(totals=[30, 10, -10, -30]).text
    desk.save(**{"share-0-3": "50"})
    assert [line.points for line in desk.table.outcome.lines] == [-20, 50, 10, -10]
    assert "Empty chair" in desk.open().text
    assert "was not in the seat for this line" in desk.save(["8 5", "0", "8 5"]).text


def test_a_match_sheet_of_sixty_six(db, desk_of):
    desk = desk_of(make_tournament(game="sixty-six", players=4))
    text = desk.open().text.lower()
    assert not [
        word
        for word in ("discard", "self-drawn", "east", " hand", "totals")
        if word in text.split("<main")[1].split("<script")[0]
    ]
    deals = ["1 1 3", "0", "2 1 2", "1 1 2", "3 2 2"]
    assert "digit from 0 to 4" in desk.save(["7 1 1"]).text
    assert "no deal can follow" in desk.save([*deals, "1 2 1"]).text
    assert "With 1 carried from draws, this pays 3" in desk.save([*deals, ""]).text
    assert desk.save().status_code == 302
    assert (desk.table.outcome.totals, desk.table.finished) == ((7, 3), True)
    desk.open()
    desk.save(["1 1 3"], first=2)
    desk.open()
    desk.save(["1 1 1"], first=3)
    assert "Deals 4 to 5 no longer count" in desk.open().text
