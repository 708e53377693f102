import io
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from clubs import exports, nights
from clubs.evenings import tonight
from clubs.models import Season
from clubs.queries import club_ratings, member_summary
from clubs.read_model import club_of
from clubs.read_model.careers import career_of
from clubs.services import corrections
from clubs.services.games import Doubt, enter_totals, start_game
from clubs.services.lengths import change_length
from clubs.services.members import add_members, note_attendance, set_standing
from clubs.services.seasons import save_season
from organising.backups import saving
from organising.backups.restoring import restore
from organising.history.undoing import Blocked, undo
from scoring.integrity import verify
from scoring.read_model import record_of
from scoring.services.tables import end_table
from tests.clubs.club_factories import ids, make_club, member, played, ratings, start
from tests.factories import edit, penalise, play, win
from tournament.errors import Refused
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db

JANUARY, MARCH = date(2025, 1, 7), date(2025, 3, 4)


@pytest.fixture
def club():
    return make_club()


def test_an_evening_lasts_until_six_by_the_clubs_own_clock(club, monkeypatch):
    club.time_zone = "Europe/Copenhagen"
    for hour, day in [(4, 7), (5, 8)]:
        monkeypatch.setattr(timezone, "now", lambda h=hour: datetime(2025, 1, 8, h, 30, tzinfo=UTC))
        assert tonight(club) == date(2025, 1, day)


def test_a_game_counts_once_its_last_hand_is_in(club):
    table = start(club, "ABCDE", 1)
    play(table, *[{"value": 0, "winner": None, "discarder": None}] * 4)
    assert ratings(club) == {}
    play(table, win(32, 4))
    assert sorted(ratings(club).values()) == [-0.99, -0.99, -0.99, 0, 2.98]


def test_a_second_phone_that_starts_the_same_game_joins_it(club):
    first = start(club)
    assert start_game(club, ids(club, "DCBA"), 4, by=CONSOLE) == (first, False)
    with pytest.raises(Doubt, match="Game 1 is not finished, and has A"):
        start(club, "AFGH")
    assert start(club, "AFGH", sure=True).session.number == 2


def test_a_second_phone_that_types_the_same_result_is_asked(club):
    played(club)
    with pytest.raises(Doubt, match="Game 1 has the same players and points"):
        enter_totals(start(club, "BACD"), [-41, 41, 0, 0], by=CONSOLE)


@pytest.mark.parametrize(
    ("names", "winds"), [("ABC", 4), ("ABCDEFGH", 4), ("ABCA", 4), ("ABCD", 5)]
)
def test_a_game_that_cannot_be_is_refused(club, names, winds):
    with pytest.raises(Refused):
        start(club, names, winds)


def test_a_full_club_takes_no_further_game(club, monkeypatch):
    monkeypatch.setattr("clubs.services.game_rows.MOST_GAMES", 1)
    start(club)
    with pytest.raises(Refused, match="games at most"):
        start(club, "EFGH")


def test_a_game_that_is_ended_early_counts_for_the_wind_rounds_begun(club):
    play(table := start(club), *[win(8, 0, 1)] * 5)
    end_table(table, by=CONSOLE)
    end_table(start(club, "EFGH"), by=CONSOLE)
    assert ratings(club) == {"A": 3.95, "B": -1.98, "C": -0.99, "D": -0.99}  # 160 × 2 ÷ 81


def test_a_penalty_counts_in_its_own_game_alone_and_moves_with_a_mended_name(club):
    played(club, points=(0, 0, 0, 0))
    second = played(club, points=(0, 0, 0, 0))
    penalise(club, 1, "other", session=2, points=41)
    assert [game.played.scores[0].points for game in club_of(club).games] == [0, -41]
    corrections.change_players(second, ids(club, "EBCD"), by=CONSOLE)
    assert (ratings(club)["A"], ratings(club)["E"]) == (0, -1)


def test_a_length_can_be_mended_unless_hands_lie_beyond_it(club):
    play(table := start(club), *[win(8, 0)] * 8)
    with pytest.raises(Refused, match="More hands"):
        change_length(table, 1, by=CONSOLE)
    change_length(table, 2, by=CONSOLE)
    assert ratings(club)["A"] == 9.48
    with pytest.raises(Refused, match="number of players cannot change"):
        corrections.change_players(table, ids(club, "ABCDE"), by=CONSOLE)


def test_a_back_dated_game_mends_all_that_follows_and_can_be_moved_again(club):
    played(club, points=(410, -410, 0, 0), day=MARCH)
    late = played(club, "AEFG", (0, 0, 0, 0), day=JANUARY)
    assert (ratings(club)["A"], ratings(club)["E"]) == (10, 0)
    corrections.move_game(late, MARCH, by=CONSOLE)
    assert (ratings(club)["A"], ratings(club)["E"]) == (9.82, 0.06)
    corrections.move_game(late, MARCH, 1, by=CONSOLE)
    assert ratings(club)["A"] == 10
    with pytest.raises(Refused, match="future"):
        corrections.move_game(late, tonight(club) + timedelta(days=2), by=CONSOLE)


