"""Prizes as an organiser gives them, and changes their mind."""

import io
import re
from dataclasses import replace

import pytest
from django.contrib.auth.models import User
from django.test import Client

from organising.backups import saving
from organising.backups.restoring import restore
from organising.prizes import categories, services
from organising.services import entrants, programme, setup
from publishing.pages.prizes import shown
from publishing.printouts.orders import Edition, PrintRequest
from publishing.public import public_view
from scoring.read_model import record_of
from scoring.services.finals import make_final
from tests import factories as f
from tournament.errors import Refused
from tournament.rights import CONSOLE


@pytest.fixture
def event(db):
    """The standings, all hidden, begin 1, 5, 2, 6."""
    people = [{"name": f"Player {n}", "tags": "junior" if n in (3, 8) else ""} for n in range(1, 9)]
    tournament = f.make_tournament(players=people, sessions=1, hidden_from=1)
    f.finish(f.table(tournament, number=1), 90, 20, -40, -70)
    f.finish(f.table(tournament, number=2), 50, 10, -20, -40)
    return tournament


@pytest.fixture
def chosen(event):
    categories.add(event, "tag", {"subject": "junior"}, by=CONSOLE)
    categories.add(event, "places", {"places": 2}, by=CONSOLE)
    return event


def winners(record):
    return [(p.category.kind, p.place, *(w.who.number for w in p.winners)) for p in record.prizes]


def public(tournament):
    """The winners whom the public can learn of. Every way to them must agree."""
    visitor = Client()
    listed = visitor.get("/api/v1/tournaments/open/prizes/").json()["results"]
    numbers = [winner["player"] for prize in listed for winner in prize["winners"]]
    assert named(visitor.get("/t/open/prizes/").text) == numbers
    try:
        paper = Edition(tournament, PrintRequest("prizes", public=True)).shown
    except Refused:
        paper = ""
    assert named(paper) == numbers
    return numbers


def named(text):
    return [int(number) for number in re.findall(r"Player (\d)", text)]


def on_screen():
    return named(Client().get("/t/open/screen/").text)


def next_key(organiser):
    organiser.sees("screen/")
    return re.search(r'name="call" value="(\w+)"', organiser.html)[1]


def calls(organiser):
    return organiser.sends("screen/", call=next_key(organiser))


def test_the_public_learns_each_winner_only_as_it_is_called(organiser, chosen):
    assert public(chosen) == []
    organiser.sends("screen/", prizes="")
    assert (public(chosen), on_screen()) == ([], [])
    for seen, screen in [([3], [3]), ([5, 3], [5]), ([1, 5, 3], [1, 5])]:
        calls(organiser)
        assert (public(chosen), on_screen()) == (seen, screen)
    assert not any(row.played for row in public_view(record_of(chosen)).standings)
    organiser.sends("screen/", "all-called", end="show-all")
    assert public(chosen) == [1, 5, 3]
    setup.hide_from(chosen, 1, by=CONSOLE)
    assert public(chosen) == []


def test_two_devices_that_press_next_reveal_one_prize(organiser, chosen):
    organiser.sends("screen/", prizes="")
    key = next_key(organiser)
    organiser.sends("screen/", call=key)
    organiser.sends("screen/", call=key)
    organiser.sends("screen/", prizes="")  # a device that still offers to begin
    assert "does not say which prize" in organiser.sends("screen/", reveal=2)
    assert "still to be called" in organiser.sends("screen/", "all-called", end="show-all")
    assert public(chosen) == [3]
    organiser.sends("screen/", **{"take-back": key})
    assert (public(chosen), next_key(organiser)) == ([], key)


def test_a_correction_takes_a_called_prize_back_and_gives_nobody_away(organiser, chosen):
    organiser.sends("screen/", prizes="")
    calls(organiser), calls(organiser)
    stale, revision = next_key(organiser), record_of(chosen).public_revision
    f.finish(f.table(chosen, number=2), 120, 10, -60, -70)  # player 5 now beats player 1
    assert record_of(chosen).public_revision > revision
    assert public(chosen) == [3]
    page = organiser.sends("screen/", call=stale)
    assert "not the next one" in page
    assert "place 2: you called Player 5. That has changed since" in page
    assert "has changed since" not in calls(organiser)
    assert public(chosen) == [1, 3]


def test_a_category_added_to_a_plain_prize_giving_keeps_the_places_called(organiser, event):
    organiser.sends("screen/", prizes=3)
    calls(organiser)
    organiser.sends("prizes/add/?kind=tag", subject="junior", places=1)
    assert (public(event), on_screen()) == ([2], [2])
    calls(organiser), calls(organiser)
    assert public(event) == [5, 2, 3]


def test_a_category_added_after_publishing_waits_for_its_own_call(organiser, chosen):
    assert "would give them away" in organiser.sends("prizes/", publish="yes")
    setup.hide_from(chosen, None, by=CONSOLE)
    organiser.sends("prizes/", publish="yes")
    organiser.sends("prizes/add/?kind=named", title="Fair play")
    row = chosen.prizecategory_set.last()
    organiser.sends("prizes/", category=row.local_id, name=f.player(chosen, 4).local_id)
    assert public(chosen) == [1, 5, 3]
    organiser.sends("screen/", prizes="")
    assert "Every prize has been called" in calls(organiser)
    assert public(chosen) == [1, 5, 3, 4]


