import re
from fractions import Fraction

from penalties.services.rulings import cancel_penalty
from scoring.read_model import record_of
from tests.factories import (
    EAST,
    SOUTH,
    finish,
    make_tournament,
    penalise,
    play,
    player,
    seat,
    standings,
    table,
    win,
)
from tournament.models import Seat
from tournament.rights import CONSOLE

FOUR_AND_A_SUBSTITUTE = [
    *({"name": name} for name in "ABCD"),
    {"name": "S", "status": "substitute"},
]


def figures(tournament):
    return {number: (tp, points) for _, number, tp, points in standings(tournament)}


def arrive(organiser, tournament, *numbers):
    for number in numbers:
        text = organiser.sends("check-in/", arrived=player(tournament, number).local_id)
    return text


def test_a_player_is_added_as_typed_and_a_double_is_pointed_out(organiser):
    tournament = make_tournament(players=0, seated=0)
    organiser.sends("players/add/", name="<b>Mei</b> Lin", team="Jade", ema_id="4090055")
    assert "<b>Mei" not in organiser.html
    assert (player(tournament, 1).ema_id, player(tournament, 1).team.name) == ("04090055", "Jade")
    assert "may be the same person" in organiser.sends("players/add/", name="Lin <b>Mei</b>")
    assert "may be the same person" in organiser.sees("players/")
    assert "already belongs to" in organiser.sends("players/add/", name="Bo", number=1)
    assert 'value="Bo"' in organiser.html


def test_two_people_edit_one_player_and_both_changes_stay(organiser):
    tournament = make_tournament()
    organiser.sees("players/1/")
    stale = organiser.form()
    organiser.edits("players/1/", club="Dragons")
    organiser.sends("players/1/", **stale | {"country": "NL"})
    assert (player(tournament, 1).club, player(tournament, 1).country) == ("Dragons", "NL")


def test_only_a_player_without_a_seat_can_be_removed(organiser):
    tournament = make_tournament(players=5)
    assert "Withdraw them instead" in organiser.changes(tournament, 1, "remove")
    assert "Removed Player 5" in organiser.changes(tournament, 5, "remove")
    organiser.undoes()
    assert tournament.player_set.count() == 5


def test_check_in_echoes_the_name_and_a_second_tap_from_another_phone_changes_nothing(organiser):
    tournament = make_tournament()
    assert "Checked in Player 3. Undo" in arrive(organiser, tournament, 3)
    assert "1 of 8 are here" in arrive(organiser, tournament, 3)
    assert "Finish the check-in" in organiser.sees()


def test_check_in_does_not_wait_for_a_disqualified_player(organiser):
    tournament = make_tournament(players=4)
    penalise(tournament, 4, "disqualified")
    assert "Player 4 Disqualified" in organiser.sees("check-in/")
    assert "3 of 3 are here" in arrive(organiser, tournament, 1, 2, 3)
    assert "Everybody is here" in organiser.sees("check-in/absent/")


def test_the_history_says_how_much_was_deducted(db):
    tournament = make_tournament()
    penalty = penalise(tournament, 1, "other", points=5, table_points=Fraction(1, 2))
    cancel_penalty(penalty, by=CONSOLE)
    penalise(tournament, 2, "late-claim")
    cost = "Player 1: Other. Points deducted: 5. Table points deducted: 0.5."
    assert [entry.sentence for entry in tournament.entries.all()[:3]] == [
        "Penalised Player 2: Late claim.",
        f"Cancelled the penalty of {cost}",
        f"Penalised {cost}",
    ]


def test_withdrawing_everybody_before_check_in_says_so_and_one_undo_takes_it_back(organiser):
    tournament = make_tournament(players=80)
    seats = list(Seat.objects.values_list("player", "table", "seat"))
    assert "80 players will be withdrawn" in organiser.sees("check-in/absent/")
    organiser.sends("check-in/absent/", **organiser.form())
    assert not record_of(tournament).active
    organiser.undoes()
    assert len(record_of(tournament).active) == len(standings(tournament)) == 80
    assert list(Seat.objects.values_list("player", "table", "seat")) == seats


