import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils import translation

from publishing.printouts import files, print_log
from publishing.printouts.catalogue import DOCUMENTS, MORNING
from publishing.printouts.forms import read_numbers
from publishing.printouts.orders import Edition, PrintRequest, usual_paper
from publishing.printouts.rendering import engine
from publishing.printouts.rendering.geometry import PAPERS
from tournament import addresses, commands

USUAL_PORT = addresses.USUAL_PORT
LONGEST_URL = 100
SECONDS_BETWEEN_REPORTS = 5


class Command(commands.Command):
    help = "Write score sheets, seating, standings or another printout as a PDF."
    refuses_clubs = True

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("slug")
        add("document", choices=[*DOCUMENTS, MORNING])
        add("-o", "--output", required=True, metavar="FILE", help="FILE.pdf, FILE.html or -")
        add("--session", type=int, metavar="N", help="this session alone; standings after it")
        add("--only", default="", metavar="N,N", help="these tables or players alone")
        add("--paper", type=str.lower, choices=list(PAPERS), help="default: by the host country")
        add("--format", choices=["pdf", "html"], help="html is a page for a browser to print")
        add("--language", choices=[code for code, _ in settings.LANGUAGES])
        add("--url", help="the site's address for QR codes, such as http://192.168.1.20:8000")
        add("--public", action="store_true", help="show only what the public may see")

    def handle(self, *args: Any, **options: Any) -> None:
        tournament, output = self.tournament(options["slug"]), options["output"]
        if output != "-" and (Path(output).is_dir() or not Path(output).parent.is_dir()):
            raise CommandError(f"Cannot write {output}: name a file in a folder that exists.")
        as_page = output.lower().endswith((".html", ".htm"))
        order = PrintRequest(
            options["document"],
            options["session"],
            read_numbers(options["only"]),
            options["paper"] or usual_paper(tournament.country),
            options["format"] or ("html" if as_page else "pdf"),
            _origin(options["url"]),
            options["public"],
        )
        if order.format == "pdf" and not engine.available():
            raise CommandError(
                f"This computer cannot make PDFs yet. {engine.how_to_get_pdfs()}\n"
                "Or write a page for your browser to print, with -o FILE.html."
            )
        with translation.override(options["language"] or settings.LANGUAGE_CODE):
            edition = Edition(tournament, order)
            if edition.warning:
                self.tell(f"Warning: {edition.warning}")
            self.reported = time.monotonic()
            file = files.make(edition, progress=self._progress)
        self.write_file(output, files.read(file))
        print_log.note(file)
        if edition.has_codes and not (options["url"] or settings.PUBLIC_URL):
            self.tell(f"The QR codes lead to {order.origin}. For another address, give --url.")
        if order.format == "html" and not engine.available():
            self.tell(engine.how_to_get_pdfs())
        if output != "-":
            self.tell(f"Wrote {output}: {file.pages} page{'s' * (file.pages != 1)}.")

    def _progress(self, done: int, count: int) -> None:
        if time.monotonic() - self.reported >= SECONDS_BETWEEN_REPORTS:
            self.reported = time.monotonic()
            self.tell(f"Page {done} of {count}")


def _origin(url: str | None) -> str:
    if not url:
        host = next(iter(addresses.hall_addresses()), "localhost")
        return str(settings.PUBLIC_URL or addresses.url(host, addresses.own_port(), ""))
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and len(url) <= LONGEST_URL
    except ValueError:
        sound = False
    if not sound:
        raise CommandError(
            f"--url must look like http://192.168.1.20:8000, in {LONGEST_URL} characters at most."
        )
    return f"{parts.scheme}://{parts.netloc}"