def test_a_struck_winner_gives_way_and_it_can_be_undone_when_final(organiser, chosen):
    make_final(chosen, by=CONSOLE)
    row = chosen.prizecategory_set.get(kind="tag")
    page = organiser.sends("prizes/", category=row.local_id, strike=f.player(chosen, 3).local_id)
    assert "Struck Player 3 from the prize “Best junior”." in page
    assert winners(record_of(chosen))[-1] == ("tag", 1, 8)
    organiser.sends(f"prizes/{row.local_id}/", "remove")
    organiser.undoes()
    assert winners(record_of(chosen))[-1] == ("tag", 1, 8)
    organiser.sends("prizes/", category=row.local_id, restore=f.player(chosen, 3).local_id)
    assert winners(record_of(chosen))[-1] == ("tag", 1, 3)


def test_the_struck_and_the_disqualified_win_nothing(chosen):
    entrants.withdraw(f.player(chosen, 1), strike=True, by=CONSOLE)
    f.penalise(chosen, 3, "disqualified", session=None, after_session=1)
    assert winners(record_of(chosen)) == [("places", 1, 5), ("places", 2, 2), ("tag", 1, 8)]


def test_a_category_that_totals_cannot_decide_says_so(organiser, chosen):
    page = organiser.sends("prizes/add/?kind=chicken-hands", places=1)
    assert "cannot be decided from totals. Tables entered by totals: 2 of 2." in page
    assert "are not called: Most chicken hands." in organiser.sees("screen/")
    assert "on the list already" in organiser.sends("prizes/add/?kind=chicken-hands", places=1)


def test_tags_in_bulk_keep_another_devices_changes_and_stay_private(organiser, chosen):
    organiser.sees("players/tags/?tag=Junior")
    had = organiser.form()["had"]
    organiser.edits("players/2/", tags=" newcomer; junior ,JUNIOR")
    revision = record_of(chosen).public_revision
    ticked = [f"id{f.player(chosen, number).local_id}" for number in (7, 8)]
    organiser.sends("players/tags/?tag=Junior", had=had, player=ticked)
    record = record_of(chosen)
    assert {p.number: p.tags for p in record.players.values() if p.tags} == {
        2: ("newcomer", "junior"),
        7: ("Junior",),
        8: ("junior",),
    }
    assert record.public_revision > revision  # a published prize may have moved
    assert not any(player.tags for player in public_view(record).players.values())


def test_a_backup_holds_a_prize_giving_and_a_copy_only_its_set_up(chosen):
    categories.change_settings(chosen, ties="standings", one_prize=True, by=CONSOLE)
    categories.rule_on(chosen.prizecategory_set.last(), f.player(chosen, 3), False, by=CONSOLE)
    services.begin(chosen, by=CONSOLE)
    services.call(chosen, services.waiting(record_of(chosen))[0].key, by=CONSOLE)
    saving.save(chosen, file := io.BytesIO())
    spare = record_of(restore(file, slug="spare", by=CONSOLE).tournament)
    assert winners(spare) == winners(record_of(chosen))
    assert winners(public_view(spare)) == [("tag", 1, 8)]

    copy = record_of(
        setup.found(User.objects.create_user("bo"), "next", like=chosen, with_players=True)
    )
    assert [(c.kind, c.subject, c.places, c.struck) for c in copy.prize_categories] == [
        ("places", "", 2, set()),
        ("tag", "junior", 1, set()),
    ]
    about = copy.tournament
    assert (about.prize_ties, about.one_prize, about.prizes) == ("standings", True, 0)
    assert copy.by_number[3].tags == ("junior",)


def test_the_screen_keeps_all_who_share_a_lower_place_in_sight_or_none(organiser, event):
    f.finish(f.table(event, number=1), 90, 10, -20, -80)  # so 2 and 6 are level, and 3 and 7
    categories.add(event, "places", {"places": 5}, by=CONSOLE)
    organiser.sends("screen/", prizes="")
    calls(organiser), calls(organiser)
    assert on_screen() == [2, 6, 3, 7]
    calls(organiser)
    assert on_screen() == [5, 2, 6]  # there is a line for only one of 3 and 7


def test_a_shared_prize_does_not_lend_one_winners_figures_to_the_others(chosen):
    record = record_of(chosen)
    first, second = record.prizes[:2]
    assert shown(record, first).result == "Table points:\xa04 · Points:\xa0+90"
    assert shown(record, replace(first, winners=first.winners + second.winners)).result == ""


def test_the_organiser_is_told_of_a_session_that_is_not_even_seated(organiser, chosen):
    warning = "Play is not over"
    assert warning not in organiser.sees("screen/")
    programme.add_session(chosen, by=CONSOLE)
    assert warning in organiser.sees("screen/")
    assert warning in organiser.sees("prizes/")
    make_final(chosen, by=CONSOLE)
    assert warning not in organiser.sees("screen/")


def test_the_public_is_told_that_a_prize_leaves_tables_out(db):
    event = f.make_tournament(sessions=2, seated=2)
    f.play(f.table(event), f.win(24, 0))
    f.finish(f.table(event, number=1), 96, -32, -32, -32)
    f.finish(f.table(event, number=2))
    row = categories.add(event, "highest-hand", {}, by=CONSOLE)
    assert "totals: 1 of 2." in str(record_of(event).contests[0].undecided)
    categories.edit(row, {"skip_totals": True}, by=CONSOLE)
    services.end(event, show_all=True, by=CONSOLE)
    caveat = "Tables left out, because they were entered by totals: 1."
    assert caveat in Client().get("/t/open/prizes/").text
    assert caveat in Edition(event, PrintRequest("prizes", public=True)).shown
