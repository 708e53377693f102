"""The promised commands, against a real server over a real socket, and the thread that sends."""

import io
import threading

from django.core.management import call_command
from django.db import connections

from mirroring import background
from mirroring.sole import sole_process
from tests import factories as make
from tests.mirroring import sites
from tests.support.servers import eventually


def mirror(*arguments):
    call_command("mirror", *arguments, stdout=(said := io.StringIO()), stderr=io.StringIO())
    return said.getvalue()


def test_a_serving_site_keeps_its_copy_up_to_date(site, new_site, monkeypatch):
    laptop = new_site("http://laptop.test")
    laptop.settings = {}  # the server's thread shares them
    path, stop, threads = laptop.database.settings_dict["NAME"], threading.Event(), []

    def on_the_laptop(work):
        def run(*arguments):
            threads.append(threading.current_thread())
            with sites.using(sites.database_at(path)):
                work(*arguments)

        return run

    for name in ("run", "_prove"):  # each has a thread of its own
        work = getattr(background.Schedule, name)
        monkeypatch.setattr(background.Schedule, name, on_the_laptop(work))
    monkeypatch.setattr(background, "LOOK_SECONDS", 0.05)
    serving = threading.Thread(target=on_the_laptop(background.keep_mirrors), args=[stop])
    [code] = mirror("invite", "open").splitlines()
    with laptop:
        tournament = make.make_tournament()
        serving.start()
        try:
            mirror("start", "open", site.local, code)
            for number in (1, 2):
                make.play(make.table(tournament), make.win(8, 0))
                hand = f"/api/v1/tournaments/open/sessions/1/tables/1/hands/{number}/"
                eventually(lambda hand=hand: site.get(hand).status == 200)
            # The sender notes an answer only after the copy has the hand.
            eventually(lambda: f"To {site.local}: The copy is" in mirror("status", "open"))
            mirror("stop", "open")
            assert "no mirror" in mirror("status", "open")
        finally:
            stop.set()
            serving.join()
            for thread in threads:
                thread.join()
    assert "The copy is up to date" in mirror("status", "open")


def test_only_one_process_sends(transactional_db):
    found = []

    def another():
        with sole_process("mirrors") as sole:
            found.append(sole)
        connections.close_all()

    def ask():
        (thread := threading.Thread(target=another)).start()
        thread.join()
        return found[-1]

    with sole_process("mirrors") as sole:
        assert sole and not ask()
    eventually(ask)
