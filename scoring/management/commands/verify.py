from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from scoring.integrity import sentence, verify
from scoring.read_model import record_of
from tournament import commands
from tournament.models import Tournament


class Command(commands.Command):
    help = "List what cannot be true in stored tournaments, and their open queries."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", nargs="?", help="default: every tournament")

    def handle(self, *args: Any, slug: str | None, **options: Any) -> None:
        every = Tournament.objects.order_by("slug")
        breaches = sum(self._verify(one) for one in ([self.tournament(slug)] if slug else every))
        if breaches:
            raise CommandError(f"Breaches to mend: {breaches}.")

    def _verify(self, tournament: Tournament) -> int:
        record = record_of(tournament)
        findings = verify(record)
        for finding in findings:
            kind = "query" if finding.query else "breach"
            self.stdout.write(f"{tournament.slug}: {kind}: {sentence(record, finding)}")
        if not findings:
            self.stdout.write(f"{tournament.slug}: in order")
        return sum(not finding.query for finding in findings)
