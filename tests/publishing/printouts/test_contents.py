"""What documents say in the less usual cases, on plain data."""

import pytest

from organising.services.seats import hand_over
from publishing.printouts import due
from publishing.printouts.layouts.badges import Badge, Badges
from publishing.printouts.layouts.cards import Card, Cards
from publishing.printouts.layouts.page_frame import PageFrame
from publishing.printouts.orders import Edition, PrintRequest, source_of
from publishing.printouts.rendering.geometry import MARGIN, PAPERS
from scoring.services.finals import make_final
from tests import factories as make
from tests.publishing.printouts.reading import LONG
from tournament.rights import CONSOLE
from windround.plugins.mcr.printouts import form


def parts(tournament, document, session=None):
    return Edition(tournament, PrintRequest(document, session)).parts


def due_now(tournament):
    return [(item.document.slug, item.number) for item in due.now(source_of(tournament))]


def test_the_dealer_is_marked_in_the_column_of_their_starting_wind():
    plan = form.Plan(PAPERS["a4"], code=False, remarks=False)
    blank = form.draw(plan, PageFrame(PAPERS["a4"], "", ""), "", 30)
    marks = [line for line in blank.lines if line.text == "deals"]
    columns = [sum(seat.x < mark.x for seat in plan.names.seats) - 1 for mark in marks]
    assert "".join("ESWN"[column] for column in columns) == "ESWNSENWWNSENWES"
    assert min(row.whole.height for row in plan.hands) > 9


@pytest.mark.parametrize("paper", PAPERS.values())
@pytest.mark.parametrize("sessions", [1, 8, 9, 22, 23, 45, 200])
def test_a_card_holds_every_session_within_the_margins(paper, sessions):
    card = Card(2000, LONG, "Denmark", "", (("500", "South"),) * sessions)
    cards = Cards(tuple((n + 1, "Sat 09:30") for n in range(sessions)), "Wind", (card,))
    (page,) = cards.pages(PageFrame(paper, "Open", "As of today"))
    tables = [line for line in page.ink().lines if line.text == "500"]
    assert len({(line.x, line.y) for line in tables}) == sessions
    assert max(line.y for line in tables) < paper.height - MARGIN
    assert min(line.size for line in tables) >= 6


def test_a_card_shows_a_bye_a_session_sat_out_and_room_for_one_to_come(db):
    tournament = make.make_tournament(players=5, sessions=4, seated=1)
    make.seat(tournament, 2, [[1, 2, 3, 4]], byes=[5])
    make.seat(tournament, 3, [[5, 2, 3, 4]], publish=False)
    (cards,) = parts(tournament, "cards")
    assert cards.cards[4].places == (("–", ""), ("Bye", ""), ("", ""), ("", ""))


def test_a_seat_that_changed_hands_names_both_and_credits_each_win_to_its_winner(db):
    people = [*({"name": n} for n in "ABCD"), {"name": "Sub", "status": "substitute"}]
    tournament = make.make_tournament(players=people)
    table = make.table(tournament)
    make.play(table, make.win(8, 0, 1))
    hand_over(table, 0, make.player(tournament, 5), from_hand=2, by=CONSOLE)
    make.play(table, make.win(10, 0))
    (sheet,) = parts(tournament, "results")[0].sheets
    assert (sheet.sitters[0].number, sheet.sitters[0].name) == ("1 / 5", "A / Sub")
    assert [hand.winner for hand in sheet.result.hands] == ["1", "5"]
    assert sheet.result.table_points == ("", "", "", "")
    assert sheet.result.remarks == (
        "This table has not finished.",
        "A played from hand 1, for 32 points. Sub played from hand 2, for 54 points.",
    )


def test_what_is_due_follows_the_day_and_the_last_standings_are_final(tournament):
    assert due_now(tournament)[:3] == [("seating", 1), ("sheets", 1), ("table-signs", 0)]
    for session in (1, 2):
        for number in (1, 2):
            make.finish(make.table(tournament, session, number))
        if session == 1:
            make.seat(tournament, 2, [[1, 2, 3, 4], [5, 6, 7, 8]])
            expected = [("seating", 2), ("sheets", 2), ("standings", 0), ("results", 1)]
            assert due_now(tournament) == expected
    assert parts(tournament, "standings")[0].mark == "Provisional"
    make_final(tournament, by=CONSOLE)
    assert due_now(tournament) == [("standings", 0), ("penalties", 0)]
    assert parts(tournament, "standings")[0].mark == "Final"
    earlier = parts(tournament, "standings", 1)[0]
    assert (earlier.mark, earlier.rows[0][-2:]) == ("Provisional", ("4", "30"))


def test_the_morning_stops_at_the_end_of_the_day_in_the_hall(db):
    tournament = make.make_tournament(sessions=3, seated=3, time_zone="Asia/Tokyo")
    for number, time in enumerate(["06T23:30", "07T05:00", "07T23:30"], 1):
        make.edit(make.session(tournament, number), planned_at=f"2026-03-{time}Z")
    items = due.morning(source_of(tournament))
    assert [item.number for item in items if item.document.slug == "sheets"] == [1, 2]


def test_shared_documents_take_their_seats_and_words_from_the_game(db):
    tournament = make.make_tournament(players=4, game="sixty-six")
    by_table = parts(tournament, "seating")[1]
    assert [column.heading for column in by_table.columns] == [
        "Table",
        "Deals first",
        "Leads first",
    ]
    assert by_table.rows[1] == ("2", "Player 3 (3)", "Player 4 (4)")
    figures = [column.heading for column in parts(tournament, "standings")[0].columns[-3:]]
    assert figures == ["Matches won", "Difference", "Opponents"]


def written(part):
    return part.pages(PageFrame(PAPERS["a4"], "Open", ""))[0].ink().lines


def test_a_badge_shrinks_a_long_surname_and_keeps_it_whole():
    surname = "Wolfeschlegelsteinhausenberge"
    lines = written(Badges((Badge(1, f"Maria-Magdalena {surname}", ""),)))
    assert surname in [line.text for line in lines]


def test_the_seats_on_a_card_have_one_line_each_and_one_size():
    seats = ("Gibt zuerst", "Spielt zuerst aus")
    card = Card(1, "Ann", "", "", tuple(("1", seat) for seat in seats))
    lines = written(Cards(((1, ""), (2, "")), "Platz", (card,)))
    one, other = (line.size for line in lines if line.text in seats)
    assert one == pytest.approx(other, abs=0.01)
