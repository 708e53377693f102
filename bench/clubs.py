"""A club of 10,000 games, held against the time that any command takes to start.

    python -m bench.clubs [SMALL LARGE]

Times are CPU time, each the least of a few runs. Commands run as users run them, in a process of
their own. Pages come from one process that stays up and has served the club before, as a server
has; its first page is given apart.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

SIZES, RUNS = (1000, 10_000), 3
TARGETS = {"import": 20, "new game": 2, "back-dated game": 2}
GROWTH = 12
FIRST_DAY, GAMES_A_DAY, PEOPLE = date(2004, 1, 1), 4, 400


def write_games(path: Path, numbers: range, day: date | None = None) -> str:
    """A fifth of the games have five to seven players, as in Denmark."""
    chance, lines = random.Random(numbers.start), ["game,date,winds,player,points"]
    for number in numbers:
        size = chance.choice([4] * 16 + [5, 5, 6, 7])
        points = [chance.randint(-150, 150) for _ in range(size - 1)]
        played = day or FIRST_DAY + timedelta(days=number // GAMES_A_DAY)
        winds = chance.choice([1, 2, 2, 4])
        people = chance.sample(range(PEOPLE), size)
        for person, own in zip(people, [*points, -sum(points)], strict=True):
            lines.append(f"{number},{played},{winds},Player {person},{own}")
    path.write_text("\n".join(lines), encoding="utf-8")
    return str(path)


def command(*arguments: str) -> float:
    def used() -> float:
        return sum(os.times()[2:4])

    before = used()
    subprocess.run([sys.executable, "-m", "windround", *arguments], check=True, capture_output=True)
    return used() - before


def cpu(work: Callable[[], object]) -> float:
    before = time.process_time()
    work()
    return time.process_time() - before


def measure(games: int, folder: Path) -> dict[str, float]:
    command("club", "create", "empty")
    command("club", "create", "big")
    found = {"start-up": min(command("club", "export", "empty", "ratings") for _ in range(RUNS))}
    whole = write_games(folder / "games.csv", range(1, games + 1))
    found["import"] = command("club", "import", "big", "games", whole)
    found["the same file again"] = command("club", "import", "big", "games", whole)
    found["export of the ratings"] = command("club", "export", "big", "ratings")

    from windround import startup

    startup.set_up()
    from django.test import Client

    from clubs.codes import club_code
    from clubs.services.games import enter_totals, start_game
    from scoring.services.hands import save_hand
    from tournament.models import Tournament
    from tournament.rights import CONSOLE

    client, club = Client(), Tournament.objects.get(slug="big")
    client.get("/c/empty/ratings/")
    client.get(f"/c/big/join/{club_code(club)}/")

    def page(path: str) -> bytes:
        response = client.get(f"/c/big/{path}")
        assert response.status_code == 200, path
        return response.content

    found["a server's first page"] = cpu(lambda: page("ratings/"))

    def until_shown(write: Callable[[], float]) -> float:
        before, shown = page("ratings/"), []
        seconds = write() + cpu(lambda: shown.append(page("ratings/")))
        assert shown != [before]
        return seconds

    numbers = iter(range(games + 1, games + 100))
    players = list(club.player_set.values_list("pk", flat=True)[:4])

    def by_file(day: date) -> float:
        number = next(numbers)
        file = write_games(folder / "one.csv", range(number, number + 1), day)
        return command("club", "import", "big", "games", file)

    def on_the_site(day: date | None) -> float:
        points = next(numbers)

        def enter() -> None:
            table = start_game(club, players, 2, by=CONSOLE, day=day).table
            enter_totals(table, [points, -points, 0, 0], by=CONSOLE)

        return cpu(enter)

    latest = FIRST_DAY + timedelta(days=games // GAMES_A_DAY + 1)
    for name, write in {
        "new game": lambda: by_file(latest),
        "back-dated game": lambda: by_file(FIRST_DAY),
        "new game, on the site": lambda: on_the_site(None),
        "back-dated game, on the site": lambda: on_the_site(FIRST_DAY),
    }.items():
        found[name] = min(until_shown(write) for _ in range(RUNS))

    table = start_game(club, players, 4, by=CONSOLE).table
    state, hands = f"play/pad/{table.session.number}/state/", iter(range(1, 17))
    page(state)

    def hand() -> None:
        save_hand(table, next(hands), {"value": 8, "winner": 0, "discarder": 1}, by=CONSOLE)
        page(state)

    found["a hand, back on the pad"] = min(cpu(hand) for _ in range(RUNS))
    for name, path in {"home": "", "club night": "play/", "a person": "people/1/"}.items():
        found[name] = min(cpu(lambda path=path: page(path)) for _ in range(RUNS))
    print(f"{games} games: home {len(page(''))} bytes, pad {len(page(state))}", file=sys.stderr)
    return found


def in_own_process(games: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        own = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
        run = [sys.executable, "-m", "bench.clubs", "--one", str(games)]
        done = subprocess.run(
            run, env=own | {"WINDROUND_DATA": folder}, check=True, stdout=subprocess.PIPE
        )
    return json.loads(done.stdout)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["--one"]:
        print(json.dumps(measure(int(arguments[1]), Path(os.environ["WINDROUND_DATA"]))))
        return 0
    sizes = tuple(map(int, arguments)) or SIZES
    small, large = map(in_own_process, sizes)
    print(f"{'':30}{sizes[0]:>8}{sizes[1]:>8}  start-ups  growth")
    missed = False
    for name, seconds in large.items():
        ratio, growth = seconds / large["start-up"], seconds / small[name]
        miss = ratio > TARGETS.get(name, ratio) or growth > GROWTH
        missed |= miss
        note = "  MISSED" if miss else ""
        print(f"{name:30}{small[name]:8.3f}{seconds:8.3f}{ratio:11.2f}{growth:8.1f}{note}")
    return missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
