"""`windround open`, which is what a download runs when it is double-clicked."""

import gzip
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from django.conf import settings

from tests.promises.record import RELEASES
from tests.support.servers import Address, eventually, free_port
from tournament.addresses import kept_ports
from windround.laptop import ports
from windround.laptop.running_site import Claim, RunningSite


@pytest.fixture
def opened(windround, tmp_path):
    """The addresses that the browser has been given."""
    file, browser = tmp_path / "opened", tmp_path / "browser.py"
    file.touch()
    browser.write_text(f"import sys; print(sys.argv[1], file=open({str(file)!r}, 'a'))")
    windround.env["BROWSER"] = f'"{sys.executable}" "{browser}" %s'
    return lambda: file.read_text().split()


def keep(folder, *numbers):
    folder.mkdir(exist_ok=True)
    (folder / "ports").write_text(" ".join(map(str, numbers)))


@pytest.mark.slow
def test_two_at_once_start_one_site_beside_a_taken_port(windround, opened):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        taken = other_program.getsockname()[1]
        keep(windround.data, taken)
        clicks = [windround.start("open"), windround.start("open")]
        eventually(lambda: len(opened()) == 2, 120)
    (link,) = {urlsplit(one) for one in opened()}
    site = Address()
    site.port = link.port
    assert "Make the first account" in site.get(link.path).text
    assert kept_ports(windround.data) == [link.port, taken]

    (second,) = eventually(lambda: [one for one in clicks if one.process.poll() == 0])
    (first,) = set(clicks) - {second}
    assert "already running" in second.output
    for words in ("firewall", "To stop, close this window", f"Another program has port {taken}"):
        assert words in first.output
    assert "\x1b" not in first.output


def test_a_newer_release_leaves_the_data_of_a_running_one_alone(windround, opened):
    with closing(Claim(windround.data)) as older:
        older.publish(RunningSite("http://localhost:8000/", "0.0.1"))
        done = windround("open", check=False)
    assert done.returncode == 1
    assert "Windround 0.0.1 is running" in done.stderr
    assert not (windround.data / "windround.sqlite3").exists()
    assert opened() == []


def test_a_site_whose_folder_has_gone_is_not_opened(windround, opened, tmp_path):
    with closing(Claim(windround.data)) as moved:
        moved.publish(RunningSite("http://localhost:8000/", settings.RELEASE, str(tmp_path / "x")))
        done = windround("open", check=False)
    assert (done.returncode, opened()) == (1, [])
    assert "moved or deleted" in done.stderr


def test_a_site_that_was_killed_does_not_count_as_running(tmp_path):
    killed, next_one = Claim(tmp_path), Claim(tmp_path)
    killed.publish(RunningSite("http://localhost:8000/", "1"))
    assert not next_one.take()
    killed.lock.release()
    with closing(next_one):
        assert next_one.take()
        assert next_one.holder() is None


def ports_served(folder):
    with ExitStack() as stack:
        listeners = [stack.enter_context(one) for one in ports.listen("127.0.0.1", folder)]
        return [one.getsockname()[1] for one in listeners]


def test_the_port_that_it_gave_way_to_is_kept(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        monkeypatch.setattr(ports, "FIRST", other_program.getsockname()[1])
        (port,) = ports_served(tmp_path)
    assert port > ports.FIRST
    assert ports_served(tmp_path) == [port]


def test_codes_printed_before_and_after_a_move_both_work_once_the_port_is_free(tmp_path):
    keep(tmp_path, old := free_port())
    with socket.create_server(("127.0.0.1", old)):
        (new,) = ports_served(tmp_path)
    assert ports_served(tmp_path) == [new, old]


def test_a_damaged_list_of_ports_is_passed_over(tmp_path):
    (tmp_path / "ports").write_bytes(b"\0\xff 99999 0 -1")
    assert kept_ports(tmp_path) == []


@pytest.mark.no_database
def test_the_database_is_not_upgraded_under_an_older_release_that_takes_no_lock(windround):
    windround.env.pop("DATABASE_URL", None)
    windround.data.mkdir()
    packed = (RELEASES / "0.1.0" / "windround.sqlite3.gz").read_bytes()
    (file := windround.data / "windround.sqlite3").write_bytes(gzip.decompress(packed))
    with closing(sqlite3.connect(file)) as older:
        older.execute("PRAGMA journal_mode=WAL")
        applied = older.execute("SELECT count(*) FROM django_migrations").fetchall()
        assert "Stop the older Windround" in windround("verify", "final", check=False).stderr
        assert older.execute("SELECT count(*) FROM django_migrations").fetchall() == applied
    assert "Upgrading" in windround("verify", "final", check=False).stderr
