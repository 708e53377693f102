"""Each rule about the state: a case that breaks it, and a near one that does not."""

from dataclasses import replace

import pytest

from games.integrity import (
    Contest,
    SessionFacts,
    TableFacts,
    TournamentFacts,
    check_session,
    check_table,
    check_tournament,
)
from games.mcr.rulebook import CLUB
from games.sixtysix.game import SixtySix
from games.sixtysix.rulebook import SIXTY_SIX
from games.table import Play, SignedTotals, Stint
from games.void_wins import PLAYED_ON
from tests.games.plays import (
    DRAW,
    EAST,
    FOUR,
    MCR,
    NORTH,
    SOUTH,
    WEST,
    foul,
    handed_over,
    play,
    win,
)

EIGHT, ITS_TOTALS = win(8, EAST, SOUTH), (32, -16, -8, -8)
OTHER_TOTALS = (32, -8, -16, -8)
NO_EAST = (Stint(EAST, None), *FOUR[1:])
TWO = FOUR[:2]
THREE_UP = {"ending": "out", "player": 0, "game_points": 3}


def at(table, game=MCR, rules=CLUB, **facts):
    """The findings at table 5 of session 2."""
    facts.setdefault("numbers", range(1, len(table.results) + 1))
    return check_table(TableFacts(game, rules, 2, 5, table, game.reckon(table, rules), **facts))


def at_match(table, **facts):
    return at(table, SixtySix(), SIXTY_SIX, **facts)


def in_session(state="published", seats=None, fouls=(), **facts):
    seats = {1: FOUR} if seats is None else seats
    return check_session(SessionFacts(2, state, seats, rulings=MCR.rule(fouls, CLUB), **facts))


def in_tournament(*states, **facts):
    by_number = {number: state for number, state in enumerate(states, 1) if state}
    return check_tournament(TournamentFacts(by_number, **facts))


def told(findings):
    """Each finding's code, and whichever of player, hand and row it names."""
    return [
        (f.code, {n: v for n in ("player", "hand", "row") if (v := getattr(f.case, n))})
        for f in findings
    ]


def codes(findings):
    return [finding.code for finding in findings]


def cases(findings):
    """What a head referee's leaving a query as it is goes by."""
    assert findings
    return [finding.case for finding in findings]


def signed(points=ITS_TOTALS, **more):
    return SignedTotals(points, **more)


def test_an_ordinary_table_raises_nothing_from_its_first_hand_to_its_confirmation():
    whole = play(EIGHT, *[DRAW] * 15, signed=signed())
    figures = MCR.reckon(whole, CLUB).figures
    assert at(play(), in_draft=True) == at(play(EIGHT)) == at(play(signed=signed())) == []
    assert at(whole, confirmed=True, confirmed_figures=figures) == []


def test_a_finding_says_where_it_is_and_whether_it_is_only_doubtful():
    found = [*at(play(EIGHT), in_draft=True, waiting=1), *in_session(seats={}), *in_tournament()]
    assert [(f.code, f.session, f.table, f.query) for f in found] == [
        ("played-in-draft", 2, 5, False),
        ("waiting", 2, 5, True),
        ("no-tables", 2, None, False),
        ("session-missing", None, None, False),
    ]


def test_mahjong_is_played_with_one_empty_chair_at_most_and_sixty_six_with_none():
    assert at(play(stints=NO_EAST)) == []
    assert codes(at(play(stints=FOUR[:3]))) == ["empty-chairs"]
    assert codes(at(play(stints=(*NO_EAST, Stint(WEST, None, 5))))) == ["empty-chairs"]
    assert at(play(stints=(*NO_EAST, Stint(EAST, 9, 3), Stint(WEST, None, 5)))) == []
    assert at_match(Play(TWO)) == []
    assert codes(at_match(Play(NO_EAST[:2]))) == ["empty-chairs"]


