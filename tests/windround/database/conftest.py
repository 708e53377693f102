import shutil
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from organising.backups import retention
from tests import factories as make
from tests.support.needs import need
from windround import startup
from windround.database import copies


@pytest.fixture(scope="module")
def blank(django_db_setup, django_db_blocker, tmp_path_factory):
    need(connection.vendor == "sqlite", "needs SQLite")
    file = tmp_path_factory.mktemp("blank") / "blank.sqlite3"
    with django_db_blocker.unblock(), closing(sqlite3.connect(file)) as copy:
        if not connection.introspection.table_names():  # no other test asked for a database
            startup.apply_migrations(keep_copy=False)
        connection.connection.backup(copy)
    return file


@pytest.fixture
def laptop(blank, django_db_blocker, settings, tmp_path):
    """The file of a database that may be spoilt, with a tournament and its backup."""
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    file = shutil.copyfile(blank, settings.DATA_DIR / "windround.sqlite3")
    with django_db_blocker.unblock(), copies.using(file):
        tournament = make.make_tournament(name="Spring Open")
        make.play(make.table(tournament), make.win(12, make.EAST))
        retention.automatic(tournament, "session")
        connection.close()
        yield file
