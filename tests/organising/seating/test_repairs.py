import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from organising.seating import planning, wishes
from organising.seating.state import State
from organising.services import entrants
from seating.budget import Budget
from tests import factories as f
from tests.organising.seating.steps import (
    HOME,
    REPAIR,
    play,
    ranking,
    repair,
    swap,
    tables,
    withdraw,
)
from tournament.rights import CONSOLE
from tournament.services.players import add_players

pytestmark = [pytest.mark.django_db, pytest.mark.no_database]
MISFIT = "The seating no longer fits the field."


def cards(players, sessions):
    return f.make_tournament(players=players, sessions=sessions, seated=0, game="sixty-six")


def met(tournament, sessions):
    return Counter(
        pair
        for number in range(1, sessions + 1)
        for table in tables(tournament, number).values()
        for pair in combinations(table, 2)
    )


@pytest.fixture
def final(seat):
    """Twelve players, ranked 1, 5, 9, 2, 6, 10, 3, …, and a final of the first four."""
    tournament = f.make_tournament(players=12, sessions=2)
    play(tournament, 1)
    return seat(tournament, method="final", remainder="byes")


def test_after_a_leaver_a_round_robin_seated_session_by_session_is_completed(seat):
    tournament = cards(8, 7)
    for number in range(1, 8):
        if number == 3:
            withdraw(tournament, 4)
        seat(tournament, session=number, method="round-robin")
    meetings = met(tournament, 7)
    assert {meetings[pair] for pair in combinations([1, 2, 3, 5, 6, 7, 8], 2)} == {1}


def test_a_newcomer_to_a_round_robin_causes_no_repeat_and_the_missing_sessions_are_named(seat):
    tournament = cards(8, 7)
    for number in range(1, 7):
        if number == 3:
            add_players(tournament, [{"name": "Late"}], by=CONSOLE)
        seat(tournament, session=number, method="round-robin")
    last = planning.plan(State.of(tournament), planning.Request(session=7), Budget.steps(1))
    assert last.warnings == [
        "The round robin needs at least 3 more sessions. Pairs who would not meet: 8."
    ]
    assert list(met(seat(tournament), 7).values()) == [1] * 28


def test_repairing_a_whole_round_robin_moves_only_the_leavers_opponents(seat, organiser):
    tournament = seat(cards(8, 7), method="round-robin")
    play(tournament, 1)
    before = [tables(tournament, number) for number in range(2, 8)]
    withdraw(tournament, 4)
    repair(organiser(tournament))
    for number, old in enumerate(before, 2):
        assert tables(tournament, number) == {n: pair for n, pair in old.items() if 4 not in pair}


def test_a_reinstated_leader_is_missed_and_gets_back_into_the_final(final, organiser):
    client = organiser(final)
    withdraw(final, 1)
    repair(client)
    assert tables(final, 2)[1] == [2, 5, 6, 9]
    entrants.reinstate(f.player(final, 1), by=CONSOLE)
    for page in (HOME, "/t/open/manage/"):
        assert re.search(f"{MISFIT}.*Without a seat: Player 1\\.", client.get(page).text, re.S)
    assert "Player 6 would lose their place in the final." in client.get(REPAIR).text
    repair(client)
    assert tables(final, 2)[1] == [1, 2, 5, 9]


def test_a_reinstated_player_is_missed_in_a_knockout_and_one_who_is_out_is_not(seat, organiser):
    tournament = seat(cards(8, 3), method="knockout")
    play(tournament, 1)
    client, before = organiser(seat(tournament)), tables(tournament, 2)
    withdraw(tournament, 1, 8)
    repair(client)
    entrants.reinstate(f.player(tournament, 8), by=CONSOLE)
    assert MISFIT not in client.get(HOME).text
    entrants.reinstate(f.player(tournament, 1), by=CONSOLE)
    assert "Without a seat: Player 1." in client.get(HOME).text
    repair(client)
    assert tables(tournament, 2) == before


def test_a_final_that_is_played_alone_misses_nobody_else(organiser):
    tournament = f.make_tournament(players=12, sessions=2)
    play(tournament, 1)
    f.edit(f.session(tournament, 2), method="final", finalists=4, carry="whole")
    f.seat(tournament, 2, [(1, 2, 5, 9)])
    assert MISFIT not in organiser(tournament).get(HOME).text


