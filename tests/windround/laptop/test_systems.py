"""What differs on Windows and macOS, as far as any system can check it."""

import io
import os
import socket
import sqlite3
import sys
from contextlib import closing
from ctypes.macholib.dyld import dyld_find
from datetime import timedelta
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from django.db import connection
from django.utils import timezone

from bundling.trial.main_job import reset_connections
from organising.services import clock
from tests import factories as make
from tests.support.servers import Site
from tournament import addresses, storage
from tournament.rights import CONSOLE
from windround import server
from windround.laptop import awake, console, data_safety, homebrew
from windround.settings import _database


def test_connections_that_are_reset_leave_the_site_listening(transactional_db, monkeypatch):
    """Linux hands over a connection that has been reset, so Windows' errors are put in."""
    errors = [ConnectionResetError(), OSError(10057, "Not connected")] * 250
    accept = socket.socket.accept

    def accept_as_on_windows(listener):
        if errors:
            raise errors.pop()
        return accept(listener)

    monkeypatch.setattr(server.Server, "accepts_in_threads", True)
    monkeypatch.setattr(socket.socket, "accept", accept_as_on_windows)
    site = Site()
    site.start()
    try:
        reset_connections(site.port)
        assert (site.get("/sign-in/").status, errors) == (200, [])
    finally:
        site.stop()
    assert not site.thread.is_alive()
    assert not site.server.acceptors[0].thread.is_alive()


def test_the_switch_interval_is_a_whole_millisecond_on_windows():
    assert int(server.switch_interval("win32") * 1_000_000) // 1000 == 1
    assert server.switch_interval("linux") < 0.001


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "env", "takes_codes", "coloured"),
    [
        (Terminal, {}, True, True),
        (Terminal, {}, False, False),
        (Terminal, {"NO_COLOR": "1"}, True, False),
        (Terminal, {"TERM": "dumb"}, True, False),
        (io.StringIO, {}, True, False),
    ],
)
def test_colours_go_only_where_they_are_taken(monkeypatch, stream, env, takes_codes, coloured):
    for name, value in ({"TERM": "xterm", "NO_COLOR": ""} | env).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(console, "_change_mode", lambda *_, **__: takes_codes)
    shown = console.printable(addresses.terminal_qr("http://192.0.2.1:8000/"), stream())
    assert ("\x1b" in shown, "█" in shown) == (coloured, True)


def test_sqlite_asks_for_a_full_sync():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_database(None)["OPTIONS"]["init_command"])
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_on_macos_a_backup_is_flushed_from_the_drives_cache(monkeypatch, tmp_path):
    fcntl, calls = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, what: calls.append(what))
    with storage.whole_file(tmp_path / "backup") as file:
        file.write(b"all")
    assert calls == [51]


def test_on_macos_ctypes_finds_homebrews_pango(monkeypatch, tmp_path):
    (pango := tmp_path / "libpango-1.0.dylib").touch()
    monkeypatch.setenv(homebrew.VARIABLE, "/mine")
    monkeypatch.setattr(homebrew, "FOLDERS", [str(tmp_path)])
    monkeypatch.setattr(sys, "platform", "darwin")
    homebrew.find_libraries()
    homebrew.find_libraries()
    assert dyld_find(pango.name) == str(pango)
    assert os.environ[homebrew.VARIABLE] == f"/mine:{tmp_path}"


def test_the_laptop_is_kept_awake_from_the_start_of_a_session_until_after_its_gong(db, monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    tournament, guard, start = make.make_tournament(), awake.SleepGuard(), timezone.now()

    def held_after(minutes):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=minutes))
        guard.look()
        return bool(guard.held)

    assert [held_after(minutes) for minutes in (1, 40)] == [True, False]
    clock.start(tournament.session_set.first(), by=CONSOLE)  # for two hours
    assert [held_after(minutes) for minutes in (100, 200, 230)] == [True, True, False]


