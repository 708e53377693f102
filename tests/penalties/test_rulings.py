from fractions import Fraction

import pytest

from games.fouls import Foul
from games.void_wins import DRAWN
from penalties.models import Penalty
from penalties.queries import disqualified, fouls_at, table_of
from penalties.services.rulings import cancel_penalty, record_penalty
from scoring.services.tables import confirm_table
from tests import factories as f
from tests.support.refusals import refusal
from tournament.rights import CONSOLE, TABLE, Actor, Role


@pytest.fixture
def event(db):
    """Two tables, and number 9 without a seat."""
    return f.make_tournament(players=[{"name": f"P{n}", "team": "Newts"} for n in range(1, 10)])


def given(event, offence, number=1, *, by=CONSOLE, session=1, **fields):
    player = number and f.player(event, number).pk
    return record_penalty(event, Foul(0, offence, player, session=session, **fields), by=by)


@pytest.mark.parametrize("grave", ["disqualification", "no session", "a team"])
def test_a_grave_ruling_is_given_and_cancelled_by_a_head_referee_alone(event, grave):
    ruling = {
        "disqualification": {"offence": "disqualified"},
        "no session": {"offence": "other", "points": 5, "session": None},
        "a team": {
            "offence": "other",
            "points": 5,
            "number": None,
            "team": event.team_set.get().pk,
        },
    }[grave]
    referee, head = (f.make_staff(event, role).actor for role in (Role.REFEREE, Role.HEAD_REFEREE))
    assert refusal(given, event, **ruling, by=referee) == (403, "forbidden", None)
    assert not Penalty.objects.exists()
    penalty = given(event, **ruling, by=head)
    assert refusal(cancel_penalty, penalty, by=referee) == (403, "forbidden", None)
    cancel_penalty(penalty, by=head)
    assert Penalty.objects.get().cancelled


def test_a_referee_gives_and_cancels_an_ordinary_penalty_and_a_tables_phone_does_not(event):
    ann, phone = f.make_staff(event, name="Ann").actor, Actor("Table 1", TABLE)
    assert refusal(given, event, "late-claim", by=phone) == (403, "forbidden", None)
    penalty = given(event, "late-claim", by=ann)
    assert refusal(cancel_penalty, penalty, by=phone) == (403, "forbidden", None)
    cancel_penalty(penalty, by=ann, reason="Wrong player")
    cancelled, recorded = event.entries.all()[:2]
    assert (recorded.action, recorded.sentence) == ("penalty", "Penalised P1: Late claim.")
    assert (cancelled.action, cancelled.reason) == ("cancel-penalty", "Wrong player")
    assert cancelled.sentence == "Cancelled the penalty of P1: Late claim."
    assert Penalty.objects.get().given_by == "Ann"


def test_a_playing_referee_rules_neither_on_themselves_nor_at_their_own_table(event):
    playing = f.make_staff(event, Role.HEAD_REFEREE, player=f.player(event, 1)).actor
    own, neighbours = given(event, "other", session=None, points=5), given(event, "late-claim", 2)
    for penalty in (own, neighbours):
        assert refusal(cancel_penalty, penalty, by=playing) == (403, "own-table", None)
    assert refusal(given, event, "late-claim", 2, by=playing) == (403, "own-table", None)
    assert given(event, "late-claim", 5, by=playing).pk


def test_the_penalties_of_a_confirmed_table_stay_as_they_are(event):
    penalty = given(event, "false-hu-invalid")
    f.finish(f.table(event))
    confirm_table(f.table(event), by=CONSOLE)
    assert refusal(given, event, "late-claim") == (400, "confirmed", None)
    assert refusal(cancel_penalty, penalty, by=CONSOLE) == (400, "confirmed", None)


