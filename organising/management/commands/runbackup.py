import json
import os
import sys
from typing import Any

from tournament import commands
from tournament.models import Tournament


class Command(commands.Command):
    help = "Back up a tournament after a session. The site names it on standard input."
    hidden = True
    # The site that starts it has migrated.
    needs_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        from organising.backups.after_sessions import back_up_here

        if hasattr(os, "nice"):
            os.nice(10)  # referees first
        pk, before = json.load(sys.stdin)
        tournament = Tournament.objects.filter(pk=pk).first()
        done = back_up_here(tournament, tuple(before)) if tournament else ()
        self.stdout.write("\n" + json.dumps(done))
