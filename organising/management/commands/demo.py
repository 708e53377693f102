from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command

from organising.demo import make_demo
from tournament import commands
from tournament.registry import DEFAULT, GAMES
from tournament.rights import CONSOLE


class Command(commands.Command):
    help = "Make a tournament of invented players, partly played."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", nargs="?", default="demo")
        parser.add_argument("--game", choices=list(GAMES), default=DEFAULT)
        parser.add_argument("--players", type=int)
        parser.add_argument("--sessions", type=int)
        parser.add_argument("--played", type=int, help="sessions that are finished; default: half")
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--club", action="store_true", help="a club; sessions are evenings")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["club"]:
            sizes = {"--players": options["players"], "--evenings": options["sessions"]}
            given = [f"{name}={size}" for name, size in sizes.items() if size is not None]
            given += [f"--game={options['game']}", f"--seed={options['seed']}"]
            call_command("club", "demo", options["slug"], *given, stdout=self.stdout)
            return
        wishes = {name: options[name] for name in ("game", "players", "sessions", "played", "seed")}
        tournament = make_demo(options["slug"], by=CONSOLE, **wishes)
        self.stdout.write(
            f"Made {tournament.name}, with {tournament.player_set.count()} players and "
            f"{tournament.session_set.count()} sessions, at /t/{tournament.slug}/"
        )
