"""Places, and how entries and players follow each other."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from organising.history.undoing import undo
from organising.next_step import next_step
from organising.services import entrants
from registration.services import deciding, entries, upkeep
from registration.services.common import SIGN_UP
from scoring.read_model import record_of
from tests.factories import edit, finish, seat, table
from tests.registration.helpers import (
    MEAL,
    configure,
    enter,
    enter_each,
    key,
    line,
    lines,
    make_sign_up,
    opening,
    playing,
    waiting,
)
from tournament.errors import Refused
from tournament.rights import CONSOLE
from tournament.services.players import add_players

pytestmark = pytest.mark.django_db


def withdraw(cup, *names):
    entries.withdraw(cup, [key(cup, name) for name in names], by=SIGN_UP)


def undo_last(cup):
    undo(cup.entries.first(), by=CONSOLE)


def test_a_freed_place_goes_to_the_next_and_one_undo_takes_both_back():
    cup = make_sign_up(places=2)
    assert enter_each(cup, "Ann Bo Cy Di") == ["accepted", "accepted", "waiting", "waiting"]
    withdraw(cup, "Ann")
    assert (playing(cup), waiting(cup)) == (["Bo", "Cy"], ["Di"])
    assert [one.person.name for one in lines(cup, "untold")] == ["Ann", "Cy"]
    undo_last(cup)
    assert (playing(cup), waiting(cup), lines(cup, "untold")) == (["Ann", "Bo"], ["Cy", "Di"], [])


def test_whoever_comes_back_joins_the_end():
    cup = make_sign_up(places=1)
    enter_each(cup, "Ann Bo Cy")
    withdraw(cup, "Ann")
    entries.rejoin(cup, [key(cup, "Ann")], by=SIGN_UP)
    assert (playing(cup), waiting(cup)) == (["Bo"], ["Cy", "Ann"])


def test_a_lower_cap_takes_no_place_and_a_higher_one_gives_them():
    cup = make_sign_up(places=3)
    enter_each(cup, "Ann Bo Cy Di Ed")
    configure(cup, places=2)
    withdraw(cup, "Ann")
    assert (playing(cup), waiting(cup)) == (["Bo", "Cy"], ["Di", "Ed"])
    configure(cup, places=3)
    assert playing(cup) == ["Bo", "Cy", "Di"]


def test_a_team_gets_in_whole():
    cup = make_sign_up(places=5)
    enter(cup, "Ann", "Bo", "Cy", "Di", team="East")
    assert enter(cup, "Ed", "Flo", "Gus", team="West").status == "waiting"
    assert enter(cup, "Hal").status == "accepted"
    withdraw(cup, "Ann", "Bo", "Cy", "Di")
    assert playing(cup) == ["Hal", "Ed", "Flo", "Gus"]
    assert cup.player_set.get(name="Gus").team.name == cup.team_set.get().name == "West"


@pytest.mark.parametrize(("game", "size"), [("mcr", 4), ("sixty-six", 2)])
def test_whole_tables_are_the_games_own(game, size):
    cup = make_sign_up(game=game, whole_tables=True)
    statuses = enter_each(cup, "Ann Bo Cy Di Ed")
    assert (statuses.index("accepted") + 1, len(playing(cup)), waiting(cup)) == (size, 4, ["Ed"])


def test_the_clock_takes_no_lock_during_check_in(later, monkeypatch):
    until = timezone.now() + timedelta(days=1)
    cup = make_sign_up(places=2, held={"DE": 1}, held_until=until)
    enter_each(cup, "Ann Bo")
    edit(cup.player_set.get(), checked_in=True)
    later(days=2)
    opened = []
    monkeypatch.setattr(upkeep, "changing", lambda *given: opened.append(given))
    upkeep.run_once()
    assert (opened, waiting(cup), len(opening(cup).admitted())) == ([], ["Bo"], 1)


def test_held_places_are_released_by_the_clock(later):
    until = timezone.now() + timedelta(days=1)
    cup = make_sign_up(places=4, held={"DE": 2, "guests": 1}, held_until=until)
    assert enter_each(cup, "Ann Bo Cy Di") == ["accepted", "waiting", "waiting", "waiting"]
    assert enter(cup, "Uwe", country="DE").status == "accepted"
    entries.accept(cup, key(cup, "Di"), by=CONSOLE)
    upkeep.run_once()
    assert (opening(cup).still_held, waiting(cup)) == ({"DE": 1}, ["Bo", "Cy"])
    later(days=2)
    upkeep.run_once()
    assert playing(cup) == ["Ann", "Uwe", "Di", "Bo"]
    with pytest.raises(Refused, match="would be given again"):
        undo_last(cup)


def test_approval_keeps_the_order_of_arrival():
    cup = make_sign_up(places=1, approval=True)
    assert enter_each(cup, "Ann Bo Cy Di") == ["waiting"] * 4
    assert waiting(cup) == []
    for name in ("Di", "Cy", "Bo"):
        entries.approve(cup, key(cup, name), by=CONSOLE)
    deciding.DECISIONS["decline"](cup, key(cup, "Ann"), by=CONSOLE)
    assert (playing(cup), waiting(cup)) == (["Di"], ["Bo", "Cy"])
    with pytest.raises(Refused, match="declined"):
        entries.rejoin(cup, [key(cup, "Ann")], by=SIGN_UP)


def test_entries_and_players_follow_each_other():
    cup = make_sign_up(places=2)
    enter_each(cup, "Ann Bo Cy", team="East")
    entrants.edit_player(cup.player_set.get(name="Ann"), {"name": "Anne"}, by=CONSOLE)
    entries.edit(cup, key(cup, "Anne"), {"club": "Bamboo"}, by=SIGN_UP)
    entrants.rename_team(cup.team_set.get(), "Orient", by=CONSOLE)
    assert (cup.player_set.get(name="Anne").club, line(cup, "Anne").entry.team) == (
        "Bamboo",
        "Orient",
    )
    entrants.remove_player(cup.player_set.get(name="Bo"), by=CONSOLE)
    assert (line(cup, "Bo").standing, playing(cup)) == ("withdrawn", ["Anne", "Cy"])


def test_someone_who_waits_and_is_typed_in_is_that_player():
    cup = make_sign_up(places=0)
    enter(cup, "Zoë Wong", email="zoe@example.org")
    [player] = add_players(cup, [{"name": "WONG, Zoe"}], by=CONSOLE)
    configure(cup, places=8)
    assert (playing(cup), waiting(cup), lines(cup)[0].entry.player) == (["WONG, Zoe"], [], player)


def test_nobody_takes_over_a_player_by_typing_their_name():
    cup = make_sign_up(players=[{"name": "Mei Lin"}], questions=[MEAL])
    assert enter(cup, "mei lin", answers={"meal": "Vegan"}).status == "accepted"
    withdraw(cup, "mei lin")
    assert (playing(cup), line(cup, "mei lin").standing) == (["Mei Lin"], "undecided")
    deciding.merge(cup, key(cup, "mei lin"), by=CONSOLE)
    assert [(one.standing, one.answers) for one in lines(cup)] == [("accepted", {"meal": "Vegan"})]
    assert playing(cup) == ["Mei Lin"]


def test_a_namesake_is_told_apart_by_country_or_by_the_organiser():
    cup = make_sign_up()
    for country in ("CN", "FR", ""):
        enter(cup, "Wei Wang", country=country)
    assert len(playing(cup)) == 2
    deciding.add(cup, key(cup, "Wei Wang"), by=CONSOLE)
    assert (len(playing(cup)), lines(cup, "undecided")) == (3, [])


def test_namesakes_can_change_their_club_but_nobody_can_take_a_listed_name():
    cup = make_sign_up()
    enter_each(cup, "Wei Wei Bo")
    deciding.add(cup, key(cup, "Wei"), by=CONSOLE)
    entries.edit(cup, key(cup, "Wei"), {"club": "Bamboo"}, by=SIGN_UP)
    with pytest.raises(Refused, match="on the list already"):
        entries.edit(cup, key(cup, "Bo"), {"name": "wei"}, by=SIGN_UP)


def test_the_organiser_sees_separate_forms_with_one_address():
    cup = make_sign_up()
    enter(cup, "Ann", "Bo")
    enter(cup, "Jon Smith")
    enter(cup, "Jonathan Smith", email="Jon@example.org")
    assert [one.person.name[:4] for one in lines(cup, "same-address")] == ["Jon ", "Jona"]
    withdraw(cup, "Jonathan Smith")
    assert lines(cup, "same-address") == []


def test_a_new_form_does_not_get_round_a_refusal():
    cup = make_sign_up()
    enter(cup, "Ann")
    deciding.DECISIONS["decline"](cup, key(cup, "Ann"), by=CONSOLE)
    assert (enter(cup, "Ann").status, playing(cup)) == ("waiting", [])
    assert len(lines(cup, "undecided")) == 1


def test_a_held_place_is_not_taken_to_another_country():
    cup = make_sign_up(places=1, held={"DE": 1})
    enter(cup, "Ann", country="DE")
    with pytest.raises(Refused, match="held for this country"):
        entries.edit(cup, key(cup, "Ann"), {"country": "FR"}, by=SIGN_UP)


def test_an_undone_entry_is_put_to_the_organiser():
    cup = make_sign_up(places=1)
    enter(cup, "Ann")
    undo_last(cup)
    assert (playing(cup), line(cup, "Ann").standing) == ([], "undecided")
    undo_last(cup)
    assert (playing(cup), line(cup, "Ann").standing) == (["Ann"], "accepted")


def test_after_the_seating_a_withdrawal_leads_to_a_repair():
    cup = make_sign_up(places=4)
    enter_each(cup, "Ann Bo Cy Di Ed")
    seat(cup, 1, [[1, 2, 3, 4]])
    with pytest.raises(Refused, match="seating is out"):
        entries.edit(cup, key(cup, "Bo"), {"name": "Bob"}, by=SIGN_UP)
    withdraw(cup, "Ann")
    assert (cup.player_set.get(name="Ann").status, playing(cup)[-1]) == ("withdrawn", "Ed")
    assert next_step(record_of(cup)).code == "repair"


def test_whoever_withdraws_between_the_seating_and_play_is_no_participant():
    cup = make_sign_up()
    enter_each(cup, "Ann Bo Cy Di")
    seat(cup, 1, [[1, 2, 3, 4]])
    withdraw(cup, "Ann")
    assert [row.player.name for row in record_of(cup).standings] == ["Bo", "Cy", "Di"]
    entries.rejoin(cup, [key(cup, "Ann")], by=SIGN_UP)
    finish(table(cup))
    entries.withdraw(cup, [key(cup, "Bo")], by=CONSOLE)
    assert len(record_of(cup).standings) == 4


def test_team_mates_who_type_the_name_with_other_capitals_are_one_team():
    cup = make_sign_up()
    enter(cup, "Ann", team="blue Winds")
    entries.edit(cup, key(cup, "Ann"), {"team": "Blue Winds"}, by=SIGN_UP)
    enter(cup, "Bo", team="blue winds")
    enter(cup, "Cy")
    entries.edit(cup, key(cup, "Cy"), {"team": "BLUE WINDS"}, by=SIGN_UP)
    assert [(team.name, team.players.count()) for team in cup.team_set.all()] == [("Blue Winds", 3)]
    assert line(cup, "Bo").person.team == "Blue Winds"


def test_teams_that_the_organiser_tells_apart_by_capitals_stay_apart():
    cup = make_sign_up()
    add_players(cup, [{"name": "Ann", "team": "ACE"}, {"name": "Bo", "team": "Ace"}], by=CONSOLE)
    enter(cup, "Cy", team="ACE")
    enter(cup, "Di", team="Ace")
    assert [line(cup, name).person.team for name in ("Cy", "Di")] == ["ACE", "Ace"]


def test_at_the_door_places_are_given_by_hand():
    cup = make_sign_up(places=2)
    enter_each(cup, "Ann Bo Cy")
    entrants.arrive(cup.player_set.get(name="Ann"), by=CONSOLE)
    entrants.withdraw_absent(cup, [2], by=CONSOLE)
    assert (line(cup, "Bo").standing, waiting(cup)) == ("withdrawn", ["Cy"])


def test_sign_up_ends_with_the_first_result_or_the_last_day():
    cup = make_sign_up(players=4)
    edit(cup, first_day=date.today() - timedelta(days=2))
    assert not opening(cup).open
    edit(cup, first_day=None)
    assert opening(cup).open
    seat(cup, 1, [[1, 2, 3, 4]])
    finish(table(cup))
    with pytest.raises(Refused, match="closed"):
        enter(cup, "Ann")
