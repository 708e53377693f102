import getpass
import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.utils import translation

from mirroring.webspace import address
from mirroring.webspace.host import Login, Untrusted
from tournament import commands
from tournament.models import Tournament

PASSWORD = "WINDROUND_WEB_PASSWORD"


class Command(commands.Command):
    help = "Export the public pages as a static site, in a zip or to a web space."
    refuses_clubs = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        where = parser.add_mutually_exclusive_group(required=True)
        where.add_argument("-o", "--output", metavar="FILE.zip")
        where.add_argument(
            "--to",
            metavar="URL",
            help="sftp://USER@HOST/FOLDER or ftps://USER@HOST/FOLDER; "
            f"the password is asked for, or read from {PASSWORD}",
        )
        parser.add_argument("--language", choices=dict(settings.LANGUAGES), default="en")
        parser.add_argument("--key", metavar="FILE", help="a private SSH key to sign in with")
        parser.add_argument("--fingerprint", default="", help="accept the host if it shows this")
        parser.add_argument("--remove", action="store_true", help="take the uploaded pages away")

    def handle(self, *args: Any, slug: str, output: str, language: str, **options: Any) -> None:
        from publishing.live.static_site import Archive
        from publishing.public import public_view
        from scoring.read_model import record_of

        # Given in the slug's place, an address must not be quoted with its password.
        tournament = self.tournament(address.without_password(slug))
        if options.get("to") is not None:
            self.upload(tournament, language, options)
            return
        if options.get("remove"):
            raise CommandError("--remove needs --to.")
        with translation.override(language):
            packed = Archive(public_view(record_of(tournament))).build()
        self.write_file(output, packed)
        if output != "-":
            self.tell(f"Wrote {output}. Unpack it into a folder of your web space.")

    def upload(self, tournament: Tournament, language: str, options: dict[str, Any]) -> None:
        from mirroring.webspace import services, uploading

        where, in_url = address.parse(options["to"])
        login = self.login(where, in_url or os.environ.get(PASSWORD, ""), options["key"])
        if tournament.private:
            self.tell("The tournament is private, so its pages are kept off the web space.")
        while True:
            try:
                done = uploading.upload(
                    tournament, where, lambda: login, language=language, remove=options["remove"]
                )
                break
            except Untrusted as doubt:
                self.accept(doubt, options["fingerprint"].strip())
                services.pin(where, doubt.fingerprint)
        self.stdout.write(f"{where}: {done.sent} sent, {done.removed} removed")

    def accept(self, doubt: Untrusted, expected: str) -> None:
        if doubt.fingerprint in (expected, expected.upper()):
            return
        if expected:
            raise CommandError(f"{doubt} It is not the one that --fingerprint gives.")
        if doubt.code == "changed-host" or not sys.stdin.isatty():
            raise CommandError(f"{doubt} To accept it, add --fingerprint {doubt.fingerprint}")
        self.tell(doubt.message)
        if not self.confirm("Accept it?"):
            raise CommandError("Nothing was sent.")

    def login(self, where: address.Address, password: str, key_file: str | None) -> Login:
        if key_file:
            if where.scheme != "sftp":
                raise CommandError("--key is for sftp:// alone.")
            try:
                return Login(password, Path(key_file).read_text("utf-8-sig", errors="replace"))
            except OSError as error:
                raise CommandError(f"Cannot read {key_file}: {error.strerror}.") from error
        if not password and not sys.stdin.isatty():
            raise CommandError(f"Give the password in {PASSWORD}, or a key with --key.")
        password = password or getpass.getpass(f"Password of {where.user} at {where.server}: ")
        return Login(password.strip("\r\n"))
