"""Groups, semi-finals and the length of a format. The lower number wins unless a test says so."""

from itertools import combinations
from random import Random

import pytest
from django.core.management import call_command

from organising.history.undoing import undo
from organising.next_step import next_step
from organising.seating import formats, misfits, regrouping, services, ways
from organising.seating.state import State
from publishing.pages.stages import group_stage
from publishing.printouts.orders import Edition, PrintRequest
from scoring.read_model import record_of
from tests import factories as f
from tests.organising.seating import steps
from tournament.errors import Refused
from tournament.rights import CONSOLE
from tournament.services.players import add_players

pytestmark = pytest.mark.django_db
GROUPS = steps.HOME + "groups/"


@pytest.fixture
def grouped(seat):
    def grouped(players, sessions, game="sixty-six", **settings):
        made = f.make_tournament(players=players, sessions=sessions, seated=0, game=game)
        return seat(made, **{"method": "groups", "seeded": True, **settings})

    return grouped


def methods(tournament):
    return [session.method for session in record_of(tournament).sessions]


def members(tournament):
    state = State.of(tournament)
    return [sorted(state.record.players[p].number for p in group) for group in state.groups]


def going_on(tournament):
    lines = (line for group in group_stage(record_of(tournament)).groups for line in group.lines)
    return sorted(line.row.player.number for line in lines if line.goes_on)


def ranks(tournament):
    return [(row.rank, row.player.number) for row in record_of(tournament).standings]


def play(tournament, *numbers):
    for number in numbers:
        steps.play(tournament, number)


def titles(tournament, session):
    [sheets] = Edition(tournament, PrintRequest("sheets", session)).parts
    return [sheet.stage for sheet in sheets.sheets]


def test_uneven_groups_go_on_to_a_knockout(grouped, seat, client):
    tournament = grouped(10, 5, groups=3, advance=1, runners_up=1)
    assert methods(tournament) == ["groups"] * 3 + ["knockout"] * 2
    assert members(tournament) == [[1, 6, 7, 10], [2, 5, 8], [3, 4, 9]]
    assert titles(tournament, 1) == ["Group A", "Group A", "Group B", "Group C"]
    play(tournament, 1, 2, 3)
    # 4, 5 and 6 all have two wins, but only 6 has played for both.
    assert going_on(tournament) == [1, 2, 3, 6]
    assert ranks(tournament)[3:6] == [(4, 6), (5, 4), (5, 5)]
    assert client.get("/t/open/groups/").text.count("Would go on") == 4
    assert "Group C" in client.get("/t/open/screen/").text
    seat(tournament)
    assert [1, 6] not in steps.tables(tournament, 4).values()
    assert titles(tournament, 4) == ["Semi-final"] * 2
    play(tournament, 4)
    play(seat(tournament), 5)
    assert titles(tournament, 5) == ["Final", "Third place"]
    assert [number for _rank, number in ranks(tournament)] == [1, 2, 3, 6, 4, 5, 7, 8, 9, 10]
    assert next_step(record_of(tournament)).code == "final"


def test_the_match_for_third_place_can_be_switched_off_late(seat, client):
    tournament = f.make_tournament(players=4, sessions=2, seated=0, game="sixty-six")
    play(seat(tournament, method="knockout"), 1)
    call_command("schedule", "open", "--no-third-place")
    assert steps.tables(tournament, 2) == {1: [1, 2]}
    play(tournament, 2)
    assert ranks(tournament) == [(1, 1), (2, 2), (3, 4), (4, 3)]  # 4 lost to the stronger opponent
    assert "Third place" not in client.get("/t/open/bracket/").text


def test_mcr_groups_lead_to_semi_finals_and_a_final(grouped, seat):
    tournament = grouped(20, 4, "mcr", groups=2, advance=4)
    assert methods(tournament) == ["groups", "groups", "semi-finals", "final"]
    one, other = members(tournament)
    assert (len(one), len(other)) == (12, 8)
    for table in (*steps.tables(tournament, 1).values(), *steps.tables(tournament, 2).values()):
        assert {*table} <= {*one} or {*table} <= {*other}
    play(tournament, 1, 2)
    through = going_on(tournament)
    semis = steps.tables(seat(tournament, carry="reset"), 3)
    assert sorted(semis[1] + semis[2]) == through and len({*semis[1]} & {*one}) == 2
    assert titles(tournament, 3) == ["Semi-final", "Semi-final", "", "", ""]
    play(tournament, 3)
    assert steps.tables(seat(tournament), 4)[1] == sorted(semis[1][:2] + semis[2][:2])
    assert titles(tournament, 4)[:2] == ["Final", ""]
    play(tournament, 4)
    rows = record_of(tournament).standings
    assert [(row.finalist, row.semi_finalist) for row in rows[:9]] == [
        *[(True, False)] * 4, *[(False, True)] * 4, (False, False),
    ]  # fmt: skip