def test_removing_an_earlier_game_can_be_undone_and_its_number_is_not_used_again(club):
    first, last = played(club), start(club, "EFGH")
    started = club.entries.first()
    penalise(club, 1, "other", points=41)
    before = ratings(club)
    corrections.remove_game(first, by=CONSOLE)
    removal = club.entries.first()
    assert (ratings(club), verify(record_of(club))) == ({}, [])
    play(last, win(8, 0))
    assert club.entries.first().sentence.startswith("Game 2, Hand 1: E wins 8")
    with pytest.raises(Blocked):
        undo(started, by=CONSOLE)
    corrections.remove_game(last, by=CONSOLE)
    assert start(club, "EFGH").session.number == 3
    undo(removal, by=CONSOLE)
    assert ratings(club) == before


def test_merged_people_have_one_rating_and_get_their_own_back(club):
    played(club)
    played(club, "EBCD")
    apart, own_key = ratings(club), member(club, "E").person_key
    edit(member(club, "E"), person_key=member(club, "A").person_key)
    assert (ratings(club)["A"], "E" in ratings(club)) == (1.98, False)
    assert club_ratings(club)[member(club, "E").pk] == club_ratings(club)[member(club, "A").pk]
    assert member_summary(member(club, "E"))[1:4] == (1, 2, 2)
    with pytest.raises(Refused, match="named twice"):
        start(club, "AEGH")
    edit(member(club, "E"), person_key=own_key)
    assert ratings(club) == apart


def test_a_guest_is_rated_but_ranked_only_as_a_member(club):
    [guest] = add_members(club, ["Z"], by=CONSOLE, guests=True)
    played(club, "ZABC")
    assert [line.rank for line in club_of(club).ratings] == [None, 1, 1, 3]
    set_standing(guest, "member", by=CONSOLE)
    assert [line.rank for line in club_of(club).ratings] == [1, 2, 2, 4]
    with pytest.raises(Refused, match="on the club’s list already"):
        add_members(club, [" z "], by=CONSOLE, guests=True)


def test_the_list_tells_who_rose_and_fell_on_the_last_evening(club):
    played(club, points=(82, 41, -41, -82), day=JANUARY)
    played(club, "DEFG", (410, -410, 0, 0), day=MARCH)
    lines = {line.player.name: line for line in club_of(club).ratings}
    assert [(lines[n].rank, lines[n].moved) for n in "DAE"] == [(1, 3), (2, -1), (7, 0)]
    assert (round(lines["D"].change, 2), lines["A"].change) == (10.04, None)


def test_a_career_has_records_and_head_to_head_figures(club):
    for points in [(10, -10, 0, 0), (30, 20, 0, -50), (-40, 40, 0, 0)]:
        played(club, points=points)
    career = career_of(club_of(club), member(club, "A").pk)
    assert (career.wins_in_a_row, career.best.game.number, career.peak.game.number) == (2, 2, 2)
    duel = dict(career.duels())[member(club, "B").pk]
    assert (duel.games, duel.ahead, duel.behind, duel.points) == (3, 2, 1, -50)


def test_each_season_counts_its_own_days_by_its_own_settings(club):
    played(club, points=(3, 1, -1, -3), day=JANUARY)
    played(club, "BACD", (3, 1, -1, -3), day=MARCH)
    note_attendance(club, MARCH, came=ids(club, "H"), by=CONSOLE)
    settings = {"first_day": MARCH, "table_points": [4, 2, 1, "½"], "for_coming": "1"}
    save_season(club, settings, by=CONSOLE)

    def ladder(*on, **more):
        return {row[1]: row[2] for row in exports.ladder(club_of(club), *on, **more).rows}

    assert ladder() == {"B": 5, "A": 3, "C": 2, "D": 1.5, "H": 1}
    assert ladder(JANUARY) == {"A": 4, "B": 2, "C": 1, "D": 0}
    assert ladder(season=Season.objects.order_by("id").first())["A"] == 6
    for bad in [{"table_points": [1, 2]}, {"for_coming": "x"}, {"last_day": JANUARY}]:
        with pytest.raises(Refused):
            save_season(club, settings | bad, by=CONSOLE)


def test_tables_are_mixed_from_those_who_have_come_and_are_free():
    club = make_club(game="sixty-six")
    for names in ("AB", "CD", "AC", "BD"):
        played(club, names, (7, 0), day=MARCH)
    note_attendance(club, today := tonight(club), came=ids(club, "ABCDEF"), by=CONSOLE)
    start(club, "EF")
    tables, over = nights.suggest_tables(club_of(club), today)
    assert (sorted(map(sorted, tables)), over) == ([ids(club, "AD"), ids(club, "BC")], [])


def test_a_backup_holds_the_whole_club(club):
    add_members(club, ["Z"], by=CONSOLE, guests=True)
    played(club, "ZABC", day=JANUARY)
    play(start(club, winds=1), *[win(8, 0)] * 4)
    save_season(club, {"for_coming": 1}, by=CONSOLE)
    saving.save(club, file := io.BytesIO())
    copy = restore(file, by=CONSOLE, slug="copy").tournament
    assert copy.is_club
    for export in exports.EXPORTS.values():
        assert export(club_of(copy), date.max) == export(club_of(club), date.max)


def test_a_new_game_reads_the_same_few_queries_in_a_larger_club(
    club, django_assert_max_num_queries
):
    for _ in range(6):
        played(club)
    before = club_of(club)
    played(club, day=JANUARY)
    with django_assert_max_num_queries(32):
        after = club_of(club)
    assert all(after.by_number[n] is before.by_number[n] for n in range(1, 7))
