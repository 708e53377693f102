import gc
import weakref

import pytest

from publishing.live.watched import Address, WatchedPage, latest_public
from publishing.public import memo, pieces
from tests import factories as f

pytestmark = pytest.mark.django_db
PAGES = ["", "standings/now/", "tables/", "players/1/", "sessions/1/tables/1/", "statistics/"]


def test_a_page_is_the_same_however_much_of_it_goes_by_placeholders(client, monkeypatch):
    names = ["<kept-piece 0>", "<kept-piece 99>", "Zoë", "<rank>"]
    event = f.make_tournament(players=[{"name": name} for name in names])
    f.play(f.table(event), f.win(8, 0, 1))
    found = []
    for shortest in (0, 10**9):
        memo.memo_of(latest_public("open")).fragments.clear()
        monkeypatch.setattr(pieces, "SHORTEST_BYTES", shortest)
        found.append([client.get(f"/t/open/{page}").text for page in PAGES])
    assert found[0] == found[1]
    assert "&lt;kept-piece 99&gt;" in found[0][1]
    assert not any("<kept-piece" in text for text in found[0])


def test_an_old_record_is_freed_without_the_garbage_collector():
    event = f.make_tournament()
    watched = [WatchedPage(Address(f"/t/open/{page}", host="testserver")) for page in PAGES]
    records = []
    gc.disable()
    try:
        for _ in range(2):
            f.play(f.table(event), f.win(8, 0, 1))
            record = latest_public("open")
            records.append(weakref.ref(record))
            assert all(page.render(record) for page in watched)
        assert [one() for one in records] == [None, record]
    finally:
        gc.enable()