def test_whoever_arrives_while_the_list_of_absentees_is_open_stays(organiser):
    tournament = make_tournament(players=4)
    arrive(organiser, tournament, 1, 2)
    organiser.sees("check-in/absent/")
    shown = organiser.form()
    arrive(organiser, tournament, 3)
    assert "Repair session 1" in organiser.sends("check-in/absent/", **shown)
    assert [one.number for one in record_of(tournament).active] == [1, 2, 3]
    assert "have left: Player 4" in organiser.sends("sessions/1/start/")
    arrive(organiser, tournament, 4)
    assert "Started session 1" in organiser.sends("sessions/1/start/")


def test_a_draft_with_a_player_withdrawn_in_another_tab_is_refused_and_a_repair_offered(organiser):
    tournament = make_tournament(seated=0)
    seat(tournament, 1, [[1, 2, 3, 4], [5, 6, 7, 8]], publish=False)
    organiser.changes(tournament, 6, "withdraw")
    text = organiser.sends("sessions/1/publish/")
    assert "Session 1 still seats players who have left: Player 6." in text
    assert "Repair the seating" in text
    assert record_of(tournament).session(1).draft


def test_the_withdrawn_keep_what_they_earned_and_the_struck_are_not_listed(organiser):
    tournament = make_tournament(players=4)
    finish(table(tournament))
    organiser.changes(tournament, 1, "withdraw")
    organiser.changes(tournament, 2, "strike")
    assert figures(tournament) == {1: (4, 30), 3: (1, -10), 4: (0, -30)}
    organiser.changes(tournament, 2, "reinstate")
    assert figures(tournament)[2] == (2, 10)
    assert "never ranked" in organiser.changes(tournament, 3, "substitute")


def test_one_is_disqualified_and_two_go_home_and_the_next_session_is_filled(organiser):
    tournament = make_tournament(players=12, seated=2)
    for number in (1, 2, 3):
        finish(table(tournament, 1, number))
    organiser.sends("sanctions/", "disqualify", **{"out-who": 1, "out-note": "Cheated"})
    organiser.changes(tournament, 5, "withdraw")
    organiser.changes(tournament, 6, "withdraw")
    assert "have left: Player 1, Player 5, Player 6." in organiser.sees()
    for number, (at, chair) in enumerate([(1, 1), (2, 1), (2, 2)], 13):
        organiser.sends("players/add/", name=f"Stand-in {number}", substitute="on")
        organiser.sends(f"sessions/2/tables/{at}/{chair}/", "hand-over", player=number, from_hand=1)
    assert "Session 2 is ready" in organiser.sees()
    for number in (1, 2, 3):
        finish(table(tournament, 2, number))
    assert standings(tournament)[-1] == (12, 1, 0, 30)
    assert (figures(tournament)[5], figures(tournament)[6]) == ((4, 30), (2, 10))


def test_a_substitute_plays_one_session_and_an_earlier_one_is_corrected(organiser):
    tournament = make_tournament(players=FOUR_AND_A_SUBSTITUTE, sessions=3, seated=3)
    organiser.sends("sessions/2/tables/1/1/", "hand-over", player=5, from_hand=1)
    for number in (1, 2, 3):
        finish(table(tournament, number))
    assert figures(tournament)[1] == (8, 60)
    organiser.client.post(f"/t/open/manage/history/{_totals_of(tournament, 1)}/undo/")
    finish(table(tournament, 1), 10, 30, -10, -30)
    assert figures(tournament)[1] == (6, 40)
    assert record_of(tournament).table(2, 1).player_at(EAST) == player(tournament, 5).pk


def _totals_of(tournament, session):
    return tournament.entries.filter(subjects__contains=f" t{session}.1 ").first().revision


def test_a_substitute_takes_over_from_the_next_hand(organiser):
    tournament = make_tournament(players=FOUR_AND_A_SUBSTITUTE)
    play(table(tournament), win(10, EAST), win(8, SOUTH, EAST))
    organiser.edits("sessions/1/tables/1/1/", "hand-over", player=5)
    play(table(tournament), win(20, EAST))
    assert "S 5 Substitute for A (Hand 3 onwards)" in organiser.sees("sessions/1/")
    organiser.sends("sessions/1/finish-tables/", tables="1")
    assert figures(tournament)[1] == (0, 38)


