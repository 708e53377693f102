"""Sweeps every field size against the seating targets: `python -m bench.seating`.

Prints a table of every field size, and exits non-zero if a target is missed. The search's
limit and the times are CPU seconds, so that other work on the machine changes nothing.

A cell of that table reads "sessions: result".

repeats: the total over schedules of every length up to that many sessions.
with teams: repeats and team-mates' meetings, with everybody in a team of four.
longest: our longest schedule without a repeat, and the longest known.
countries: compatriots' meetings above the bound, for three mixes scaled to the field. A star
    means that fewer would force a repeat.
both: the same for the first mix with mostly national teams, at the sessions of "countries" (one
    fewer at 16 and 20 players) and then at those of "with teams".
returns: how often a player sits at one table number again, in the longest schedule of "repeats".
slowest: the row's slowest search, in seconds.
"""

import argparse
import random
import sys
import time
import tracemalloc
from collections.abc import Sequence

from bench.seating_checker import Findings, best_known, examine
from seating.budget import Budget, default_seconds
from seating.designs import designs
from seating.field import Entrant, Field
from seating.schedule import schedule

SECONDS, LARGE_SECONDS, LARGE_MB = 3, 30, 500
# Players by country: at the opens of Denmark 2024 and Madrid 2017, and with a large home side.
MIXES = ([14, 12, 10, 9, 4, 3, 3, 2, 1, 1, 1], [23, 20, 15, 6, 3, 2, 1, 1, 1])
MIXES_WITH_HOME_SIDE = (*MIXES, [30, 14, 10, 8, 6, 4, 4, 1, 1, 1, 1])
PEER_SIZES = [(16, 5), (20, 5), (24, 6), (28, 7), (28, 9), (32, 8), (32, 10), (40, 8), (40, 10)]
PEER_SIZES += [(48, 10), (60, 10), (80, 10), (100, 11), (200, 12)]


class Sweep:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.missed: list[str] = []
        self.slowest = 0.0

    def run(
        self, players: int, sessions: int, *, teams: bool = False, mix: Sequence[int] = ()
    ) -> Findings:
        order = list(range(1, players + 1))
        random.Random(self.seed).shuffle(order)
        # Teams are cut from the list by country, so that most of them are national.
        places = [f"C{country}" for country, size in enumerate(mix) for _ in range(size)]
        country = {p: places[i * len(places) // players] for i, p in enumerate(order) if places}
        team = {p: f"T{i // 4}" for i, p in enumerate(order) if teams}
        field = Field(tuple(Entrant(p, team.get(p, ""), country.get(p, "")) for p in sorted(order)))
        designs.cache_clear()
        started = time.process_time()
        budget = Budget(default_seconds(players), clock=time.process_time)
        found = schedule(field, sessions, seed=self.seed, budget=budget)
        seconds = time.process_time() - started
        self.slowest = max(self.slowest, seconds)
        result = examine([list(s.tables.values()) for s in found], players, team, country)
        case = f"{players}×{sessions}{' with teams' * teams}{' with countries' * bool(mix)}"
        for failed, what in (
            (result.repeats, "repeats"),
            (result.team_mates, "team-mates meet"),
            (result.wind_spread != (sessions % 4 > 0), "uneven winds"),
            (seconds > (SECONDS if players <= 200 else LARGE_SECONDS), "too slow"),
        ):
            if failed:
                self.missed.append(f"{case}: {what}")
        return result

    def field(self, players: int) -> str:
        self.slowest = 0.0
        target = min(12, best_known(players))
        plain = [self.run(players, sessions) for sessions in range(1, target + 1)]
        teams = self.run(players, target - (players <= 44), teams=True)
        longest = len(designs(players)[0])
        self.run(players, longest)
        usual = min(8, players // 4)
        over = [
            "/".join(
                excess(found)
                for found in (self.run(players, sessions, mix=m) for m in MIXES_WITH_HOME_SIDE)
            )
            for sessions in (usual, target)
        ]
        both = self.run(players, usual - (players <= 20), teams=True, mix=MIXES[0])
        tight = self.run(players, target - (players <= 44), teams=True, mix=MIXES[0])
        repeats = sum(found.repeats for found in plain)
        return row(
            players,
            f"{target}: {repeats}",
            f"{target - (players <= 44)}: {teams.repeats + teams.team_mates}",
            f"{longest} of {best_known(players)}",
            f"{usual}: {over[0]}",
            f"{target}: {over[1]}",
            f"{excess(both)}/{excess(tight)}",
            plain[-1].returns,
            f"{self.slowest:.1f}",
        )


def excess(found: Findings) -> str:
    """Compatriot meetings above the counting bound; starred where fewer would force a repeat."""
    over = found.compatriots - found.compatriot_bound
    return f"{over}{'*' * (over > 0 and found.compatriots == found.compatriots_without_repeats)}"


def row(*cells: object) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--players", type=int, nargs="+", default=range(16, 201, 4))
    options = parser.parse_args()
    sweep = Sweep(options.seed)

    print(row("size", "repeats (seconds)"), row("-", "-"), sep="\n")
    for players, sessions in PEER_SIZES:
        sweep.slowest = 0.0
        repeats = sweep.run(players, sessions).repeats
        print(row(f"{players}×{sessions}", f"{repeats} ({sweep.slowest:.2f})"))

    heads = (
        "repeats",
        "with teams",
        "longest",
        "countries",
        "countries, tight",
        "both",
        "returns",
        "slowest",
    )
    print("", row("players", *heads), row(*"-" * 9), sep="\n")
    for players in options.players:
        print(sweep.field(players), flush=True)

    sweep.slowest = 0.0
    large = sweep.run(2000, 12, teams=True, mix=MIXES_WITH_HOME_SIDE[-1])
    print(f"\n2000×12 with teams and countries, {sweep.slowest:.1f} s: {large}")
    tracemalloc.start()
    sweep.run(2000, 12, teams=True, mix=MIXES_WITH_HOME_SIDE[-1])
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    print(f"Most memory allocated at once: {megabytes:.0f} MB")
    if megabytes > LARGE_MB:
        sweep.missed.append("2000×12: too much memory")
    print("\n".join(sweep.missed) or "Every target for repeats, teams, winds and time is met.")
    return bool(sweep.missed)


if __name__ == "__main__":
    sys.exit(main())
