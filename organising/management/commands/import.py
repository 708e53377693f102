from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management.base import CommandError

from organising.importing.parsers import limits
from organising.importing.parsers.grid import Choices
from organising.importing.parsers.headers import key
from organising.importing.report import BadFile, Remark, Report
from organising.importing.services import Upload, import_file, preview
from publishing.pages import slots
from tournament import commands
from tournament.rights import CONSOLE

HINTS = {
    "sheet": "--sheet NAME",
    "encoding": "--encoding NAME",
    "column": "--column OURS=THEIRS",
    "header-row": "--header-row N",
    "as-written": "--as-written",
    "session": "--session N",
    "keep-row": "--keep-row N",
    "skip-row": "--skip-row N",
}


def pair(text: str) -> tuple[str, str]:
    ours, sign, theirs = text.partition("=")
    if not sign or not theirs:
        raise ArgumentTypeError("write our name, = and the file's header, as in name=Deltager")
    return theirs, ours.strip().lower()


def reading(text: str) -> tuple[str, str]:
    theirs, _sign, ours = text.rpartition("=")
    if not theirs or not ours:
        raise ArgumentTypeError("write the cell, = and what it means, as in Holand=NL")
    return theirs.strip(), ours.strip()


class Command(commands.Command):
    help = "Read players, a seating, results or penalties from a file, all or nothing."
    refuses_clubs = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("slug")
        add("kind", help="players, seating, hands, deals, totals or penalties")
        add("file", help="CSV, XLSX, XLS, ODS, JSON, HTML or text; - for standard input")
        add("--dry-run", action="store_true", help="say what would change, and change nothing")
        add(
            "--finish",
            action="store_true",
            help="end the file's unfinished tables, as the gong does",
        )
        add(
            "--as-written",
            action="store_true",
            help="let totals count that do not sum to zero or are all zero, and an old list win",
        )
        add("--sheet", default="", metavar="NAME", help="the workbook's sheet, by name or place")
        add("--encoding", default="", metavar="NAME", help="such as windows-1250 or gb18030")
        add("--header-row", type=int, metavar="N", help="the header's row; 0 if there is none")
        add(
            "--column",
            type=pair,
            action="append",
            metavar="OURS=THEIRS",
            help="match a column by its header or place: name=Deltager, name=2",
        )
        add("--ignore", action="append", metavar="THEIRS", help="pass over a column")
        add("--session", type=int, metavar="N", help="the session of a file that names none")
        add("--skip-row", type=int, action="append", metavar="N", help="leave a row out")
        add(
            "--keep-row",
            type=int,
            action="append",
            metavar="N",
            help="read a row that would be left out",
        )
        add(
            "--read",
            type=reading,
            action="append",
            metavar="THEIRS=OURS",
            help="say which country or player a cell means: Holand=NL, 'A. Finch=7'",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        tournament = self.tournament(options["slug"])
        columns = dict(options["column"] or ()) | dict.fromkeys(options["ignore"] or (), "")
        rows = dict.fromkeys(options["keep_row"] or (), True)
        rows |= dict.fromkeys(options["skip_row"] or (), False)
        choices = Choices(
            options["sheet"],
            options["encoding"],
            options["header_row"],
            columns,
            options["session"],
            rows,
            dict(options["read"] or ()),
        )
        upload = Upload(
            options["kind"],
            *self.read(options["file"]),
            choices,
            finish=options["finish"],
            as_written=options["as_written"],
        )
        try:
            report = (preview if options["dry_run"] else import_file)(
                tournament, upload, by=CONSOLE
            )
        except BadFile as refusal:
            report = refusal.report
        if report.problems:
            guesses = [remark for remark in report.warnings if remark.option]
            lines = [self.line(report, remark) for remark in guesses + report.problems]
            raise CommandError("\n".join(["Nothing was imported.", *lines]))
        self.show(report, upload.kind, options["dry_run"])
        for note in slots.after_importing(upload.kind, tournament, CONSOLE):
            self.tell(note)

    def read(self, name: str) -> tuple[str, bytes]:
        return self.read_file(name, limits.MAX_BYTES)

    def line(self, report: Report, remark: Remark) -> str:
        return report.line(remark) + (f" ({HINTS[remark.option]})" if remark.option else "")

    def show(self, report: Report, kind: str, dry_run: bool) -> None:
        if grid := report.grid:
            titles = list(zip(grid.header, grid.columns, strict=False))
            label = grid.found.known.label
            if read := [
                f"“{title}” as {label(ours)}"
                for title, ours in titles
                if title and ours not in ("", title) and key(title) != key(label(ours))
            ]:
                self.tell(f"Read {', '.join(read)}.")
            if skipped := [title for title, ours in titles if title and not ours]:
                self.tell(f"Passed over: {', '.join(skipped)}.")
        for remark in report.notes:
            self.tell(report.line(remark))
        for remark in report.warnings + report.doubles:
            self.tell(f"Warning: {self.line(report, remark)}")
        if report.open_tables:
            self.tell(
                f"Tables still open, which do not count yet: {report.open_tables}. (--finish)"
            )
        for remark in report.changes:
            self.stdout.write(report.line(remark))
        tally = ", ".join(f"{count} {label.lower()}" for label, count in report.tally) or "no rows"
        if dry_run:
            self.stdout.write(f"Would import {kind}: {tally}. Nothing was changed.")
        elif report.entry:
            self.stdout.write(f"Imported {kind}: {tally}.")
        else:
            self.stdout.write(f"Nothing changed: {tally}.")