def test_a_sheet_has_no_gap_and_no_seventeenth_hand():
    assert told(at(play(DRAW, DRAW, DRAW), numbers=[1, 3, 4])) == [("gap", {"hand": 2})]
    assert told(at(play(*[DRAW] * 17))) == [("too-long", {"hand": 17})]


@pytest.mark.parametrize("hand", [win(8, EAST), win(8, SOUTH, EAST)])
def test_an_empty_chair_neither_wins_nor_discards(hand):
    left = (*FOUR, Stint(EAST, None, 2))
    assert told(at(play(hand, hand, stints=left))) == [("empty-chair", {"hand": 2})]
    assert at(play(hand, win(8, SOUTH), stints=left)) == []


def test_a_hand_that_names_an_empty_chair_is_the_same_case_after_renumbering():
    def found(*hands):
        return cases(at(play(*hands, stints=NO_EAST)))

    assert found(EIGHT) == found(DRAW, EIGHT) != found(win(9, EAST, SOUTH))


@pytest.mark.parametrize("table", [play(DRAW), play(signed=signed()), play(DRAW, ended=True)])
def test_nothing_is_played_in_a_draft(table):
    assert codes(at(table, in_draft=True)) == ["played-in-draft"]


def test_a_confirmed_table_is_finished():
    assert codes(at(play(EIGHT), confirmed=True)) == ["confirmed-unfinished"]
    assert at(play(EIGHT, ended=True), confirmed=True) == []


def test_a_confirmed_table_keeps_the_figures_that_were_read_out():
    read_out = MCR.reckon(play(signed=signed()), CLUB).figures

    def found(points, confirmed=True):
        return at(play(signed=signed(points)), confirmed=confirmed, confirmed_figures=read_out)

    assert codes(found(OTHER_TOTALS)) == ["confirmed-otherwise"]
    assert cases(found(OTHER_TOTALS)) != cases(found((40, -16, -16, -8)))
    assert found(OTHER_TOTALS, confirmed=False) == []


def test_totals_that_do_not_sum_to_zero_are_queried_until_accepted():
    [short] = at(play(signed=signed((10, 0, 0, -16))))
    assert (short.code, short.case.values) == ("unbalanced", {"sum": "−6"})
    assert [short.case] != cases(at(play(signed=signed((0, 10, 0, -16)))))
    assert at(play(signed=signed((10, 0, 0, -16), accepted=True))) == []


@pytest.mark.parametrize(("ended", "counts"), [(True, "The lines"), (False, "The totals")])
def test_totals_that_differ_from_the_hands_are_queried_until_they_stand(ended, counts):
    [query] = at(play(EIGHT, signed=signed(OTHER_TOTALS), ended=ended))
    assert (query.code, query.case.values["gaps"]) == ("totals-differ", (0, 8, -8, 0))
    assert str(query.case.values["counts"]).startswith(counts)
    assert [query.case] != cases(at(play(win(9, EAST), signed=signed(OTHER_TOTALS), ended=ended)))
    assert at(play(EIGHT, signed=signed(OTHER_TOTALS, stands=True), ended=ended)) == []


def test_totals_must_say_how_a_seat_that_changed_hands_divides():
    def found(*hands, from_hand=7, stints=None, **totals):
        return at(
            play(*hands, stints=stints or handed_over(SOUTH, from_hand), signed=signed(**totals))
        )

    assert told(found()) == [("share-unknown", {"player": 2, "hand": 7})]
    assert told(found(from_hand=2)) == [("share-unknown", {"player": 2, "hand": 2})]
    assert cases(found()) != cases(found(points=OTHER_TOTALS))
    assert found(shares=((SOUTH, 7, -10),)) == []
    assert codes(found(shares=((SOUTH, 8, -10),))) == ["share-unknown"]
    assert codes(found(DRAW, stands=True)) == ["share-unknown"]
    assert found(DRAW, EIGHT, from_hand=2, stands=True) == []
    filled = (*NO_EAST, Stint(EAST, 9, 3))
    assert told(found(stints=filled)) == [("share-unknown", {"player": 9, "hand": 3})]


