from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from publishing.exports.commands import add_output_options, write_listing
from publishing.exports.kinds import exports_of
from scoring.read_model import record_of
from tournament import commands


class Command(commands.Command):
    help = "Write the standings, the EMA report or any other list as CSV, XLSX or JSON."
    refuses_clubs = True
    only_reads = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("slug")
        add("kind", help="standings, teams, tables, ema, or any kind that import reads")
        add_output_options(add)

    def handle(self, *args: Any, **options: Any) -> None:
        record = record_of(self.tournament(options["slug"]))
        kind, exports = options["kind"], exports_of(record.game)
        if kind not in exports:
            known = ", ".join(exports)
            raise CommandError(f"This tournament exports no “{kind}”. Choose from: {known}.")
        export = exports[kind]
        listing = export.listing(record)
        for gap in export.lacks(record) if export.lacks else ():
            self.tell(f"Warning: {gap}")
        write_listing(self, listing, options)
