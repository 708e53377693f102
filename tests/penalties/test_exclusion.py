"""Rulings that depend on a player's other sessions."""

from fractions import Fraction

import pytest
from django.urls import reverse

from organising.services import setup
from penalties.services.rulings import cancel_penalty
from scoring.read_model import record_of
from tests import factories as make
from tournament.errors import Forbidden
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db


def test_the_second_session_missed_takes_a_head_referee_and_falls_with_the_first():
    event = make.make_tournament(players=4, seated=2, rulebook="mil")
    referee = make.make_staff(event).actor
    first = make.penalise(event, 1, "late-arrival", minutes=20, by=referee)
    with pytest.raises(Forbidden):
        make.penalise(event, 1, "late-arrival", session=2, minutes=20, by=referee)
    make.penalise(event, 1, "late-arrival", session=2, minutes=20)
    assert record_of(event).disqualified == {first.player_id}
    with pytest.raises(Forbidden):
        cancel_penalty(first, by=referee)
    assert record_of(event).disqualified
    cancel_penalty(first, by=CONSOLE)
    assert not record_of(event).disqualified


def test_one_who_came_alone_earns_three_though_the_sheet_is_signed():
    event = make.make_tournament(players=4, rulebook="mil")
    for absent in (1, 2, 3):
        make.penalise(event, absent, "late-arrival", minutes=20)
    make.finish(make.table(event), 0, 0, 0, 0)
    assert make.standings(event)[:2] == [(1, 4, 3, 0), (2, 1, 0, -80)]


def test_conduct_counts_in_the_standings_and_outlives_a_change_of_rulebook(client):
    event = make.make_tournament(players=4, seated=2, rulebook="mil")
    for session in (1, 2):
        make.finish(make.table(event, session))
        make.penalise(event, 1, "conduct", session=session)
    assert make.standings(event)[0] == (1, 1, Fraction(13, 2), 60)
    assert "ladder of table points" in client.get(reverse("rulebook", args=["open"])).text
    setup.take_rulebook(event, "ema", by=CONSOLE)
    assert make.standings(event)[0] == (1, 1, 8, 60)
    assert "Conduct" in client.get(reverse("table", args=["open", 1, 1])).text


def test_the_judge_tells_a_waiting_hand_from_one_that_is_not(client):
    event = make.make_tournament(players=4, rulebook="mil")
    client.force_login(make.make_staff(event).user)

    def offence(tiles):
        asked = {"tiles": tiles, "player": 0, "source": 1}
        page = client.get(reverse("table-judge", args=["open", 1, 1]), asked)
        return page.context["offer"].foul.offence

    assert offence("123456789m123p5s 9s") == "false-hu-waiting"
    assert offence("123456789m159p5s 9s") == "false-hu-invalid"
