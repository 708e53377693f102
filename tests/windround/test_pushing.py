import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest

from organising.services.clock import unpublish
from tests.clubs import club_factories as clubs
from tests.factories import DRAW, edit, finish, make_staff, make_tournament, play, session, table
from tests.support.servers import eventually
from tests.support.streams import Follower, Stream
from tournament.rights import CONSOLE
from windround.front import outlets, pushing, watcher

STANDINGS = "/t/open/standings/"


@pytest.fixture
def tournament(site, monkeypatch):
    monkeypatch.setattr(watcher, "FRESH_SECONDS", -1)
    return make_tournament(sessions=2, seated=2)


@pytest.mark.parametrize("direct", [True, False])
def test_a_viewer_gets_their_own_page_s_changes_and_no_others(
    site, tournament, monkeypatch, direct
):
    if not direct:  # as under an ASGI server of somebody's own
        monkeypatch.setattr(outlets, "TRANSPORT", "absent")
    with Follower(site, "/t/open/sessions/1/tables/2/", {"Accept-Language": "de"}) as viewer:
        play(table(tournament, number=1), DRAW)
        play(table(tournament, number=2), DRAW)
        eventually(lambda: viewer.next() and viewer.text == viewer.fresh())
        play(table(tournament, number=1), DRAW)
        play(table(tournament, number=2), DRAW)
        patch = viewer.next()
        assert viewer.text == viewer.fresh()
        assert len(str(patch["parts"])) < len(viewer.text) / 2
    eventually(lambda: not site.front.streams.pusher.tournaments)
    assert (site.front.streams.pusher.size, site.front.streams.pusher.viewers) == (0, 0)


def test_uvicorn_keeps_nothing_of_a_viewer(site, tournament):
    state = site.server.server_state
    with Follower(site, STANDINGS) as viewer:
        eventually(lambda: site.front.streams.count and not (state.connections or state.tasks))
        finish(table(tournament))
        eventually(lambda: viewer.next() and viewer.text == viewer.fresh())
    eventually(lambda: not site.front.streams.count)


def test_a_viewer_who_missed_a_change_gets_the_whole_page(site, tournament):
    with Follower(site, STANDINGS, meanwhile=lambda: finish(table(tournament))) as viewer:
        assert viewer.next()["from"] == ""
        assert viewer.text == viewer.fresh()


def test_nothing_hidden_is_pushed_even_to_staff(site, tournament, client):
    client.force_login(make_staff(tournament).user)
    cookie = {"Cookie": f"sessionid={client.cookies['sessionid'].value}"}
    edit(tournament, hidden_from=1)
    with Follower(site, f"{STANDINGS}now/", cookie) as viewer:
        finish(table(tournament), 777, -777, 0, 0)
        edit(tournament, name="Renamed")
        viewer.next()
        assert b"Renamed" in viewer.text and b"777" not in viewer.text
        edit(tournament, hidden_from=None)
        viewer.next()
        assert b"777" in viewer.text
    make_tournament("other", private=True)
    for page in ["/t/open/manage/", "/t/other/", "/t/open/nothing/", "/t/open/events/", "//x"]:
        with Stream(
            site, f"/t/open/events/?{urlencode({'page': page, 'revision': 0})}", cookie
        ) as one:
            assert one.next_data().keys() == {"revision"}, page


def test_viewers_of_a_page_that_goes_or_finds_no_room_are_told_revisions(
    site, tournament, monkeypatch
):
    monkeypatch.setattr(pushing, "MAX_PAGES", 1)
    with (
        Follower(site, "/t/open/sessions/2/tables/1/") as viewer,
        Follower(site, STANDINGS) as late,
    ):
        assert late.next().keys() == {"revision"}
        unpublish(session(tournament, 2), by=CONSOLE)
        assert viewer.next().keys() == {"revision"}
        assert site.get(viewer.path).status == 404


def test_a_club_s_pages_are_pushed_too(site, monkeypatch):
    monkeypatch.setattr(watcher, "FRESH_SECONDS", -1)
    club = clubs.make_club()
    with Follower(site, "/c/jade/ratings/") as viewer:
        clubs.played(club)
        eventually(lambda: viewer.next()["parts"] and viewer.text == viewer.fresh())


def test_a_viewer_who_reads_nothing_is_dropped():
    async def unread_at_most():
        ours, theirs = socket.socketpair()
        with theirs:
            loop = asyncio.get_running_loop()
            transport, _ = await loop.connect_accepted_socket(asyncio.Protocol, ours)
            outlet, most = outlets.DirectOutlet(transport), 0
            for _ in range(1000):
                outlet.write(bytes(10_000))
                most = max(most, transport.get_write_buffer_size())
            assert transport.is_closing()
            await asyncio.sleep(0)
        return most

    with ThreadPoolExecutor() as thread:  # Playwright may have a loop in this one
        assert (
            thread.submit(asyncio.run, unread_at_most()).result()
            < outlets.MAX_UNREAD_BYTES + 11_000
        )