def test_a_hand_over_after_the_last_hand_is_queried():
    def found(stints, ended=True):
        return told(at(play(DRAW, DRAW, stints=stints, ended=ended)))

    assert found(handed_over(WEST, 3)) == [("handed-over-after-play", {"player": 3, "hand": 3})]
    assert found(handed_over(WEST, 2)) == found(handed_over(WEST, 3), ended=False) == []
    filled = (*NO_EAST, Stint(EAST, 9, 3))
    assert found(filled) == [("handed-over-after-play", {"player": 9, "hand": 3})]
    assert found((*handed_over(WEST, 2), Stint(WEST, 3, from_hand=3))) == []


def test_a_dead_hand_is_not_paid():
    def found(*ruled):
        return told(at(play(DRAW, EIGHT, fouls=[foul(*ruled)])))

    assert found("false-set", 1, 2) == [("dead-hand", {"player": 1, "hand": 2, "row": 7})]
    for ruled in [("false-set", 2, 2), ("late-claim", 1, 2), ("false-set", 1)]:
        assert found(*ruled) == []
    assert found("false-set", 1, 1) == found("false-set", 1, 3) == []


def test_a_win_that_is_no_longer_void_clashes_with_the_result_that_took_its_place():
    def found(second, fouls=(), kept=EIGHT):
        return at(play(DRAW, second, DRAW, fouls=fouls), void_wins=[(2, 40, kept)])

    [query] = found(win(10, NORTH))
    assert told([query]) == [("two-results", {"hand": 2, "row": 40})]
    assert query.case.values == {"result": EIGHT}
    assert [query.case] != cases(found(win(10, NORTH), kept=win(8, WEST)))
    assert found(win(10, NORTH), [foul("false-hu-invalid", 1, 2, voids=PLAYED_ON)]) == []
    assert found(EIGHT) == []


def test_a_player_who_is_out_of_the_session_wins_nothing_but_their_substitute_may():
    late = [foul("late-arrival", 1, minutes=16)]
    twice = at(play(DRAW, EIGHT, EIGHT, fouls=late))
    assert told(twice) == [("out-of-session", {"player": 1, "hand": 2})]
    assert cases(twice) != cases(at(play(DRAW, EIGHT, fouls=late)))
    assert at(play(win(8, SOUTH, EAST), fouls=late)) == []
    assert at(play(DRAW, EIGHT, fouls=late, stints=handed_over(EAST, 2))) == []


def test_a_disqualified_player_keeps_the_wins_before_the_ruling():
    def found(hand):
        return told(at(play(EIGHT, EIGHT, fouls=[foul("disqualified", 1, hand)])))

    assert found(1) == [("out-of-session", {"player": 1, "hand": 2})]
    assert found(2) == found(None) == []


def test_no_deal_follows_the_one_that_won_the_match():
    def found(deals):
        return at_match(Play(TWO, (THREE_UP,) * deals))

    assert found(3) == []
    assert told(found(4)) == [("past-the-end", {"hand": 4})]
    assert cases(found(4)) != cases(found(5))


def test_a_table_that_was_ended_with_nothing_entered_is_queried():
    assert codes(at(play(ended=True))) == ["no-play"]
    assert at(play(ended=True), confirmed=True) == at(play(signed=signed(), ended=True)) == []
    forfeit = SixtySix().rule([foul("forfeit", 1)], SIXTY_SIX)
    assert at_match(Play(TWO, rulings=tuple(forfeit), ended=True)) == []


def test_a_victim_plays_at_the_offenders_table():
    exposed = foul("opponent-tile-exposed", 1, points=10, victim=6)
    assert told(at(play(fouls=[exposed]))) == [("victim-elsewhere", {"player": 6, "row": 7})]
    assert at(play(fouls=[replace(exposed, victim=2)])) == []


