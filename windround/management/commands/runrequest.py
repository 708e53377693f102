import sys
from typing import Any

from django.core.management.base import BaseCommand


class Command(BaseCommand):
    help = "Answer one request for a large write. The site hands it over on standard input."
    hidden = True
    # The site that starts it has migrated.
    needs_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        from windround.front import own_process

        self.stdout.write("\n" + own_process.answer(sys.stdin.buffer))
