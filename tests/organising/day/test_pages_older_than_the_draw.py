"""A form that was opened before numbers changed still means the person whom it named."""

import html
import re

import pytest

from organising.models import Wish
from scoring.record import record_of
from tests import factories as make


@pytest.fixture
def event(db):
    return make.make_tournament(players=10)


def exchange_numbers(event, one, other):
    first, second = make.player(event, one), make.player(event, other)
    make.edit(first, number=99)
    make.edit(second, number=one)
    make.edit(first, number=other)


def found(organiser, path, pattern):
    organiser.sees(path)
    return html.unescape(re.search(pattern, organiser.html, re.S)[1])


def penalised(event):
    record = record_of(event)
    return [record.players[penalty.foul.player].name for penalty in record.penalties]


def test_a_bye(event, organiser):
    sent = found(organiser, "sessions/1/", r'Player 9 .*?name="give" value="(\w+)"')
    exchange_numbers(event, 9, 10)
    organiser.sends("sessions/1/bye/", give=sent)
    assert [bye.player.name for bye in event.bye_set.all()] == ["Player 9"]


def test_the_absentees(event, organiser):
    make.edit(make.player(event, 1), checked_in=True)
    organiser.sees("check-in/absent/")
    shown = organiser.form()
    exchange_numbers(event, 1, 2)
    organiser.sends("check-in/absent/", **shown)
    assert [player.name for player in record_of(event).active] == ["Player 1"]


@pytest.mark.parametrize(("button", "form"), [("deduct", "deduction"), ("disqualify", "out")])
def test_a_sanction(event, organiser, button, form):
    link = found(organiser, "players/1/", r'href="([^"]+\?player=\w+)"')
    sent = found(organiser, link, rf'name="{form}-who".*?value="(\w+)" selected')
    exchange_numbers(event, 1, 2)
    typed = {f"{form}-who": sent, f"{form}-note": "Noise", f"{form}-points": 5}
    organiser.sends("sanctions/", button, **typed)
    assert penalised(event) == ["Player 1"]


def test_a_penalty_between_its_preview_and_its_confirmation(event, organiser):
    path = "/t/open/referee/rulings/new/"
    organiser.sends(path, who=1, offence="other", points=5, note="Noise")
    shown = organiser.form()
    exchange_numbers(event, 1, 2)
    organiser.sends(path, **shown, give="yes")
    assert penalised(event) == ["Player 1"]


def test_a_link_in_the_list_of_players(event, organiser):
    link = found(organiser, "players/", r'<li data-search><a class="list-row" href="([^"]+)"')
    exchange_numbers(event, 1, 2)
    assert found(organiser, f"players/{link}", r"<h1>(.*?)\s*</h1>") == "Player 1"


def test_a_swap_of_seats(event, organiser):
    organiser.sees("seating/1/")
    picks = re.findall(r'data-pick="(p\w+)"', organiser.html)
    assert "Swap Player 1 and Player 5?" in organiser.sees(
        f"seating/1/swap/?one={picks[0]}&other={picks[4]}"
    )
    shown = organiser.form()
    exchange_numbers(event, 1, 2)
    assert "swapped Player 1 and Player 5" in organiser.sends("seating/1/swap/", **shown)


def test_a_wish(event, organiser):
    exchange_numbers(event, 1, 2)
    organiser.sends("seating/wishes/", "pin", **{"pin-player": "1 Player 1", "pin-table": 2})
    assert Wish.objects.get().player.name == "Player 1"