def test_entries_that_wait_at_the_desk_are_counted_and_cannot_be_left_so():
    found = at(play(), waiting=2) + in_tournament("ended", strays={(1, 8): 2, (1, 9): 1})
    assert [(f.code, f.case.values, f.rule.may_stand) for f in found] == [
        ("waiting", {"count": 2}, False),
        ("waiting-without-table", {"count": 3}, False),
    ]


def test_an_upheld_protest_stays_in_view_until_what_it_was_against_has_changed():
    upheld = [Contest(3, 1, MCR.reckon(play(EIGHT), CLUB).figures)]

    def found(*hands, fouls=()):
        return told(at(play(*hands, fouls=fouls), upheld=upheld))

    assert found(EIGHT) == [("upheld", {"row": 3})]
    assert found(EIGHT, EIGHT, fouls=[foul("false-hu-invalid", 3, 2)]) == found(EIGHT)
    assert found(win(9, EAST, SOUTH)) == []
    for hand in (1, None):
        assert found(EIGHT, fouls=[foul("false-hu-invalid", 3, hand)]) == []
    assert codes(at(play(EIGHT), upheld=[Contest(3)])) == ["upheld"]


def test_a_penalty_that_names_no_hand_mends_a_table_of_totals_under_protest():
    upheld = [Contest(3, 0, MCR.reckon(play(signed=signed()), CLUB).figures)]
    assert at(play(signed=signed(), fouls=[foul("false-hu-invalid", 3)]), upheld=upheld) == []


def test_nobody_has_two_seats_but_a_player_may_come_back_to_their_own():
    twice = [("seated-twice", {"player": 1})]
    assert told(in_session(seats={1: FOUR, 2: [Stint(EAST, 1)]})) == twice
    assert told(in_session(seats={1: handed_over(WEST, 5, to=1)})) == twice
    assert in_session(seats={1: (*handed_over(EAST, 5), Stint(EAST, 1, 9))}) == []
    assert in_session(seats={1: NO_EAST, 2: [Stint(EAST, None)]}) == []


def test_a_player_with_a_bye_has_no_seat_but_may_help_out():
    assert told(in_session(byes=[4, 5])) == [("seat-and-bye", {"player": 4})]
    assert in_session(seats={1: handed_over(EAST, 5)}, byes=[9]) == []


def test_only_a_draft_has_no_tables():
    assert in_session("draft", seats={}) == []
    assert codes(in_session("ended", seats={})) == ["no-tables"]


@pytest.mark.parametrize(
    ("state", "started", "paused", "fits"),
    [
        ("draft", True, False, False),
        ("published", True, False, False),
        ("running", True, False, True),
        ("running", True, True, True),
        ("ended", True, True, False),
        ("ended", True, False, True),
        ("ended", False, False, True),
    ],
)
def test_a_clock_fits_its_sessions_state(state, started, paused, fits):
    found = in_session(state, clock_started=started, paused=paused)
    assert codes(found) == ([] if fits else ["clock"])


def test_a_penalty_that_needs_a_table_is_queried_once_play_starts_without_its_player():
    absent = [foul("false-hu-invalid", 6)]
    found = in_session(started=True, fouls=absent)
    assert told(found) == [("penalty-without-seat", {"player": 6, "row": 7})]
    assert in_session(fouls=absent) == []
    sound = [foul("false-hu-invalid", 1), foul("other", 6, points=5)]
    assert in_session(started=True, fouls=sound) == []


def test_a_listed_substitute_who_plays_for_themselves_is_queried():
    assert told(in_session(started=True, substitutes=[4])) == [("unranked-played", {"player": 4})]
    assert in_session(substitutes=[4]) == []
    assert in_session(seats={1: handed_over(EAST, 1)}, started=True, substitutes=[9]) == []


