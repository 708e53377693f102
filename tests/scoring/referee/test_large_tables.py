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
