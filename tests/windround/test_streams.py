import threading
from contextlib import ExitStack

import pytest

from tests.factories import DRAW, edit, make_staff, make_tournament, play, table
from tests.support.servers import Site, eventually
from tests.support.streams import Stream
from windround.front import notifier, streams, watcher

EVENTS, STAFF_EVENTS = "/t/open/events/", "/t/open/manage/events/"


@pytest.fixture
def tournament(transactional_db):
    return make_tournament(sessions=2, seated=2)


def now(tournament):
    tournament.refresh_from_db()
    return tournament


def signed_in(client, tournament):
    client.force_login(make_staff(tournament).user)
    return {"Cookie": f"sessionid={client.cookies['sessionid'].value}"}


def test_a_hand_reaches_every_viewer_and_none_holds_a_thread(site, tournament):
    threads = threading.active_count()
    with ExitStack() as stack:
        viewers = [stack.enter_context(Stream(site, EVENTS)) for _ in range(40)]
        play(table(tournament), DRAW)
        assert {viewer.next_revision() for viewer in viewers} == {now(tournament).public_revision}
        assert threading.active_count() <= threads + 1
    eventually(lambda: not site.front.streams.audiences)


def test_a_viewer_who_missed_a_change_hears_at_once(site, tournament):
    for path, headers in [(f"{EVENTS}?revision=0", {}), (EVENTS, {"Last-Event-ID": "0"})]:
        with Stream(site, path, headers) as viewer:
            assert viewer.next_revision() == now(tournament).public_revision


def test_a_hidden_hand_stirs_the_staff_and_not_the_public(site, tournament, client):
    cookie = signed_in(client, tournament)
    before = edit(tournament, hidden_from=2).public_revision
    with Stream(site, EVENTS) as viewer, Stream(site, STAFF_EVENTS, cookie) as referee:
        play(table(tournament, session=2), DRAW)
        assert referee.next_revision() == now(tournament).revision
        edit(tournament, hidden_from=None)
        assert viewer.next_revision() == before + 1


def test_no_request_is_let_in_on_an_older_reading_than_the_streams_had(
    site, tournament, monkeypatch
):
    monkeypatch.setattr(watcher, "FRESH_SECONDS", 60)
    with Stream(site, EVENTS) as viewer:
        edit(tournament, private=True)
        assert viewer.next_revision() is None
    assert site.get(EVENTS).status == 404


def test_going_private_ends_the_streams_of_all_but_staff(site, tournament, client):
    stranger = signed_in(client, make_tournament("other"))
    assert site.get(STAFF_EVENTS, stranger).status == 403
    assert site.get("/t/nobody/events/").status == 404
    with Stream(site, EVENTS) as viewer:
        edit(tournament, private=True)
        assert viewer.next_revision() is None
    assert site.get(EVENTS).status == 404
    with Stream(site, EVENTS, signed_in(client, tournament)) as referee:
        play(table(tournament), DRAW)
        assert referee.next_revision() == now(tournament).public_revision


def test_streams_have_a_limit_and_do_not_delay_the_end(site, tournament, monkeypatch, caplog):
    monkeypatch.setattr(streams, "MAX_STREAMS_PER_ADDRESS", 1)
    site.server.config.timeout_graceful_shutdown = 20  # only a stream would take that long
    with Stream(site, EVENTS) as viewer:
        assert site.get(EVENTS).status == 429
        site.stop()
        assert viewer.next_revision() is None
    assert "Cancel" not in caplog.text


def test_redis_wakes_another_process_which_goes_on_without_it(
    tournament, redis_server, settings, monkeypatch
):
    settings.REDIS_URL = redis_server.url
    monkeypatch.setattr(watcher, "POLL_SECONDS", 3600)
    monkeypatch.setattr(streams, "SHORTEST_GAP_SECONDS", 0)
    monkeypatch.setattr(notifier, "SILENT_SECONDS", 30)
    one, other = Site(), Site()
    with ExitStack() as stack:
        for site in (one, other):
            site.start()
            stack.callback(site.stop)
            eventually(lambda site=site: site.front.bell.connected)
        viewer = stack.enter_context(Stream(other, EVENTS))
        play(table(tournament), DRAW)
        monkeypatch.setattr(watcher, "POLL_SECONDS", 0.05)  # once it has been woken
        one.request("POST", "/any/write/")
        assert viewer.next_revision() == now(tournament).public_revision

        redis_server.kill()
        play(table(tournament), DRAW)
        assert viewer.next_revision() == now(tournament).public_revision
