import os
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand


class Command(BaseCommand):
    help = "Run one waiting job. The site does this where there is no Celery worker."
    hidden = True
    # The site that starts it has migrated.
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id")

    def handle(self, *args: Any, id: str, **options: Any) -> None:
        from tournament.jobs.services import is_large_write, run_here
        from tournament.models import Job

        for job in Job.objects.filter(pk=id).defer("file"):
            if hasattr(os, "nice") and not is_large_write(job):
                os.nice(10)  # referees first
            run_here(job)
