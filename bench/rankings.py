"""A ranking list of 500 events and 5,000 people, and evening out opponents in a fixed schedule.

    python -m bench.rankings [list] [opponents]

Times are CPU seconds, and the least of several runs.
"""

import csv
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import mean, pstdev

from seating.budget import Budget
from seating.field import Entrant, Field, meetings, seat_counts
from seating.schedule import schedule

EVENTS, PEOPLE, RUNS = 500, 5000, 3
ON = date(2025, 12, 31)
FIELDS = ((16, 4), (24, 6), (40, 8), (80, 8), (200, 10), (1000, 8))


def write_files(folder: Path) -> int:
    """All within two years, so that no result has expired. Returns how many there are."""
    random, events, results = Random(1), [], []
    names = [f"Player {number}" for number in range(PEOPLE)]
    for event in range(EVENTS):
        day, size = ON - timedelta(random.randrange(700)), random.randrange(20, 161, 4)
        events.append((event, day, 1, size, random.randint(1, 15)))
        results += [(event, name, at) for at, name in enumerate(random.sample(names, size), 1)]
    for name, header, rows in (
        ("events", ("event", "last_day", "days", "players", "countries"), events),
        ("results", ("event", "player", "place"), results),
    ):
        with (folder / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([header, *rows])
    return len(results)


def measure_list() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment = os.environ | {"WINDROUND_DATA": str(folder / "data")}

        def run(*arguments: object) -> tuple[float, str]:
            def used() -> float:
                return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

            command, before = [sys.executable, "-m", "windround", *map(str, arguments)], used()
            done = subprocess.run(command, env=environment, capture_output=True, check=True)
            return used() - before, done.stdout.decode()

        count = write_files(folder)
        run("ranking", "create", "empty")
        run("ranking", "create", "large")
        run("ranking", "import", "large", "events", folder / "events.csv")
        imported, _said = run("ranking", "import", "large", "results", folder / "results.csv")
        starts, exports = [], []
        for _ in range(RUNS):
            starts.append(run("ranking", "export", "empty", "standings")[0])
            seconds, text = run("ranking", "export", "large", "standings", "--on", ON)
            exports.append(seconds)
    start, export = min(starts), min(exports)
    print(f"{EVENTS} events, {count} results, {len(text.splitlines()) - 1} people listed")
    print(f"start-up (exporting an empty list)        {start:.2f} s")
    print(f"exporting the standings, with start-up    {export:.2f} s  {export / start:.2f}×")
    print(f"importing the results, with start-up      {imported:.2f} s  {imported / start:.2f}×")


def measure_opponents() -> None:
    print("players × sessions: spread of the opponents' mean strength, repeats, compatriots'")
    print("meetings, uneven winds and seconds; each without → with evening out")
    for players, sessions in FIELDS:
        random = Random(players)
        countries = random.choices("ABCDEFGH", (8, 5, 3, 2, 2, 1, 1, 1), k=players)
        field = Field(tuple(Entrant(n, group=code) for n, code in enumerate(countries, 1)))
        strengths = {entrant.id: random.uniform(100, 950) for entrant in field.entrants}
        figures = []
        for given in (None, strengths):
            before = time.process_time()
            plan = schedule(field, sessions, seed=1, budget=Budget.steps(1500), strengths=given)
            seconds, met = time.process_time() - before, meetings(plan)
            faced = {player: [] for player in strengths}
            for one, other in met.elements():
                faced[one].append(strengths[other])
                faced[other].append(strengths[one])
            winds = Counter(max(own) - min(own) > 1 for own in seat_counts(plan, 4).values())
            figures.append(
                (
                    round(pstdev(map(mean, faced.values())), 1),
                    met.total() - len(met),
                    sum(times for pair, times in met.items() if field.compatriots(*pair)),
                    winds[True],
                    round(seconds, 1),
                )
            )
        told = "   ".join(f"{was} → {now}" for was, now in zip(*figures, strict=True))
        print(f"{players:5} × {sessions:<2}  {told}")


if __name__ == "__main__":
    parts = {"list": measure_list, "opponents": measure_opponents}
    for part in sys.argv[1:] or parts:
        parts[part]()