def test_a_repair_of_semi_finals_moves_nobody_else(seat, organiser):
    tournament = f.make_tournament(players=16, sessions=3)
    steps.play(tournament, 1, Random(1))
    before = steps.tables(seat(tournament, session=2, method="semi-finals"), 2)
    assert methods(tournament)[2] == "final"
    ninth = steps.ranking(tournament, 2)[8]
    steps.withdraw(tournament, before[1][0])
    steps.repair(organiser(tournament), way="fewest")
    after = steps.tables(tournament, 2)
    assert (after[1], after[2]) == (sorted([*before[1][1:], ninth]), before[2])


def test_a_leaver_makes_room_in_their_own_group(grouped, seat, organiser):
    tournament = grouped(8, 5)
    play(tournament, 1)
    steps.withdraw(tournament, 1)
    steps.repair(organiser(tournament))
    play(tournament, 2, 3)
    assert members(tournament)[0] == [1, 4, 5, 8]
    assert going_on(tournament) == [2, 3, 4, 5]
    assert sorted(steps.tables(seat(tournament), 4).values()) == [[2, 5], [3, 4]]


def test_a_group_stage_that_shrinks_hands_its_sessions_on_and_undo_takes_them_back(
    grouped, organiser
):
    tournament = grouped(9, 7)
    before = methods(tournament)
    assert before == ["groups"] * 5 + ["knockout"] * 2
    steps.withdraw(tournament, 9)
    client = organiser(tournament)
    assert "do not need these sessions" in client.get(steps.REPAIR).text
    steps.repair(client)
    assert methods(tournament) == ["groups"] * 3 + ["knockout"] * 4
    assert [len(steps.tables(tournament, n)) for n in range(1, 6)] == [4, 4, 4, 0, 0]
    undo(tournament.entries.first(), by=CONSOLE)
    assert methods(tournament) == before and len(members(tournament)[0]) == 5


def test_a_latecomer_joins_a_group_and_gets_their_matches(grouped, seat, organiser):
    tournament = grouped(7, 5)
    play(tournament, 1)
    add_players(tournament, [{"name": "Late Comer"}], by=CONSOLE)
    client = organiser(tournament)
    steps.repair(client)
    assert [len(group) for group in members(tournament)] == [4, 4]
    client.post(steps.HOME + "add-sessions/")
    assert methods(tournament) == ["groups"] * 4 + ["knockout"] * 2
    seat(tournament)
    met = sorted(tuple(pair) for n in range(1, 5) for pair in steps.tables(tournament, n).values())
    assert met == sorted(pair for group in members(tournament) for pair in combinations(group, 2))


def test_a_correction_that_changes_who_qualified_is_pointed_out(grouped, seat, organiser):
    tournament = grouped(4, 2, advance=1)
    play(tournament, 1)
    assert steps.tables(seat(tournament), 2) == {1: [1, 2]}
    f.penalise(tournament, 1, "forfeit")
    client = organiser(tournament)
    assert "The standings have changed" in client.get("/t/open/manage/").text
    play(tournament, 2)
    assert going_on(tournament) == [1, 2]
    assert f"{f.player(tournament, 4)} would have gone on" in client.get(GROUPS).text


def test_the_public_sees_no_draft_and_no_hidden_result(grouped, client):
    tournament = grouped(4, 2, advance=1, publish=False)
    assert "No groups have been drawn" in client.get("/t/open/groups/").text
    services.publish(tournament, [1], by=CONSOLE)
    f.edit(tournament, hidden_from=1)
    play(tournament, 1)
    assert going_on(tournament) == [1, 2]
    assert "Would go on" not in client.get("/t/open/groups/").text
    tables = client.get("/api/v1/tournaments/open/standings/groups/").json()["results"]
    assert {(r["played"], r["goes_on"]) for t in tables for r in t["standings"]} == {(0, False)}