def test_lateness_costs_what_the_rulebook_says_and_a_table_has_one_empty_chair(organiser):
    tournament = make_tournament(players=4)
    assert "Points deducted: 20" in organiser.sends("sessions/1/tables/1/2/", "late", minutes=12)
    empty = {"player": "empty", "from_hand": 1}
    assert "Empty chair" in organiser.sends("sessions/1/tables/1/1/", "hand-over", **empty)
    assert "too few players" in organiser.sends("sessions/1/tables/1/3/", "hand-over", **empty)
    finish(table(tournament), 0, 30, 20, -50)
    assert figures(tournament) == {3: (4, 20), 2: (2, 10), 4: (1, -50), 1: (0, 0)}


def test_latecomers_and_a_bye_fill_a_new_table_during_play(organiser):
    tournament = make_tournament(players=5)
    organiser.sends("sessions/1/bye/", give=5)
    finish(table(tournament))
    for name in ("Ada", "Bo", "Cai"):
        organiser.sends("players/add/", name=name)
    late = [5, 6, 7, 8]
    assert "has a seat" in organiser.sends("sessions/1/add-table/", player=[1, 6, 7, 8])
    assert "Added table 2" in organiser.sends("sessions/1/add-table/", player=late)
    assert "has a seat" in organiser.sends("sessions/1/add-table/", player=late)
    assert figures(tournament)[5] == (0, 0)
    assert len(record_of(tournament).session(1).table_of) == 8


def test_a_bye_is_given_and_taken_back(organiser):
    tournament = make_tournament(players=5)
    assert re.search("no longer fits the field.{0,60}Player 5", organiser.sees())
    assert "has a seat" in organiser.sends("sessions/1/bye/", give=1)
    organiser.sends("sessions/1/bye/", give=5)
    finish(table(tournament))
    assert figures(tournament)[5] == (Fraction(7, 4), 0)
    organiser.sends("sessions/1/bye/", take=5)
    assert figures(tournament)[5] == (0, 0)


def test_deductions_from_a_player_and_from_a_team(organiser):
    tournament = make_tournament(players=[{"name": name, "team": "Jade"} for name in "ABCD"])
    finish(table(tournament))
    for who, amount in (
        ("1", {"deduction-table_points": "0.5"}),
        ("team:Jade", {"deduction-points": 7}),
    ):
        fields = {"deduction-who": who, "deduction-note": "Noise", **amount}
        organiser.sends("sanctions/", "deduct", **fields)
    [team] = record_of(tournament).team_standings
    assert (figures(tournament)[1], team.table_points, team.points) == ((3.5, 30), 6.5, -7)
    assert "team must stay" in organiser.sends(
        "players/teams/", "remove", team=tournament.team_set.get().local_id
    )


def test_numbers_are_drawn_before_play_and_the_draw_can_be_undone(organiser):
    tournament = make_tournament(
        players=[{"name": "S", "status": "substitute"}] + [{"name": f"P{n}"} for n in range(24)]
    )

    def numbers():
        return dict(tournament.player_set.values_list("number", "name"))

    before = numbers()
    organiser.sends("players/draw/")
    assert list(numbers()) == list(range(1, 26)) and numbers()[25] == "S"
    assert list(numbers().values())[:24] != list(before.values())[1:]
    organiser.undoes()
    assert numbers() == before
    organiser.sends("sessions/1/start/")
    assert "Play has begun" in organiser.sends("players/draw/")


def test_a_table_of_two_offers_no_empty_chair_and_no_lateness(organiser):
    make_tournament(players=5, game="sixty-six")
    text = organiser.sees("sessions/1/tables/1/2/")
    assert "Leads first" in text and "Player 5" in text
    assert "empty chair" not in text and "Late arrival" not in text
    assert organiser.client.get("/t/open/manage/sessions/1/tables/1/3/").status_code == 404
    assert "Matches won" not in organiser.sees("sanctions/")