@pytest.mark.parametrize(("leaver", "finalists"), [(12, [1, 5, 6, 9]), (1, [2, 5, 6, 9])])
def test_the_winner_of_a_play_off_stays_in_the_final(final, organiser, leaver, finalists):
    swap(final, 2, 2, 6)
    withdraw(final, leaver)
    client = organiser(final)
    assert "lose their place" not in client.get(REPAIR).text
    repair(client)
    assert tables(final, 2)[1] == finalists


def test_a_final_that_leaves_no_room_for_empty_chairs_is_repaired_once(final, organiser):
    swap(final, 2, 6, 4)
    withdraw(final, 3, 8, 12)
    client = organiser(final)
    repair(client, remainder="empty")
    assert f.session(final, 2).byes.count() == 1
    assert "There is nothing to repair" in client.get(REPAIR).text


def test_a_fresh_draw_says_that_it_undoes_a_play_off(final, organiser):
    swap(final, 2, 2, 6)
    withdraw(final, 12)
    page = organiser(final).get(REPAIR, {"way": "fresh"}).text
    assert "Player 6 would lose their place in the final." in page


def test_a_repair_does_not_hide_that_the_standings_have_changed(final, organiser):
    f.penalise(final, 2, "other", points=50)
    withdraw(final, 12)
    client = organiser(final)
    repair(client)
    assert tables(final, 2)[1] == [1, 2, 5, 9]
    assert "See who would move" in client.get(HOME).text


@pytest.mark.parametrize("method", ["swiss", "rank"])
def test_a_repair_keeps_near_ranks_together(seat, organiser, method):
    tournament = f.make_tournament(players=32, sessions=2)
    play(tournament, 1, Random(1))
    seat(tournament, method=method)
    withdraw(tournament, *(ranking(tournament, 2)[place] for place in (1, 29, 30, 31)))
    repair(organiser(tournament))
    rank = ranking(tournament, 2).index
    spans = [max(map(rank, t)) - min(map(rank, t)) for t in tables(tournament, 2).values()]
    assert max(spans) <= (3 if method == "rank" else 8)
    assert method == "rank" or max(met(tournament, 2).values()) == 1


def test_a_swiss_repair_in_sixty_six_avoids_a_rematch(seat, organiser):
    tournament = seat(cards(8, 2))
    play(tournament, 1)
    one, other = tables(seat(tournament), 1)[1]
    pairs = tables(tournament, 2).values()
    withdraw(
        tournament, *(p for pair in pairs if {one, other} & {*pair} for p in {*pair} - {one, other})
    )
    repair(organiser(tournament))
    assert list(met(tournament, 2).values()) == [1] * 7


def test_a_swiss_bye_goes_to_the_lowest_and_not_to_the_leavers_opponent(seat, organiser):
    tournament = seat(cards(8, 2))
    play(tournament, 1)
    withdraw(seat(tournament), ranking(tournament, 2)[0])
    repair(organiser(tournament))
    assert f.session(tournament, 2).byes.get().player.number == ranking(tournament, 2)[-1]


@pytest.mark.parametrize("method", ["fixed", "random", "swiss", "rank", "final"])
def test_two_who_are_to_be_kept_apart_are_parted_even_at_the_price_of_repeats(
    seat, organiser, method
):
    tournament = seat(f.make_tournament(players=16, sessions=5, seated=0))
    play(tournament, 1)
    if method != "fixed":
        seat(tournament, session=2, method=method, replace=True)
    first, (one, other, *_) = tables(tournament, 2)[1], tables(tournament, 2)[3]
    wishes.keep_apart(f.player(tournament, one), f.player(tournament, other), by=CONSOLE)
    client = organiser(tournament)
    assert "would be apart, as wished." in client.get(REPAIR, {"mend": 1}).text
    repair(client, mend=1)
    assert "all wishes are met" in client.get(HOME).text
    assert method != "final" or tables(tournament, 2)[1] == first


def test_a_pin_is_met_beside_a_final(final, organiser):
    wishes.pin(f.player(final, 6), 3, by=CONSOLE)
    repair(organiser(final), mend=1)
    assert tables(final, 2) == {1: [1, 2, 5, 9], 2: [3, 4, 8, 12], 3: [6, 7, 10, 11]}


