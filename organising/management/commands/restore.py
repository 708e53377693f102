import io
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from django.core.management.base import CommandError

from organising.backups import identity
from organising.backups.format import MOST_FILE_BYTES
from organising.backups.restoring import restore
from tournament import commands
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import CONSOLE


class Command(commands.Command):
    help = "Restore a backup. A tournament of the same slug is backed up, and then replaced."
    fills_empty_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="or -")
        parser.add_argument("--as", dest="slug", metavar="SLUG", default="")
        parser.add_argument("--no-limit", action="store_true", help="take a file of any size")
        parser.add_argument(
            "--replace", action="store_true", help="do not ask before replacing another event"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        name, limited = options["file"], not options["no_limit"]
        try:
            with _open(name, limited) as file:
                if not options["replace"]:
                    self.ask_if_another_event(file, options["slug"], limited, piped=name == "-")
                done = restore(
                    file, by=CONSOLE, slug=options["slug"], replace=True, limited=limited
                )
        except OSError as error:
            raise CommandError(f"Cannot read {name}: {error.strerror}.") from error
        except Refused as refusal:
            raise CommandError(f"{name}: {refusal}") from refusal
        if done.replaced:
            self.tell(f"The tournament that it replaces is kept in {done.replaced}")
        where = f"/{'c' if done.tournament.is_club else 't'}/{done.tournament.slug}/"
        self.stdout.write(f"Restored {done.tournament.name} at {where}")

    def ask_if_another_event(self, file: IO[bytes], slug: str, limited: bool, piped: bool) -> None:
        theirs = identity.of_backup(file, limited=limited)
        there = Tournament.objects.filter(slug=slug or theirs.slug).first()
        if there is None or (ours := identity.of_tournament(there)).same_event(theirs):
            return
        warning = (
            f"This backup is of {_named(theirs)}, but /t/{there.slug}/ is another tournament: "
            f"{_named(ours)}."
        )
        if piped or not sys.stdin.isatty():
            raise CommandError(f"{warning} Give --as NEW-SLUG to keep both, or --replace.")
        self.tell(warning)
        if not self.confirm("Replace it?"):
            raise CommandError("Nothing was changed. Give --as NEW-SLUG to keep both.")


def _named(event: identity.Identity) -> str:
    made = f" (set up {event.made:%Y-%m-%d %H:%M %Z})" if event.made else ""
    return f"“{event.name}”{made}"


def _open(name: str, limited: bool) -> IO[bytes]:
    if name == "-":
        return io.BytesIO(sys.stdin.buffer.read(MOST_FILE_BYTES + 1 if limited else -1))
    return Path(name).open("rb")
