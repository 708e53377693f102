from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from publishing.exports.kinds import exports_of
from publishing.exports.writers import BYTE_ORDER_MARK, FORMATS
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
        add("--format", choices=list(FORMATS), help="default: by the file's ending, else csv")
        add("-o", "--output", default="-", metavar="FILE", help="default: standard output")
        add("--bom", action="store_true", help="mark a CSV as UTF-8, which Excel needs")

    def handle(self, *args: Any, **options: Any) -> None:
        record = record_of(self.tournament(options["slug"]))
        kind, path, exports = options["kind"], Path(options["output"]), exports_of(record.game)
        if kind not in exports:
            known = ", ".join(exports)
            raise CommandError(f"This tournament exports no “{kind}”. Choose from: {known}.")
        ending = path.suffix[1:].lower()
        form = options["format"] or (ending if ending in FORMATS else "csv")
        export = exports[kind]
        data = FORMATS[form].write(export.listing(record))
        if options["bom"] and form == "csv":
            data = BYTE_ORDER_MARK + data
        for gap in export.lacks(record) if export.lacks else ():
            self.tell(f"Warning: {gap}")
        self.write_out(options["output"], data, form == "xlsx")
