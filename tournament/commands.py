"""What our commands share."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.messages import Breach
from tournament import storage
from tournament.errors import Refused
from tournament.formatting import some
from tournament.models import Tournament


def actions(parser: ArgumentParser, *, slug: str) -> Callable[[str, str], Any]:
    """Returns a function that adds an action with a slug, and gives its `add_argument`."""
    subparsers = parser.add_subparsers(dest="action", required=True)

    def action(name: str, about: str) -> Any:
        own = subparsers.add_parser(name, help=about, description=about)
        own.add_argument("slug", help=slug)
        return own.add_argument

    return action


class Command(BaseCommand):
    """A refusal ends the command with its sentence, and no traceback."""

    refuses_clubs = False

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (Refused, Breach) as refusal:
            raise CommandError(str(refusal)) from refusal

    def tournament(self, slug: str) -> Tournament:
        if found := Tournament.objects.filter(slug=slug).first():
            if found.is_club and self.refuses_clubs:
                raise CommandError(f"“{slug}” is a club. See `windround club --help`.")
            return found
        slugs = some(Tournament.objects.order_by("slug").values_list("slug", flat=True))
        hint = f"These exist: {slugs}." if slugs else "Make one with `windround create`."
        raise CommandError(f"There is no tournament “{slug}”. {hint}")

    def read_file(self, name: str, most: int) -> tuple[str, bytes]:
        """Its name for messages, and its bytes. One past `most` is enough to refuse any size."""
        if name == "-":
            return "standard input", sys.stdin.buffer.read(most + 1)
        try:
            with Path(name).open("rb") as file:
                return Path(name).name, file.read(most + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {name}: {error.strerror}.") from None

    def send(self, data: bytes, binary: bool) -> None:
        # As bytes where we can: Windows would double the line ends of text.
        stream = getattr(self.stdout, "buffer", None)
        if binary and (stream is None or self.stdout.isatty()):
            raise CommandError("A workbook cannot be shown here. Give a file with -o.")
        if stream is None:
            self.stdout.write(data.decode(), ending="")
        else:
            stream.write(data)
            stream.flush()

    def write_file(self, name: str, content: bytes) -> None:
        """`-` is standard output."""
        if name == "-":
            sys.stdout.buffer.write(content)
            return
        try:
            with storage.whole_file(Path(name)) as file:
                file.write(content)
        except OSError as error:
            raise CommandError(f"Cannot write {name}: {error.strerror}.") from error

    def tell(self, text: str) -> None:
        """Progress and warnings, which must not mix with the results."""
        self.stderr.write(text, style_func=str)

    def confirm(self, question: str) -> bool:
        self.stderr.write(f"{question} [y/N] ", style_func=str, ending="")
        self.stderr.flush()
        return sys.stdin.readline().strip().lower() in ("y", "yes")
