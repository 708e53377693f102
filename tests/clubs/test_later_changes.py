"""A game that is started again, ruled on, or closed, and figures that outlast a hand."""

from datetime import date

import pytest
from django.core.management import call_command

from clubs import exports
from clubs.preloading import preload
from clubs.read_model import club_of
from clubs.services.games import Doubt, enter_totals
from clubs.services.seasons import save_season
from games.fouls import Foul
from organising.backups.restoring import restore
from scoring.services.rulings import give_penalty
from tests.clubs.club_factories import make_club, member, phone, played, ratings, seen, start
from tests.factories import edit, play, win
from tournament.errors import Refused
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return make_club()


def test_a_game_that_is_started_again_with_another_length_asks_which_holds(club):
    first = start(club, winds=4)
    with pytest.raises(Doubt, match="whose wind rounds are 4"):
        start(club, winds=1)
    assert played(club, points=(161, -161, 0, 0), winds=1, sure=True) == first
    assert ratings(club)["A"] == 4  # 161 × 4 / 161


def test_members_cannot_take_back_the_secretarys_ruling_on_the_totals(club):
    play(table := start(club, winds=1), *[win(8, 0)] * 4)
    client, path = phone(club), "/c/jade/play/games/1/"
    shown = seen(client, path)
    enter_totals(table, [161, -161, 0, 0], by=CONSOLE, sure=True)
    table.refresh_from_db()
    client.post(path, {"clear": "1", "seen": f"{shown.partition('-')[0]}-{table.revision}"})
    assert ratings(club)["A"] == 4
    assert client.post("/c/jade/play/pad/1/entries/").status_code == 403


def test_members_read_the_notes_on_penalties_only_in_games_that_are_open_to_them(club):
    played(club, day=date(2025, 1, 7))
    play(start(club), win(8, 0))
    for game in (1, 2):
        foul = Foul(0, "other", member(club, "A").pk, session=game, points=10, note="Rude")
        give_penalty(club, foul, by=CONSOLE)
    client = phone(club)
    old, new = (
        client.get(f"/c/jade/play/pad/{game}/state/").json()["session"]["tables"][0]
        for game in (1, 2)
    )
    assert [table["fouls"][0]["note"] for table in (old, new)] == ["", "Rude"]
    assert new["hands"][0]["locked"]  # the secretary entered it


@pytest.mark.parametrize("game", [None, 1])
def test_a_penalty_that_would_count_in_no_game_is_refused(club, game):
    played(club)
    foul = Foul(0, "other", member(club, "H").pk, session=game, points=5)
    with pytest.raises(Refused, match="counts in one game"):
        give_penalty(club, foul, by=CONSOLE)


def test_a_tournaments_backup_cannot_replace_a_club(club, tmp_path):
    call_command("create", "open", "--sessions", "1")
    call_command("backup", "open", "-o", str(path := tmp_path / "backup"))
    with path.open("rb") as file, pytest.raises(Refused, match="each other’s place"):
        restore(file, by=CONSOLE, slug="jade", replace=True)


def test_ties_can_go_by_hands_won(club):
    play(start(club, winds=1), win(88, 0), *[win(8, 1)] * 3)
    season = save_season(club, {"table_points": [1, 1], "ties": "hands"}, by=CONSOLE)
    listing = exports.ladder(club_of(club), season=season)
    column = listing.columns.index("hands_won")
    assert [(*row[:2], row[column]) for row in listing.rows[:2]] == [(1, "B", 3), (2, "A", 1)]


def test_a_hand_in_play_spares_the_replay_but_a_new_name_or_result_does_not(club):
    played(club)
    before = club_of(club).ratings
    play(table := start(club, winds=1), win(8, 0))
    assert club_of(club).ratings is before
    edit(member(club, "A"), name="Ann")
    assert club_of(club).ratings[0].player.name == "Ann"
    enter_totals(table, [-900, 900, 0, 0], by=CONSOLE, sure=True)
    assert club_of(club).ratings[0].player.name == "B"


def test_a_preloaded_club_costs_its_first_reader_one_query(club, django_assert_num_queries):
    played(club)
    preload()
    with django_assert_num_queries(1):
        assert len(club_of(club).ratings) == 4
