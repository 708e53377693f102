"""The data can be taken out of a folder that takes no more."""

import ctypes
import errno
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from django.db import connection

from organising.backups import retention, triggers
from organising.management.commands import backup
from tests import factories as make
from tests.windround.test_full_disk import CAP_DAC_OVERRIDE, PR_CAPBSET_DROP, linux
from tournament.models import Tournament
from windround import startup
from windround.database import checking

pytestmark = pytest.mark.no_database


@linux
def test_a_backup_from_a_read_only_folder_holds_the_last_change(laptop, windround, tmp_path):
    make.edit(Tournament.objects.get(), name="Only in the log")
    # As a killed site leaves it.
    left = shutil.copytree(
        laptop.parent, tmp_path / "left", ignore=lambda *_: [f"{laptop.name}-shm"]
    )
    (left / "secret-key").write_text("key")
    assert b"Only in the log" not in (left / laptop.name).read_bytes()
    left.chmod(0o500)
    subprocess.run(
        [sys.executable, *windround.command[1:], "backup", "open", "-o", tmp_path / "out"],
        env=windround.env | {"WINDROUND_DATA": str(left)},
        preexec_fn=lambda: ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE),
        check=True,
    )
    left.chmod(0o700)
    assert b"Only in the log" in zipfile.ZipFile(tmp_path / "out").read("data.jsonl")


def test_with_the_temporary_folder_full_too_the_other_disk_holds_the_copy(
    laptop, tmp_path, monkeypatch
):
    (stick := tmp_path / "stick").mkdir()
    copy = shutil.copyfile

    def only_to_the_stick(source, target):
        if not Path(target).is_relative_to(stick):
            raise OSError(errno.ENOSPC, "No space left on device")
        if source.is_file():
            copy(source, target)

    monkeypatch.setattr(shutil, "copyfile", only_to_the_stick)
    # On a full disk SQLite cannot make this file.
    laptop.with_name(f"{laptop.name}-wal").mkdir()
    with startup.database_for(backup.Command(), ["open", "-o", str(stick / "open.windround")]):
        assert checking.database_file().is_relative_to(stick)
        assert Tournament.objects.get().name == "Spring Open"
    assert (checking.database_file(), list(stick.iterdir())) == (laptop, [])


@linux
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_copy_before_an_upgrade_that_is_killed_has_no_proper_name(laptop):
    import resource

    if (child := os.fork()) == 0:
        try:
            connection.ensure_connection()
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
            triggers.back_up_database()
        finally:
            os._exit(0)
    assert os.WTERMSIG(os.waitpid(child, 0)[1]) == signal.SIGXFSZ
    folder = retention.root() / "before-upgrade"
    assert list(folder.glob("*.part")) and not list(folder.glob("*.sqlite3"))
    whole = triggers.back_up_database()
    assert list(folder.iterdir()) == [whole]
