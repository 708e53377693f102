import gc
from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.core.management.base import CommandError

from clubs.codes import club_code
from clubs.demo import make_demo_club
from clubs.exports import EXPORTS
from clubs.importing.reading import Upload
from clubs.importing.services import import_games
from clubs.management.arguments import day
from clubs.read_model import club_of
from clubs.services.founding import create_club, renew_club_code
from organising.importing.parsers import limits
from organising.importing.report import BadFile, Remark, Report
from publishing.exports.commands import add_output_options, write_listing
from tournament import commands
from tournament.formatting import some
from tournament.garbage import collector_paused
from tournament.models import Tournament
from tournament.registry import DEFAULT, GAMES
from tournament.rights import CONSOLE


class Command(commands.Command):
    help = "Make a club, import its games, and export its ratings and ladder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        action = commands.actions(parser, slug="the club's short name, as in its address")

        add = action("create", "Make a club with a rating and the default ladder.")
        add("--name", default="")
        add("--game", choices=list(GAMES), default=DEFAULT)
        add("--rules", metavar="RULEBOOK", help="default: the game's first")
        add("--time-zone", default="UTC", metavar="ZONE", help="such as Europe/Copenhagen")

        add = action("import", "Read a file of games, all or nothing.")
        add("kind", choices=["games"])
        add("file", help="with game, date, winds, player and points; - for standard input")
        add("--dry-run", action="store_true", help="say what would change, and change nothing")
        add("--as-written", action="store_true", help="let points count that do not sum to zero")
        add("--sheet", default="", metavar="NAME", help="the workbook's sheet")
        add("--encoding", default="", metavar="NAME", help="such as windows-1252")

        add = action("export", "Write the games, the rating list or the ladder.")
        add("kind", choices=list(EXPORTS))
        add("--on", type=day, default=date.max, metavar="DATE", help="as it stood after that day")
        add_output_options(add)

        add = action("demo", "Make a club of invented members, with many evenings played.")
        add("--game", choices=list(GAMES), default=DEFAULT)
        add("--players", type=int, default=22)
        add("--evenings", type=int, default=40)
        add("--seed", type=int, default=1)

        add = action("code", "Print the code with which members score their own games.")
        add("--renew", action="store_true", help="make a new one, and shut out the old")

    def handle(self, *args: Any, action: str, slug: str, **options: Any) -> None:
        if action == "create":
            self.create(slug, options)
        elif action == "demo":
            wishes = {name: options[name] for name in ("game", "players", "evenings", "seed")}
            club = make_demo_club(slug, by=CONSOLE, **wishes)
            self.stdout.write(f"Made {club.name} at /c/{slug}/. Its code is {club_code(club)}")
        elif action == "import":
            self.import_games(self.club(slug), options)
        elif action == "export":
            self.export(self.club(slug), options)
        else:
            club = self.club(slug)
            if options["renew"]:
                renew_club_code(club, by=CONSOLE)
            self.stdout.write(club_code(club))

    def club(self, slug: str) -> Tournament:
        clubs = Tournament.objects.filter(is_club=True).order_by("slug")
        if found := clubs.filter(slug=slug).first():
            return found
        slugs = some(clubs.values_list("slug", flat=True))
        hint = f"These exist: {slugs}." if slugs else "Make one with `windround club create`."
        raise CommandError(f"There is no club “{slug}”. {hint}")

    def create(self, slug: str, options: dict[str, Any]) -> None:
        details = {name: options[name] for name in ("name", "game", "time_zone")}
        club = create_club(slug, by=CONSOLE, rulebook=options["rules"], **details)
        self.stdout.write(f"Made the club {club.name} at /c/{club.slug}/")

    def export(self, club: Tournament, options: dict[str, Any]) -> None:
        with collector_paused():
            listing = EXPORTS[options["kind"]](club_of(club), options["on"])
            gc.freeze()  # or the collector would walk every game as the command ends
        write_listing(self, listing, options)

    def import_games(self, club: Tournament, options: dict[str, Any]) -> None:
        choices = {name: options[name] for name in ("as_written", "sheet", "encoding")}
        upload = Upload(*self.read_file(options["file"], limits.MAX_BYTES), **choices)
        try:
            report = import_games(club, upload, by=CONSOLE, dry_run=options["dry_run"])
        except BadFile as refusal:
            lines = [_line(refusal.report, remark) for remark in refusal.report.problems]
            raise CommandError("\n".join(["Nothing was imported.", *lines])) from None
        for remark in report.warnings:
            self.tell(f"Warning: {_line(report, remark)}")
        for remark in report.changes:
            self.stdout.write(report.line(remark))
        tally = ", ".join(f"{count} {label.lower()}" for label, count in report.tally) or "none"
        trial = " This was a dry run, so nothing was changed." if options["dry_run"] else ""
        self.stdout.write(f"Games: {tally}. New people: {len(report.newcomers)}.{trial}")


def _line(report: Report, remark: Remark) -> str:
    return report.line(remark) + (f" (--{remark.option})" if remark.option else "")
