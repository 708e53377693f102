"""A form that was opened before numbers changed still means the person whom it named."""

import html
import re

import pytest
from django.urls import reverse

from organising.models import Wish
from scoring.read_model import record_of
from scoring.services.referrals import refer
from tests import factories as make
from tournament.errors import Refused
from tournament.rights import CONSOLE

TABLE = "/t/open/referee/sessions/1/tables/1"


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


def option(organiser, path, field, name):
    return found(organiser, path, rf'name="{field}".*?value="(\w+)"[^>]*>[^<]*{name}\b')


def seated(event, table=1):
    return [seat.player.name for seat in make.table(event, 1, table).seats.all()]


def test_a_hand_over_and_taking_it_back(event, organiser):
    path = "sessions/1/tables/1/1/"
    sent = option(organiser, path, "player", "Player 9")
    exchange_numbers(event, 9, 10)
    organiser.sends(path, "hand-over", player=sent, from_hand=1)
    assert seated(event)[0] == "Player 9"
    sent = found(organiser, path, r'type="hidden" name="player" value="(\w+)"')
    exchange_numbers(event, 1, 9)
    organiser.sends(path, "hand-over", player=sent, from_hand=1)
    assert seated(event)[0] == "Player 1"


def test_a_referee_who_plays(event, organiser):
    referee = make.make_staff(event, player=make.player(event, 1))
    path = f"staff/{referee.local_id}/"
    organiser.sees(path)
    shown = organiser.form()
    exchange_numbers(event, 1, 2)
    organiser.sends(path, "save", **shown | {"name": "Renamed"})
    referee.refresh_from_db()
    assert (referee.name, referee.player.name) == ("Renamed", "Player 1")


def test_a_protest(event, organiser):
    sent = option(organiser, f"{TABLE}/protests/", "player", "Player 1")
    exchange_numbers(event, 1, 2)
    organiser.sends(f"{TABLE}/protests/", player=sent, grounds="The count")
    assert make.table(event).protests.get().player.name == "Player 1"


def test_wrong_seats(event, organiser):
    organiser.sees(f"{TABLE}/seats/")
    shown = organiser.form()
    order = {f"seat{seat}": shown[f"seat{3 - seat}"] for seat in range(4)}
    exchange_numbers(event, 1, 2)
    organiser.sends(f"{TABLE}/seats/", way="people", **order)
    assert seated(event) == ["Player 4", "Player 3", "Player 2", "Player 1"]


def test_wrong_tables_between_the_preview_and_its_confirmation(event, organiser):
    organiser.sees(f"{TABLE}/seats/?one=1&other=5")
    shown = dict(re.findall(r'type="hidden" name="(one|other)" value="(\w+)"', organiser.html))
    exchange_numbers(event, 1, 2)
    organiser.sends(f"{TABLE}/seats/", way="swap", **shown)
    assert seated(event) == ["Player 5", "Player 2", "Player 3", "Player 4"]


def test_a_penalty_at_the_desk(event, organiser):
    path = reverse("desk-penalty", args=["open", 1, 1])
    sent = option(organiser, path, "who", "Player 1")
    exchange_numbers(event, 1, 2)
    organiser.sends(path, who=sent, offence="other", points=5, note="Noise")
    assert penalised(event) == ["Player 1"]


def test_a_phone_s_penalty_that_waits_at_the_desk(event, organiser):
    foul = {"player": 1, "offence": "other", "points": 5, "note": "Noise"}
    ids = {"1": make.player(event, 1).local_id}
    entry = {"kind": "penalty", "session": 1, "table": 1, "foul": foul, "ids": ids}
    refer(event, entry, Refused("disputed", "Disputed."), by=CONSOLE)
    exchange_numbers(event, 1, 2)
    path = reverse("desk-penalty", args=["open", 1, 1])
    path += f"?entry={event.referral_set.get().local_id}"
    assert found(organiser, path, r'name="who".*?selected>([^<]+)') == "2 Player 1"


def test_the_history_of_a_player(event, organiser):
    make.penalise(event, 1, "other", session=None, points=5, note="Noise")
    sent = option(organiser, "history/", "player", "Player 1")
    exchange_numbers(event, 1, 2)
    for asked, listed in [(sent, True), (2, True), (1, False)]:
        page = organiser.client.get(f"/t/open/manage/history/?player={asked}").context["page"]
        assert any(entry.action == "penalty" for entry in page) is listed
