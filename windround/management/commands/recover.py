import sys
from argparse import ArgumentParser
from contextlib import closing
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from tournament import commands
from windround.database import checking, recovering
from windround.laptop.running_site import Claim


class Command(commands.Command):
    help = "Make a damaged or lost database anew, from itself and the backups. The old one is kept."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        choice = parser.add_mutually_exclusive_group()
        choice.add_argument("--yes", action="store_true", help="go ahead without asking")
        choice.add_argument("--empty", action="store_true", help="start with no tournaments")

    def handle(self, *args: Any, yes: bool, empty: bool, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("On PostgreSQL, make a new database and use `windround restore`.")
        try:
            checking.check(thorough=True)
        except checking.Damaged as damage:
            self.tell(damage.finding)
        else:
            self.stdout.write("The database is sound, so nothing was changed.")
            return
        with closing(Claim(settings.DATA_DIR)) as claim:
            if not claim.take():
                raise CommandError("Windround is running. Stop it first.")
            chosen = [] if empty else self.choose(ask=not yes)
            if kept := recovering.recover(chosen, empty=empty):
                self.tell(f"The old file is kept in {kept}")
        self.stdout.write("".join(f"Restored {offer.name}\n" for offer in chosen) or "Done.")

    def choose(self, ask: bool) -> list[recovering.Offer]:
        saved = recovering.survey()
        chosen = [offer for offer in recovering.offers(saved) if not offer.deleted]
        if not (chosen or saved.whole or saved.accounts):
            raise CommandError("There is no backup here. Give --empty, and then use `restore`.")
        self.tell(f"Accounts that can be read: {saved.accounts}")
        for name, changed in saved.whole.values():
            self.tell(f"Can be read, up to its change of {changed:%Y-%m-%d %H:%M %Z}: {name}")
        for loss in saved.losses:
            self.tell(loss)
        for name in recovering.without_backup(saved, chosen):
            self.tell(f"Cannot be read, and has no backup here: {name}")
        if chosen:
            self.tell("The newest backups, after which everything must be entered again:")
        for offer in chosen:
            self.tell(f"  {offer.name}, {offer.made:%Y-%m-%d %H:%M %Z}: {offer.path}")
        if ask and not sys.stdin.isatty():
            raise CommandError("Nothing was changed. Give --yes to go ahead, or --empty.")
        if ask and not self.confirm("Go ahead?"):
            raise CommandError("Nothing was changed.")
        return chosen
