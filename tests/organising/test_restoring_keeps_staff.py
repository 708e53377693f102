"""A referee who also plays is still that player after a restore."""

import io

import pytest

from organising.backups import saving
from organising.backups.restoring import restore
from tests import factories as make
from tournament.rights import CONSOLE
from tournament.services.players import add_players


@pytest.fixture
def event(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return make.make_tournament()


def backup_of(tournament):
    file = io.BytesIO()
    saving.save(tournament, file)
    file.seek(0)
    return file


def staff_after(backup):
    restored = restore(backup, by=CONSOLE, slug="open", replace=True).tournament
    return [(one.name, one.player and one.player.name) for one in restored.staff_set.all()]


@pytest.mark.parametrize("since", [{"number": 99}, {"name": "Mei Lin"}])
def test_after_a_draw_or_a_corrected_name(event, since):
    make.make_staff(event, name="Ann", player=make.player(event, 1))
    backup = backup_of(event)
    make.edit(make.player(event, 1), **since)
    assert staff_after(backup) == [("Ann", "Player 1")]


def test_a_renamed_referee_is_listed_once(event):
    ann = make.make_staff(event, name="Ann")
    backup = backup_of(event)
    make.edit(ann, name="Anna")
    assert staff_after(backup) == [("Anna", None)]


def test_another_event_s_player_with_that_id_is_someone_else(event):
    make.make_staff(event, name="Ann", player=make.player(event, 1))
    other = make.make_tournament("cup", players=[{"name": f"Guest {n}"} for n in range(8)])
    assert make.player(other, 1).local_id == make.player(event, 1).local_id
    assert staff_after(backup_of(other)) == [("Ann", None)]


def test_so_is_one_who_entered_a_copy_of_this_event(event):
    copy = restore(backup_of(event), by=CONSOLE, slug="copy").tournament
    [ours] = add_players(event, [{"name": "Ann"}], by=CONSOLE)
    [theirs] = add_players(copy, [{"name": "Bob"}], by=CONSOLE)
    assert ours.local_id == theirs.local_id
    make.make_staff(event, name="Ann", player=ours)
    assert staff_after(backup_of(copy)) == [("Ann", None)]
