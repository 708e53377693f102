"""Runs inside either version: the CPU seconds of new standings after a penalty is imported."""

import json
import statistics
import subprocess
import sys
import time

from windround import startup

TRIES = 3
PAGE = "/t/demo/standings/"

if __name__ == "__main__":
    startup.set_up()
    from django.test import Client

    from publishing.public import public_view
    from scoring.record import record_of  # its name in 0.1.0, which still works
    from tournament.models import Tournament

    tournament, client = Tournament.objects.get(), Client()
    page, times = client.get(PAGE).content, []
    for player in range(1, TRIES + 1):
        rows = f"player,offence,points,table_points\n{player},other,10,1\n"
        command = [sys.executable, "-m", "windround", "import", "demo", "penalties", "-"]
        subprocess.run(command, input=rows, text=True, check=True, stdout=subprocess.DEVNULL)
        began = time.process_time()
        assert public_view(record_of(tournament)).standings
        reckoned = time.process_time()
        old, page = page, client.get(PAGE).content
        times.append((reckoned - began, time.process_time() - began))
        assert old.partition(b"<tbody>")[2] != page.partition(b"<tbody>")[2]
    print(json.dumps([statistics.median(column) for column in zip(*times, strict=True)]))