@pytest.mark.parametrize(("player", "table"), [(1, 3), (12, 1)])
def test_a_pin_that_would_change_who_is_in_the_final_is_explained(final, organiser, player, table):
    wishes.pin(f.player(final, player), table, by=CONSOLE)
    page = organiser(final).get(REPAIR, {"mend": 1}).text
    assert "no wish changes who plays in it" in page and "nothing to repair" not in page


def test_a_round_robin_explains_why_it_keeps_nobody_apart(seat, organiser):
    tournament = seat(cards(4, 3), method="round-robin")
    wishes.keep_apart(f.player(tournament, 1), f.player(tournament, 2), by=CONSOLE)
    assert "the format decides who meets" in organiser(tournament).get(REPAIR, {"mend": 1}).text


def test_a_pin_to_a_table_that_does_not_exist_is_refused(organiser):
    tournament = f.make_tournament()
    page = organiser(tournament).post(HOME + "wishes/", {"pin-player": "1", "pin-table": 3})
    assert "There is no table 3. These players fill tables 1 to 2." in page.text
    assert not State.of(tournament).pins


def test_a_team_events_drawbacks_are_named_before_the_moves_and_the_gravest_first(organiser):
    people = [{"name": f"P{n}", "team": "Red" if n in (1, 12) else ""} for n in range(1, 13)]
    tournament = f.make_tournament(players=people, sessions=2, seated=0)
    f.seat(tournament, 1, [(1, 4, 7, 10), (2, 5, 8, 11), (3, 6, 9, 12)])
    f.seat(tournament, 2, [(1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12)])
    play(tournament, 1)
    withdraw(tournament, 4, 9, 10, 11)
    page = organiser(tournament).get(REPAIR).text
    named = re.findall(r'<li class="worse">.*?<span>(.*?\.)', page, re.S)[:2]
    assert named == ["Team-mates P1 and P12 would meet.", "P3 and P12 would meet twice."]
    assert page.index(named[-1]) < page.index("seating-moves")


def test_undoing_a_repair_tells_the_moves_in_reverse(organiser):
    tournament = f.make_tournament(players=12, sessions=1)
    withdraw(tournament, 4, 9, 10, 11)
    client = organiser(tournament)
    done = repair(client)
    assert re.search(r"Session 1: table 1, North.{0,40}was: table 3, North", done.text)
    undo = re.search(r'action="([^"]+/undo/)"', done.text)[1]
    page = client.post(undo, {"next": done.redirect_chain[-1][0]}, follow=True).text
    assert re.search(r"Session 1: table 3, North.{0,40}was: table 1, North", page)
    assert "Session 1: table 1, North" not in page
    assert "Who must be told" in client.get(HOME).text


def test_an_old_list_of_who_must_be_told_gives_the_seats_of_today(organiser):
    tournament = f.make_tournament(players=12, sessions=1)
    withdraw(tournament, 4, 9, 10, 11)
    client = organiser(tournament)
    address = repair(client).redirect_chain[-1][0]
    swap(tournament, 1, 12, 5)
    assert "Changed again since: table 2, East." in client.get(address).text


def test_four_of_forty_leave_and_each_way_gives_what_it_promised(seat, organiser):
    tournament = seat(f.make_tournament(players=40, sessions=8, seated=0))
    for number in (1, 2):
        f.finish(f.table(tournament, number))
    withdraw(tournament, 3, 14, 25, 36)
    client = organiser(tournament)
    ways = {way.slug: way for way in client.get(REPAIR).context["ways"]}
    assert list(ways) == ["fewest", "mend", "last-tables", "fresh"]
    assert ways["last-tables"].name == "Tables 1 to 9 only"
    repeats = {slug: way.assessment.totals["repeats"] for slug, way in ways.items()}
    assert repeats["fresh"] < repeats["fewest"]
    assert ways["fewest"].moves < ways["last-tables"].moves < ways["fresh"].moves
    repair(client, way="last-tables")
    assert all(list(tables(tournament, n)) == list(range(1, 10)) for n in range(3, 9))
    meetings = met(tournament, 8)
    assert meetings.total() - len(meetings) == repeats["last-tables"]
