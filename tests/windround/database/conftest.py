import shutil

import pytest
from django.db import connection

from organising.backups import retention
from tests import factories as make
from windround.database import copies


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
