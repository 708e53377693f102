"""Records what this release promises: `python -m tests.promises.record`, once for each release.

It plays small tournaments with a row of every kind, and keeps the database, their backups, what
they tell, and the interfaces.
"""

import gzip
import json
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from windround import __version__, startup

RELEASES = Path(__file__).parent / "releases"


def record(folder):
    from django.db import connection

    from organising.backups.saving import save_as
    from tests.promises import events, history_sentences, interfaces, names, reading
    from tournament.history import rows

    for tournament in events.play_all():
        save_as(tournament, folder / f"{tournament.slug}.windround")
    assert not [model for model in rows.tracked_models() if not model.objects.exists()]
    for name, told in {"told": reading.whole_site(), "rankings": reading.ranking_lists()}.items():
        text = json.dumps(told, ensure_ascii=False, indent=0)
        (folder / f"{name}.json").write_text(text + "\n", "utf-8")
    with closing(sqlite3.connect(":memory:")) as copy:
        connection.connection.backup(copy)
        copy.execute("VACUUM")
        (folder / "windround.sqlite3.gz").write_bytes(gzip.compress(copy.serialize(), mtime=0))
    for kind, facts in interfaces.KINDS.items():
        (folder / f"{kind}.txt").write_text("\n".join(sorted(set(facts()))) + "\n", "utf-8")
    history_sentences.record()
    names.record(__version__)


if __name__ == "__main__":
    (folder := RELEASES / __version__).mkdir(parents=True)  # A record is never written over.
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(WINDROUND_DATA=data, DATABASE_URL="", REDIS_URL="")
        startup.set_up()
        startup.migrate()
        record(folder)
