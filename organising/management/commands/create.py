from argparse import ArgumentParser
from typing import Any

from tournament import commands
from tournament.registry import DEFAULT, GAMES
from tournament.rights import CONSOLE
from tournament.services import tournaments


class Command(commands.Command):
    help = "Make an empty tournament."

    def add_arguments(self, parser: ArgumentParser) -> None:
        known = "; ".join(", ".join(game.rulebooks) for game in GAMES.values())
        parser.add_argument("slug", help="its short name, as in its address")
        parser.add_argument("--sessions", type=int, required=True)
        parser.add_argument("--name", default="")
        parser.add_argument("--game", choices=list(GAMES), default=DEFAULT)
        parser.add_argument("--rules", metavar="RULEBOOK", help=f"{known}. Default: a game's first")

    def handle(self, *args: Any, **options: Any) -> None:
        tournament = tournaments.create(
            options["slug"],
            sessions=options["sessions"],
            name=options["name"],
            game=options["game"],
            rulebook=options["rules"],
            by=CONSOLE,
        )
        rulebook = tournament.game.rulebooks[tournament.rulebook_slug]
        self.stdout.write(
            f"Made {tournament.name} at /t/{tournament.slug}/, with the rulebook "
            f"{tournament.rulebook_slug}. {rulebook.description}"
        )
