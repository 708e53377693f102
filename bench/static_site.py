"""What building the static site again costs after one table has finished, against a whole build.

Each build starts from a fresh record and the file of the last one, as an upload's job does.
"""

import os
import tempfile
import time
from pathlib import Path

PLAYERS, SESSIONS, TABLES_TRIED = 200, 12, 5


def main(folder: str) -> None:
    os.environ["WINDROUND_DATA"] = folder
    os.environ.pop("DATABASE_URL", None)
    from windround import startup

    startup.set_up()
    startup.migrate()
    from django.core.management import call_command

    from publishing.live.static_site import Archive
    from publishing.public import public_view
    from scoring.read_model.loading import load
    from scoring.services.totals import save_totals
    from tournament.models import Table, Tournament
    from tournament.rights import CONSOLE

    def build(last_build: Path | None) -> tuple[float, dict[str, bytes]]:
        record = public_view(load(Tournament.objects.get()))
        start = time.process_time()
        files = Archive(record, last_build).contents()
        return time.process_time() - start, files

    call_command("demo", players=PLAYERS, sessions=SESSIONS, played=SESSIONS - 1, seed=1)
    first, *tables = Table.objects.filter(session__number=SESSIONS)[: TABLES_TRIED + 1]
    save_totals(first, (30, 10, -10, -30), by=CONSOLE)
    kept, costs = Path(folder, "pages"), []
    _, files = build(kept)
    for table in tables:
        save_totals(table, (30, 10, -10, -30), by=CONSOLE)
        before, (seconds, files) = files, build(kept)
        differing = sum(before.get(name) != content for name, content in files.items())
        print(f"after a table: {seconds:.2f} s, and {differing} of {len(files)} files differ")
        costs.append(seconds)
    whole, fresh = build(None)
    assert files == fresh
    print(f"whole: {whole:.2f} s; median ratio {sorted(costs)[len(costs) // 2] / whole:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
