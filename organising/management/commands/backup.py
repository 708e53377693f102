import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from organising.backups import saving
from tournament import commands


class Command(commands.Command):
    help = "Write a whole tournament, with its history, to one file."
    only_reads = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("-o", "--output", metavar="FILE", required=True, help="or -")

    def handle(self, *args: Any, **options: Any) -> None:
        tournament, name = self.tournament(options["slug"]), options["output"]
        if name == "-":
            saving.save(tournament, sys.stdout.buffer)
            return
        try:
            saving.save_as(tournament, Path(name))
        except OSError as error:
            raise CommandError(f"Cannot write {name}: {error.strerror}.") from error
        self.tell(f"Wrote {name}")
