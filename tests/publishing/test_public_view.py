import re
from dataclasses import replace

import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpResponse

from penalties.services.protests import lodge_protest
from penalties.services.rulings import cancel_penalty
from publishing.public import public_page, public_view
from publishing.public.pages import PUBLIC_HEADER
from scoring.read_model import record_of
from scoring.services.finals import make_final
from scoring.services.rulings import rule_on_protest
from scoring.services.tables import confirm_table
from tests import factories as f
from tests.support.views import framed
from tournament.rights import CONSOLE

AFTER_ONE = [(1, 1, 4, 30), (2, 2, 2, 10), (3, 3, 1, -10), (4, 4, 0, -30)]
AFTER_TWO = [(1, 2, 6, 510), (2, 1, 4, -470), (3, 3, 3, 10), (4, 4, 1, -50)]


@pytest.fixture
def event(db):
    """Session 1 is played, and session 2 is seated."""
    event = f.make_tournament(players=4, seated=2)
    f.finish(f.table(event))
    return event


def seen(event):
    return public_view(record_of(event))


def figures(rows):
    return [(row.rank, row.player.number, row.table_points, row.points) for row in rows]


def play_the_last_session(event):
    f.finish(f.table(event, 2), -500, 500, 20, -20)


def shows_the_winners_points(client):
    return re.search(r">\+?510<", client.get("/t/open/standings/").text)


def test_final_standings_are_not_shown_while_results_are_hidden(event, client):
    f.edit(event, hidden_from=2)
    play_the_last_session(event)
    make_final(event, by=CONSOLE)
    assert f.standings(event) == AFTER_TWO
    assert figures(seen(event).standings) == AFTER_ONE
    assert not shows_the_winners_points(client)
    f.edit(event, hidden_from=None)
    assert figures(seen(event).standings) == AFTER_TWO
    assert shows_the_winners_points(client)


def test_a_prize_giving_shows_the_places_called_so_far_without_their_sessions(event):
    f.edit(f.player(event, 1), ema_id="01000001")
    play_the_last_session(event)
    f.edit(event, hidden_from=2, prizes=3)
    assert seen(event).revealed == ()
    f.edit(event, revealed_from=2)
    assert figures(seen(event).revealed) == AFTER_TWO[1:3]
    assert [(row.lines, row.player.ema_id) for row in seen(event).revealed] == [({}, "")] * 2


def test_a_hidden_table_looks_as_it_did_before_play(event):
    f.edit(event, hidden_from=2)
    before = seen(event)
    table = f.table(event, 2)
    f.play(table, f.win(8, f.EAST))
    f.finish(table, 48, -16, -16, -16)
    confirm_table(table, by=CONSOLE)
    upheld = lodge_protest(table, "Miscounted", by=CONSOLE)
    rule_on_protest(upheld, upheld=True, outcome="", by=CONSOLE)
    lodge_protest(table, "Still miscounted", by=CONSOLE)
    after = seen(event)
    assert after.table(2, 1) == before.table(2, 1)
    assert after.revision == record_of(event).public_revision < record_of(event).revision
    shown = after.table(2, 1)
    assert (shown.state, shown.under_protest, shown.hands) == ("open", False, ())
    assert [shown.player_at(seat) for seat in range(4)] == list(after.players)


def test_a_draft_shows_neither_tables_nor_byes(db):
    event = f.make_tournament(players=5, seated=0)
    f.seat(event, 1, [[1, 2, 3, 4]], byes=[5], publish=False)
    assert (seen(event).session(1).tables, seen(event).session(1).byes) == ((), ())


@pytest.mark.parametrize("private", [{"ema_id": "01000001"}, {"checked_in": True}])
def test_a_players_private_details_are_left_out(event, private):
    before = seen(event).players
    f.edit(f.player(event, 1), **private)
    assert seen(event).players == before


def test_only_standing_penalties_of_shown_sessions_are_public_and_without_their_notes(event):
    f.penalise(event, 1, "obstruction", points=11, note="Seen by Bo")
    f.penalise(event, 1, "other", session=None, points=12)
    cancel_penalty(f.penalise(event, 2, "obstruction", points=13), by=CONSOLE)
    play_the_last_session(event)
    f.penalise(event, 1, "obstruction", session=2, points=14)
    f.penalise(event, 1, "other", session=None, points=15)
    assert [(p.foul.points, p.note) for p in seen(event).penalties] == [
        (n, "") for n in (11, 12, 14, 15)
    ]
    f.edit(event, hidden_from=2)
    assert [p.foul.points for p in seen(event).penalties] == [11, 12]


def test_the_desks_business_is_not_public(event):
    busy = replace(record_of(event), waiting={(1, 1): 2}, settled=frozenset({"a query"}))
    assert (public_view(busy).waiting, public_view(busy).settled) == ({}, frozenset())


def test_the_session_now_goes_by_hidden_play(db):
    event = f.make_tournament(players=4, sessions=3, seated=3)
    f.edit(event, hidden_from=1)
    f.finish(f.table(event))
    assert seen(event).now.number == 2


def test_a_public_page_gets_the_public_view_and_may_be_cached_for_everyone(event, rf):
    f.make_tournament("other")
    f.edit(event, time_zone="Asia/Tokyo")
    request = rf.get("/")
    request.user = AnonymousUser()
    response = public_page(framed)(request, "open", number=3)
    assert (response.given, response.text) == ((request, seen(event)), "open 3 Asia/Tokyo")
    assert response[PUBLIC_HEADER] == f"{event.mark}-{seen(event).revision}"
    missing = public_page(lambda *given: HttpResponse(status=404))
    assert PUBLIC_HEADER not in missing(request, "open")


def test_a_private_tournaments_pages_are_for_its_staff_and_are_never_cached(event, rf):
    f.edit(event, private=True)
    request, page = rf.get("/"), public_page(framed)
    request.user = AnonymousUser()
    with pytest.raises(Http404):
        page(request, "open", number=3)
    request.user = f.make_staff(event).user
    response = page(request, "open", number=3)
    assert (PUBLIC_HEADER in response, "no-store" in response["Cache-Control"]) == (False, True)


def test_the_public_sees_the_standings_that_were_made_final(event):
    play_the_last_session(event)
    make_final(event, by=CONSOLE)
    assert seen(event).final_standings == record_of(event).final_standings is not None


def test_a_hidden_table_tells_nothing_of_who_entered_or_confirmed_it(event):
    f.edit(event, hidden_from=1)
    confirm_table(f.table(event), by=CONSOLE)
    shown = seen(event).table(1, 1)
    assert (shown.revision, shown.confirmed, shown.confirmed_by) == (0, False, "")
    assert (shown.entered, shown.upheld) == ((), ())
