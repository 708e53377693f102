"""One step of `bench.static_site`, with whichever version of Windround is on the path.

It runs under release 0.1.0 too, so it imports modules by the names that they had there.
"""

import hashlib
import sys
import time
from importlib import import_module

from windround import startup

PLAYERS, SESSIONS = 200, 12


def main(task: str, table: str = "") -> None:
    startup.set_up()
    from django.conf import settings
    from django.core.management import call_command

    from publishing.live.archive import Archive
    from publishing.pages import fonts
    from publishing.public import public_view
    from scoring.record import record_of
    from scoring.services.totals import save_totals
    from tournament.models import Table, Tournament
    from tournament.rights import CONSOLE

    if task == "prepare":
        startup.migrate()
        call_command("demo", players=PLAYERS, sessions=SESSIONS, played=SESSIONS - 1, seed=1)
        print(sum(len(fonts.content(name)) for name in fonts.files()))  # cut once for good
        return
    if table:
        last = Table.objects.get(session__number=SESSIONS, number=table)
        save_totals(last, (30, 10, -10, -30), by=CONSOLE)
    import_module(settings.ROOT_URLCONF)  # starting up is not the static site's cost

    start = time.process_time()
    record = public_view(record_of(Tournament.objects.get()))
    if task == "zip":
        Archive(record).build()
        print(f"{time.process_time() - start:.2f}")
        return
    files = Archive(record, settings.DATA_DIR / "pages" if task == "again" else None).contents()
    seconds = time.process_time() - start
    print(f"{seconds:.2f}", hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest())


if __name__ == "__main__":
    main(*sys.argv[1:])