def test_one_session_runs_at_a_time():
    assert in_tournament("ended", "running", "published") == []
    [both] = in_tournament("running", "ended", "running")
    assert (both.code, both.case.values) == ("two-running", {"one": 1, "other": 3})
    assert [both.case] != cases(in_tournament("ended", "running", "running"))


def test_sessions_are_numbered_without_a_gap():
    first, second = in_tournament(None, None, "draft")
    assert [(f.code, f.case.values["number"]) for f in (first, second)] == [
        ("session-missing", 1),
        ("session-missing", 2),
    ]
    assert first.case != second.case
    assert len(in_tournament()) == 1


def test_final_standings_are_those_that_the_results_give():
    assert codes(in_tournament("ended", final_standings_differ=True)) == ["final-otherwise"]


def test_no_clock_runs_in_a_final_tournament():
    [running] = in_tournament("ended", "running", final=True)
    assert (running.code, running.case.values) == ("final-running", {"number": 2})
    assert [running.case] != cases(in_tournament("running", "ended", final=True))
    assert in_tournament("ended", "published", final=True) == []


def voiding(hand):
    """West's win was ruled void."""
    return foul("false-hu-invalid", 3, hand, voids=PLAYED_ON)


@pytest.mark.parametrize(("hand", "hands"), [(1, [EIGHT, DRAW]), (2, [DRAW, EIGHT])])
def test_a_win_is_queried_where_a_ruling_voided_one_and_now_catches_none(hand, hands):
    [query] = at(play(*hands, fouls=[foul("late-claim", 2, id=1), voiding(hand)]))
    assert told([query]) == [("void-win-paid", {"player": 3, "hand": hand, "row": 7})]
    assert query.case.values == {"result": EIGHT}


def test_a_ruling_that_voided_a_win_is_not_queried_while_nobody_is_paid_for_that_hand():
    for hand in (2, 3, None):
        assert at(play(EIGHT, DRAW, fouls=[voiding(hand)])) == []


def test_a_hand_that_was_played_on_is_paid_while_its_void_win_is_still_caught():
    def found(hand, void):
        return codes(at(play(EIGHT, EIGHT, fouls=[voiding(2)]), void_wins=[(hand, 40, void)]))

    assert found(2, win(8, WEST)) == []
    assert found(1, win(8, WEST)) == found(2, win(8, NORTH)) == ["two-results", "void-win-paid"]


def test_totals_give_nothing_to_a_player_who_is_out_of_the_session():
    def found(east, minutes=16, player=1, **details):
        late = [foul("late-arrival", player, minutes=minutes)]
        return at(play(signed=signed((east, -east, 0, 0)), fouls=late, **details))

    assert told(found(1)) == [("gains-while-out", {"player": 1})]
    assert told(found(-8, player=2)) == [("gains-while-out", {"player": 2})]
    assert cases(found(1)) != cases(found(2))
    assert found(0) == found(-8) == found(8, minutes=5) == found(8, player=6) == []
    assert codes(found(8, stints=handed_over(EAST, 2))) == ["share-unknown"]


@pytest.mark.parametrize("absent", [foul("late-claim", 6), foul("other", 6, dead=True)])
def test_a_step_on_the_ladder_needs_a_seat_and_so_does_a_dead_hand(absent):
    assert codes(in_session(started=True, fouls=[absent])) == ["penalty-without-seat"]


def test_a_hand_over_after_the_only_hand_names_the_player_who_left():
    [query] = at(play(DRAW, stints=handed_over(WEST, 2), ended=True))
    assert (query.code, query.case.player) == ("handed-over-after-play", 3)


def test_a_table_that_lacks_a_seat_can_still_be_checked():
    table = play(win(8, NORTH), stints=NO_EAST[:3], fouls=[foul("false-hu-invalid", 2)])
    assert codes(at(table)) == ["empty-chairs", "empty-chair"]
