"""A corrected name is corrected everywhere, whichever way it comes in."""

import json

import pytest

from organising.history.undoing import Blocked, undo
from tests import factories as make
from tests.organising.importing.helpers import exported, load
from tournament.names import Name
from tournament.rights import CONSOLE
from tournament.services.players import add_players

CHECK, NAMES = "export/ema/check/", "export/ema/names/"


@pytest.fixture
def event(db):
    people = [{"name": "Novak Jan", "first_name": "Jan", "last_name": "Novak"}]
    return make.make_tournament(players=people, seated=0)


def told(event):
    """The name in the standings, and in the report."""
    [standing], [row] = (json.loads(exported(event, kind, "json")) for kind in ("standings", "ema"))
    return standing["name"], row["Player's first name"], row["Player's last name"]


def on_names_page(event, **typed):
    handle = make.player(event, 1).local_id
    return {f"{field}-{handle}": value for field, value in typed.items()}


OLD, NEW = ("Novak Jan", "Jan", "NOVAK"), ("Nowak Jan", "Jan", "NOWAK")


@pytest.mark.parametrize("typed", [{"name": "Nowak Jan"}, {"last_name": "Nowak"}])
def test_on_the_player_s_page_and_back_by_undo(event, organiser, typed):
    organiser.edits("players/1/", **typed)
    assert told(event) == NEW
    organiser.undoes()
    assert told(event) == OLD


def test_a_name_that_no_longer_splits_says_so(event, organiser):
    assert "Say again which is the first name" in organiser.edits("players/1/", name="Ola Berg")
    assert told(event) == ("Ola Berg", "", "OLA BERG")


def test_on_the_page_of_names_and_back_again(event, organiser):
    organiser.edits(NAMES, **on_names_page(event, last_name="Nowak"))
    assert told(event) == NEW
    organiser.edits(NAMES, **on_names_page(event, last_name="Novak"))
    assert told(event) == OLD


def test_an_old_page_of_names_does_not_bring_back_the_old_name(event, organiser):
    organiser.sees(NAMES)
    stale = organiser.form()
    organiser.edits("players/1/", name="Nowak Jan")
    organiser.sends(NAMES, **stale | on_names_page(event, country="CZ"))
    assert (told(event), make.player(event, 1).country) == (NEW, "CZ")


@pytest.mark.parametrize(
    "file",
    [
        "number,name\n1,Nowak Jan",
        "number,first_name,last_name\n1,Jan,Nowak",
        "number,name,first_name,last_name\n1,Nowak Jan,Jan,Novak",
        "number,name,first_name,last_name\n1,Novak Jan,Jan,Nowak",
    ],
)
def test_by_a_file_however_often_it_is_imported(event, file):
    report = load(event, "players", file)
    assert ["does not match" in w.text for w in report.warnings] == [True] * ("Novak" in file)
    assert told(event) == NEW
    assert load(event, "players", file).entry is None
    undo(report.entry, by=CONSOLE)
    assert told(event) == OLD


def test_a_file_with_another_person_s_name_over_the_old_parts_keeps_the_new_name(event):
    for _ in range(2):
        load(event, "players", "number,name,first_name,last_name\n1,Ola Berg,Jan,Novak")
        assert told(event) == ("Ola Berg", "", "OLA BERG")


def test_two_old_spellings_are_pointed_out_and_either_can_be_chosen(event, organiser):
    make.edit(make.player(event, 1), name="Nowak Jan")
    assert "do not match the name, so the name is reported whole (1) Nowak Jan" in organiser.sees(
        CHECK
    )
    assert told(event) == ("Nowak Jan", "", "NOWAK JAN")
    assert "do not match" in organiser.edits(NAMES)
    assert "do not match" not in organiser.edits(NAMES, **on_names_page(event, last_name="Nowak"))
    assert told(event) == NEW

    make.edit(make.player(event, 1), last_name="Novak")
    organiser.edits(NAMES, f"use-parts-{make.player(event, 1).local_id}")
    assert told(event) == OLD


def test_a_chinese_name_is_reported_in_the_letters_that_were_given_for_it(event, organiser):
    organiser.edits("players/1/", name="李梅")
    text = organiser.edits(NAMES, **on_names_page(event, first_name="Mei", last_name="Li"))
    assert "another script" in text
    assert Name.of(make.player(event, 1)) == ("李梅", "Mei", "Li")
    assert told(event) == ("李梅", "Mei", "LI")


def test_a_corrected_name_cannot_be_undone_once_it_has_been_split(event):
    [ann] = add_players(event, [{"name": "Ann Lee"}], by=CONSOLE)
    make.edit(ann, name="Ann Li")
    correction = event.entries.first()
    make.edit(ann, first_name="Ann", last_name="Li")
    split = event.entries.first()
    make.edit(ann, checked_in=True)
    with pytest.raises(Blocked) as refusal:
        undo(correction, by=CONSOLE)
    assert refusal.value.entries == [split]
    undo(split, by=CONSOLE)
    undo(correction, by=CONSOLE)
    assert Name.of(make.player(event, ann.number)) == Name("Ann Lee")
