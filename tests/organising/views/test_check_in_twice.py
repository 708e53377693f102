"""A tap on the wrong name, and the second tap that takes it back."""

import pytest

from tests import factories as make


@pytest.fixture
def event(db):
    return make.make_tournament(players=5)


def tap(organiser, event, number=4):
    player = make.player(event, number)
    return organiser.sends(
        "check-in/", **{"away" if player.checked_in else "arrived": player.local_id}
    )


def state(event, number=4):
    player = make.player(event, number)
    return player.checked_in, player.status, player.struck


@pytest.mark.parametrize("how", ["strike", "withdraw"])
def test_two_taps_leave_a_no_show_as_they_were(event, organiser, how):
    organiser.changes(event, 4, how)
    before = state(event), make.standings(event)
    for _ in range(2):
        assert "Checked in Player 4, who is back in the field." in tap(organiser, event)
        assert state(event) == (True, "", False)
        tap(organiser, event, 1)
        organiser.edits("players/4/", club="Owls")
        assert "again" in tap(organiser, event)
        assert (state(event), make.standings(event)) == before


def test_two_taps_leave_withdrawn_someone_who_checked_in_and_then_left(event, organiser):
    tap(organiser, event)
    organiser.changes(event, 4, "strike")
    tap(organiser, event)
    assert "still withdrawn" in tap(organiser, event)
    assert state(event) == (True, "withdrawn", True)


def test_a_tap_that_is_undone_or_comes_from_two_phones_changes_nothing_more(event, organiser):
    organiser.changes(event, 4, "strike")
    who = make.player(event, 4).local_id
    for button in ("arrived", "arrived", "away"):
        organiser.sends("check-in/", **{button: who})
    organiser.undoes()
    assert state(event) == (True, "", False)
    for _ in range(2):
        organiser.sends("check-in/", away=who)
    assert state(event) == (False, "withdrawn", True)
    tap(organiser, event)
    organiser.undoes()
    tap(organiser, event)
    assert state(event) == (True, "", False)


def test_someone_reinstated_on_purpose_stays_in_the_field(event, organiser):
    organiser.changes(event, 4, "strike")
    organiser.changes(event, 4, "reinstate")
    tap(organiser, event)
    tap(organiser, event)
    assert state(event) == (False, "", False)


@pytest.mark.parametrize(
    ("answer", "after"), [("stay", (False, "", False)), ("withdraw", (False, "withdrawn", True))]
)
def test_the_organiser_is_asked_once_the_latecomer_has_played(event, organiser, answer, after):
    organiser.changes(event, 4, "strike")
    tap(organiser, event)
    make.finish(make.table(event))
    assert "Is Player 4 still playing?" in tap(organiser, event)
    assert state(event) == (True, "", False)
    organiser.sends(f"check-in/take-back/{make.player(event, 4).local_id}/", answer)
    assert state(event) == after