def test_a_penalty_names_people_and_a_session_of_this_tournament(event):
    stranger = f.player(
        f.make_tournament("other", players=[{"name": "X", "team": "Y"}], seated=0), 1
    )
    exposed = {"offence": "opponent-tile-exposed", "points": 10}
    elsewhere = f.player(event, 5).pk
    assert [
        refusal(record_penalty, event, Foul(0, "disqualified", stranger.pk), by=CONSOLE),
        refusal(given, event, **exposed, victim=stranger.pk),
        refusal(given, event, "other", None, team=stranger.team_id, points=5),
        refusal(given, event, "late-claim", session=3),
        refusal(given, event, "late-claim", 9),
        refusal(given, event, **exposed, victim=elsewhere),
        refusal(given, event, "late-claim", note="x" * 501),
    ] == [
        (400, "unknown-player", "player"),
        (400, "unknown-player", "player"),
        (400, "unknown-team", "team"),
        (400, "unknown-session", "session"),
        (400, "not-seated", None),
        (400, "victim-elsewhere", "victim"),
        (400, "invalid", "note"),
    ]


def test_a_foul_is_read_back_as_it_was_recorded(event):
    one, two, team = f.player(event, 1).pk, f.player(event, 2).pk, event.team_set.get().pk
    for fields in [
        {"offence": "opponent-tile-exposed", "session": 1, "hand": 3, "points": 15, "victim": two},
        {"offence": "late-arrival", "session": 1, "minutes": 12},
        {"offence": "other", "session": 1, "dead": True},
        {"offence": "other", "table_points": Fraction(5, 4), "after_session": 1},
        {"offence": "other", "player": None, "team": team, "points": 3},
    ]:
        fields = {"player": one} | fields
        pk = record_penalty(event, Foul(0, **fields, note="Seen by Bo"), by=CONSOLE).pk
        stored = Penalty.objects.get(pk=pk)
        assert (stored.foul, stored.note) == (Foul(pk, **fields), "Seen by Bo")


def test_the_history_tells_an_amount_that_the_referee_chose(event):
    given(event, "obstruction", points=15)
    assert event.entries.first().sentence == "Penalised P1: Obstruction. Points deducted: 15."
    given(event, "other", None, team=event.team_set.get().pk, table_points=Fraction(2))
    assert event.entries.first().sentence == "Penalised Newts: Other. Table points deducted: 2."


def test_a_table_has_the_standing_fouls_of_its_own_players_and_session(event):
    f.seat(event, 2, [[5, 6, 7, 8], [1, 2, 3, 4]])
    here = given(event, "late-claim")
    cancel_penalty(given(event, "late-claim", 2), by=CONSOLE)
    given(event, "late-claim", 5)
    given(event, "late-claim", session=2)
    assert fouls_at(f.table(event)) == [here.foul]
    assert table_of(f.session(event, 2).pk, here.player_id) == f.table(event, 2, 2)


def test_a_player_is_disqualified_from_one_tournament_while_the_ruling_stands(event):
    given(f.make_tournament("other"), "disqualified")
    given(event, "late-claim", 2)
    penalty = given(event, "disqualified")
    assert disqualified(event) == {penalty.player_id}
    cancel_penalty(penalty, by=CONSOLE)
    assert disqualified(event) == set()


def test_the_history_leaves_out_a_cost_that_the_rulebook_sets(event):
    given(event, "false-hu-invalid")
    assert event.entries.first().sentence == "Penalised P1: False Hu: not a hand."


def test_a_foul_keeps_that_it_voided_a_win(event):
    f.play(f.table(event), f.win(8, f.EAST), f.DRAW)
    f.penalise(event, 1, "false-hu-invalid", hand=1, win_stands=False)
    assert Penalty.objects.get().foul.voids == DRAWN


def test_a_teams_penalty_is_at_no_table_though_one_has_an_empty_chair(event):
    f.seat(event, 2, [[1, 2, 3, None]])
    assert table_of(f.session(event, 2).pk, None) is None


def test_only_a_foul_outside_any_session_keeps_which_session_it_followed(event):
    assert given(event, "late-claim", after_session=1).after_session == 0


def test_a_long_name_is_cut_to_fit_and_a_cancellation_needs_no_reason(event):
    penalty = given(event, "late-claim", by=Actor("A" * 150, Role.REFEREE))
    cancel_penalty(penalty, by=CONSOLE)
    assert (penalty.given_by, event.entries.first().reason) == ("A" * 120, "")