class Profile:
    """A user's folders on Windows."""

    def __init__(self, home):
        self.home, self.safe = home, home / "Windround data"
        self.usual = home / "AppData/Local/windround"

    def store(self, version):
        package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
        return self.usual.parent / "Packages" / package / "LocalCache/Local/windround"

    def fill(self, folder, text, at=1):
        folder.mkdir(parents=True)
        for name in ("windround.sqlite3", "secret-key"):
            (folder / name).write_text(text)
            os.utime(folder / name, (at, at))

    def folder(self, store_python):
        return data_safety.windows_folder(self.usual, self.home, store_python=store_python)


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path)


def test_the_stores_python_keeps_new_data_outside_appdata(profile, monkeypatch):
    assert [profile.folder(store) for store in (True, False)] == [profile.safe, profile.usual]
    assert not data_safety.is_store_python()
    prefix = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_x64"
    monkeypatch.setattr(sys, "base_prefix", prefix)
    assert data_safety.is_store_python()


@pytest.mark.parametrize("store_python", [True, False])
def test_the_latest_data_in_the_stores_reach_is_moved_out(profile, store_python):
    profile.fill(profile.store("3.11"), "latest", at=2)
    profile.fill(profile.store("3.12"), "older")
    assert profile.folder(store_python) == profile.folder(not store_python) == profile.safe
    assert (profile.safe / "secret-key").read_text() == "latest"
    (warning,) = data_safety.left_behind(profile.safe, profile.usual)
    assert str(profile.store("3.12")) in warning


def test_data_in_the_usual_folder_stays_until_the_stores_python_comes(profile):
    profile.fill(profile.usual, "mine")
    assert profile.folder(False) == profile.usual
    assert data_safety.left_behind(profile.usual, profile.usual) == []
    assert (profile.folder(True) / "windround.sqlite3").read_text() == "mine"


@pytest.mark.parametrize(
    ("folder", "risk"),
    [
        ("OneDrive - Jade Club/Documents/data", "synchronised"),
        ("Dropbox (Personal)/data", "synchronised"),
        ("Library/Mobile Documents/com~apple~CloudDocs/data", "synchronised"),
        ("marked/data", "synchronised"),
        ("AppData/Local/Packages/Python/LocalCache/Local/data", "Microsoft Store"),
        ("Dropboxers/data", ""),
    ],
)
def test_a_risky_folder_is_warned_of(tmp_path, folder, risk):
    (tmp_path / "marked/.stfolder").mkdir(parents=True)
    said = data_safety.warning(tmp_path / folder)
    assert risk in said and bool(said) == bool(risk)


MOUNTS = """/dev/sda1 on / type ext4 (rw)
//nas/club on /mnt/the club type cifs (rw)
/dev/sdb1 on /mnt/the club/stick type vfat (rw)
//ann@nas/club on /Volumes/club (smbfs, nodev)
"""


@pytest.mark.parametrize(
    ("folder", "shared"),
    [
        (PureWindowsPath(r"\\nas\club\data"), True),
        (PureWindowsPath(r"\\?\C:\data"), False),
        (PurePosixPath("/mnt/the club/data"), True),
        (PurePosixPath("/mnt/the club/stick/data"), False),
        (PurePosixPath("/Volumes/club/data"), True),
        (PurePosixPath("/home/ann"), False),
    ],
)
def test_a_share_is_known(folder, shared):
    assert data_safety.is_on_a_share(folder, MOUNTS) == shared


def test_serve_shows_the_warning(windround, tmp_path):
    windround.env["WINDROUND_DATA"] = str(tmp_path / "OneDrive" / "data")
    assert ("is being synchronised" in windround.serve().output) == (connection.vendor == "sqlite")


@pytest.mark.parametrize("store_python", [False, True])
def test_a_folder_with_no_database_does_not_hide_the_one_that_has_it(tmp_path, store_python):
    usual = tmp_path / "AppData" / "windround"
    for folder, name in (
        (usual, data_safety.DATABASE),
        (tmp_path / "Windround data", "secret-key"),
    ):
        folder.mkdir(parents=True)
        (folder / name).write_text("kept")
    found = data_safety.windows_folder(usual, tmp_path, store_python=store_python)
    assert (found / data_safety.DATABASE).read_text() == "kept"