def test_players_are_moved_between_groups_but_not_swapped_across(grouped, organiser):
    tournament = grouped(8, 5, publish=False)
    with pytest.raises(Refused, match="different groups"):
        steps.swap(tournament, 1, 1, 2)
    client = organiser(tournament)
    client.post(GROUPS, {"move": 1, "player": "1", "group": "B", "exchange": "2"})
    assert members(tournament) == [[2, 4, 5, 8], [1, 3, 6, 7]]
    met = sorted(tuple(pair) for n in (1, 2, 3) for pair in steps.tables(tournament, n).values())
    assert met == sorted(pair for group in members(tournament) for pair in combinations(group, 2))
    assert not misfits.misfit(State.of(tournament))
    services.publish(tournament, [1], by=CONSOLE)
    play(tournament, 1)
    with pytest.raises(Refused, match="has begun"):
        regrouping.move(f.player(tournament, 1), "A", by=CONSOLE)
    with pytest.raises(Refused, match="has started"):
        regrouping.remove_draw(tournament, by=CONSOLE)


def test_drawing_more_groups_in_place_of_the_old_makes_room_for_the_knockout(grouped, seat):
    tournament = seat(grouped(16, 7), method="groups", groups=4, replace=True)
    assert methods(tournament) == ["groups"] * 3 + ["knockout"] * 4
    assert formats.shortfall(record_of(tournament)) is None


@pytest.mark.parametrize(("remainder", "byes"), [("", 0), ("byes", 6), ("substitutes", 0)])
def test_mcr_leavers_are_made_up_for_within_their_groups(grouped, remainder, byes):
    tournament = grouped(16, 3, "mcr", advance=2)
    play(tournament, 1)
    drawn = members(tournament)
    steps.withdraw(tournament, drawn[0][0], drawn[1][0])
    plan = ways.plan(State.of(tournament).choosing(remainder), ways.FEWEST)
    services.carry_out(tournament, plan, by=CONSOLE)
    state = State.of(tournament)
    assert members(tournament) == drawn and len(state.session(2).byes) == byes
    for seats in state.planned(state.session(2)).tables.values():
        assert sum(not {*seats}.isdisjoint(group) for group in state.groups) == 1
    assert not ways.plan(state, ways.FEWEST).sessions


def test_a_change_of_mind_lays_the_sessions_out_again(grouped, organiser):
    tournament = grouped(16, 9)
    assert methods(tournament) == ["groups"] * 7 + ["knockout"] * 2
    client = organiser(tournament)
    client.post(GROUPS, {"remove": 1})
    client.post(steps.HOME + "1/", {"later": 1, "method": "groups", "groups": 4, "advance": 2})
    call_command("schedule", "open", "--method", "groups")
    assert methods(tournament)[:6] == ["groups"] * 3 + ["knockout"] * 3
    assert len(members(tournament)) == 4


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"groups": 3, "advance": 2, "runners_up": 0}, "would be 6"),
        ({"groups": 2, "advance": 8}, "only 12 play"),
        ({"groups": 4, "advance": 1}, "at least 16 players"),
    ],
)
def test_groups_that_cannot_be_played_are_refused(grouped, settings, said):
    with pytest.raises(Refused, match=said):
        grouped(12, 3, "mcr", **settings)


def test_a_knockout_that_lacks_sessions_offers_them_and_is_not_closed(seat, organiser):
    tournament = f.make_tournament(players=8, sessions=1, seated=0, game="sixty-six")
    client = organiser(seat(tournament, method="knockout", finalists=8))
    assert "Add 2 sessions" in client.get(steps.HOME).text
    play(tournament, 1)
    assert next_step(record_of(tournament)).code == "add-sessions"
    assert "Close the tournament" not in client.get("/t/open/manage/").text
    assert "has not been played to its end" in client.get("/t/open/manage/final/").text
    for _twice in range(2):
        client.post(steps.HOME + "add-sessions/")
    assert methods(tournament) == ["knockout"] * 3
    assert formats.shortfall(record_of(tournament)) is None


def test_sessions_after_a_knockouts_final_are_not_waited_for(seat):
    tournament = f.make_tournament(players=4, sessions=2, seated=0, game="sixty-six")
    play(seat(tournament, method="knockout", finalists=2), 1)
    assert next_step(record_of(tournament)).code == "final"
