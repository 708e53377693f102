from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.utils import translation

from tournament import commands


class Command(commands.Command):
    help = "Export the public pages as a static site in a zip."
    refuses_clubs = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("-o", "--output", required=True, metavar="FILE.zip")
        parser.add_argument("--language", choices=dict(settings.LANGUAGES), default="en")

    def handle(self, *args: Any, slug: str, output: str, language: str, **options: Any) -> None:
        from publishing.live.static_site import Archive
        from publishing.public import public_view
        from scoring.read_model import record_of

        with translation.override(language):
            packed = Archive(public_view(record_of(self.tournament(slug)))).build()
        self.write_file(output, packed)
        if output != "-":
            self.tell(f"Wrote {output}. Unpack it into a folder of your web space.")
