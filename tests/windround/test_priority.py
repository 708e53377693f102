from concurrent.futures import ThreadPoolExecutor

from tests.factories import make_tournament
from tests.support.servers import eventually
from windround.front import app


def test_a_page_that_refreshes_itself_waits_for_a_write_and_a_tapped_link_does_not(
    site, monkeypatch
):
    monkeypatch.setattr(app, "PATIENT_SECONDS", 60)
    make_tournament()
    write, writing = site.front.precedence.write(), site.front.precedence
    loop = site.loop
    loop.call_soon_threadsafe(write.__enter__)
    eventually(lambda: writing.writes)
    with ThreadPoolExecutor() as phones:
        refetch = phones.submit(site.get, "/t/open/", {"X-Windround-Since": "1"})
        assert site.get("/t/open/").status == 200
        assert not refetch.done()
        loop.call_soon_threadsafe(write.__exit__, None, None, None)
        assert refetch.result().status == 200
