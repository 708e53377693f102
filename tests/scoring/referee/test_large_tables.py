"""The pad at a table where players sit out."""

from playwright.sync_api import expect

from scoring.services.lengths import set_session_length
from tests import factories as make
from tests.scoring.referee.phone import Phone, stored
from tournament.rights import CONSOLE


def test_five_play_a_wind_round_with_no_network(new_page):
    tournament = make.make_tournament(players=5, seated=0)
    make.seat(tournament, 1, [[1, 2, 3, 4, 5]])
    set_session_length(make.session(tournament), 1, by=CONSOLE)
    phone = Phone(new_page(phone=True, user=make.make_staff(tournament).user))
    phone.page.context.set_offline(True)
    phone.says("Player 5", ".mcr-bench ul")
    phone.says("Out in the next hand: Player 2")
    phone.win(10, 1, 2)
    phone.says("Player 5 takes the chair of Player 2", ".mcr-change")
    phone.says("Player 2−18", ".mcr-bench ul")

    phone.tap("Penalty", "Player 2", "False Hu: too few points")
    phone.says("Player 2 sits out hand 2")
    expect(phone.page.locator(".ref-bar .primary")).to_be_disabled()
    phone.tap("Back", "Back", "Back")
    phone.win(10, 5)
    phone.tap(*["Draw", "Save"] * 3)
    phone.says("Player 5+54Player 1+16Player 2−18Player 3−26Player 4−26", ".ref-result")
    phone.page.context.set_offline(False)
    phone.says("Table points", ".ref-result")
    assert stored(tournament)[:2] == [(10, 0, 1), (10, 4, None)]


def test_a_forgotten_hand_says_who_pays_and_what_is_in_its_way(new_page):
    tournament = make.make_tournament(players=5, seated=0)
    make.seat(tournament, 1, [[1, 2, 3, 4, 5]])
    make.play(make.table(tournament), make.win(10, 1, 0))
    phone = Phone(new_page(phone=True, user=make.make_staff(tournament).user))

    def put_in_before_the_first():
        phone.tap("Sheet", "1", "Put in a missed one before it")

    put_in_before_the_first()
    phone.says("Hand 1 would become hand 2, which Player 2 sits out.")
    expect(phone.page.get_by_role("button", name="Put it in")).to_have_count(0)
    expect(phone.page.get_by_role("link", name="Enter the totals")).to_be_visible()
    phone.tap("Back", "1", "Correct", "Draw", "Save")
    put_in_before_the_first()
    phone.win(9, 2)
    phone.tap("Sheet", "2", "Correct")
    phone.win(10, 4, 1)
    phone.tap("Sheet", "2", "Put in a missed one before it")
    phone.says("paid by whoever plays under those")
    phone.tap("Put it in", "Draw", "Save")
    phone.status("All saved")
    assert stored(tournament) == [(9, 1, None), (0, None, None), (10, 3, 0)]
