import pytest
from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.http import Http404

from organising.history.undoing import check_undo, undo
from penalties.models import Penalty
from scoring.services.tables import confirm_table, reopen_table
from tests import factories as f
from tests.support.refusals import refusal
from tests.support.views import framed
from tournament.access import actor_for, staff_page
from tournament.errors import Forbidden, Gone
from tournament.rights import CONSOLE, TABLE, Actor, Right, Role
from tournament.services.checks import check_open


@pytest.fixture
def event(db):
    return f.make_tournament()


def last(event):
    return event.entries.first()


def penalise(event, table):
    f.penalise(event, 4 * table, "false-hu-invalid")


def reopen(event, table):
    f.finish(f.table(event, number=table))
    confirm_table(f.table(event, number=table), by=CONSOLE)
    reopen_table(f.table(event, number=table), by=CONSOLE, reason="Miscounted")


@pytest.mark.parametrize("rule", [penalise, reopen])
def test_a_playing_referee_undoes_rulings_at_other_tables_but_not_at_their_own(event, rule):
    playing = f.make_staff(event, Role.HEAD_REFEREE, player=f.player(event, 1)).actor
    rule(event, table=1)
    assert refusal(undo, last(event), by=playing) == (403, "own-table", None)
    rule(event, table=2)
    entry = last(event)
    assert undo(entry, by=playing).undoes == entry.revision


def test_a_playing_referee_takes_back_a_hand_that_they_entered_at_their_own_table(event):
    playing = f.make_staff(event, player=f.player(event, 1)).actor
    f.play(f.table(event), f.DRAW, by=playing)
    undo(last(event), by=playing)
    assert not f.table(event).hands.exists()


def test_asking_whether_an_undo_is_allowed_changes_nothing(event):
    referee = f.make_staff(event).actor
    penalise(event, table=1)
    entry = last(event)
    assert refusal(check_undo, entry, referee) == (403, "forbidden", None)
    check_undo(entry, CONSOLE)
    assert (Penalty.objects.count(), last(event)) == (1, entry)
    assert undo(entry, by=CONSOLE, reason="Wrong table").reason == "Wrong table"
    assert refusal(undo, entry, by=CONSOLE) == (400, "undone", None)


def test_an_organiser_undoes_neither_the_tournament_nor_their_own_role(event):
    ann = f.make_staff(event, Role.ORGANISER).actor
    anns = last(event)
    f.make_staff(event, Role.ORGANISER)
    assert undo(last(event), by=ann)
    assert refusal(undo, anns, by=ann) == (400, "own-role", None)
    assert refusal(undo, event.entries.get(action="create"), by=ann) == (400, "first", None)


def test_a_tables_phone_writes_to_its_own_table_once_that_is_published(event):
    f.seat(event, 2, [[1, 2, 3, 4]], publish=False)
    phone = Actor("Table 1", TABLE, table_id=f.table(event).pk)
    check_open(f.table(event), phone)
    assert refusal(check_open, f.table(event, number=2), phone) == (403, "other-table", None)
    assert refusal(check_open, f.table(event, 2), CONSOLE) == (400, "draft", None)


def test_the_sites_administrator_acts_as_an_organiser_under_their_own_name(event, rf):
    request = rf.get("/")
    request.user = User.objects.create_superuser("root", first_name="Ada", last_name="Min")
    organiser = Actor("Ada Min", Role.ORGANISER, event.pk, user_id=request.user.pk)
    assert actor_for(request, event) == organiser


def open_page(rf, user, view=framed):
    request = rf.get("/here/")
    request.user = user
    return staff_page(Right.OVERSEE)(view)(request, "open", number=3)


def test_a_staff_page_opens_for_a_role_with_the_right_and_is_never_cached(event, rf):
    f.make_tournament("other")
    f.edit(event, time_zone="Asia/Tokyo")
    head = f.make_staff(event, Role.HEAD_REFEREE)
    response = open_page(rf, head.user)
    assert (response.given[1:], response.text) == ((event, head.actor), "open 3 Asia/Tokyo")
    assert "no-store" in response["Cache-Control"]


def test_a_staff_page_is_shut_to_everyone_else(event, rf):
    assert open_page(rf, AnonymousUser()).url == "/sign-in/?next=/here/"
    f.make_staff(event, Role.ORGANISER)
    referee, revoked = f.make_staff(event), f.make_staff(event, Role.ORGANISER, revoked=True)
    stranger = f.make_staff(f.make_tournament("other"), Role.ORGANISER)
    for staff in (referee, revoked, stranger):
        with pytest.raises(PermissionDenied):
            open_page(rf, staff.user)
    f.edit(event, private=True)
    with pytest.raises(Http404):
        open_page(rf, stranger.user)


@pytest.mark.parametrize(("refused", "shown"), [(Forbidden, PermissionDenied), (Gone, Http404)])
def test_a_staff_page_passes_on_why_a_service_refused(event, rf, refused, shown):
    def view(*given, number):
        raise refused("code", "The reason.")

    with pytest.raises(shown, match="The reason"):
        open_page(rf, f.make_staff(event, Role.ORGANISER).user, view)


def test_an_empty_chair_does_not_make_a_referee_partial(db):
    event = f.make_tournament(players=3, seated=0)
    f.seat(event, 1, [[1, 2, 3, None]])
    assert f.penalise(event, 1, "late-claim", by=f.make_staff(event).actor).pk
