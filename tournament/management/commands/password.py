import getpass
import sys
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from tournament import commands
from tournament.accounts.forms import LONGEST_PASSWORD
from tournament.accounts.staff import JOINED
from tournament.formatting import some


class Command(commands.Command):
    help = "Set a new password for someone who has forgotten theirs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", help="the sign-in name; needless if there is one")

    def handle(self, *args: Any, name: str | None, **options: Any) -> None:
        user = self.account(name)
        password = self.ask(user.username)
        if len(password) > LONGEST_PASSWORD:
            raise CommandError(f"A password has {LONGEST_PASSWORD} characters at most.")
        try:
            validate_password(password)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        user.set_password(password)
        user.save(update_fields=["password"])
        self.stdout.write(f"The password of {user.username} is changed.")

    def account(self, name: str | None) -> User:
        users = list(User.objects.exclude(username__startswith=JOINED).order_by("username"))
        if not users:
            raise CommandError(
                "There is no account yet. Start the site and open the link it prints."
            )
        found = [user for user in users if name is None or user.username.lower() == name.lower()]
        if len(found) != 1:
            raise CommandError(f"Give one of these sign-in names: {some(users, 50)}.")
        return found[0]

    def ask(self, name: str) -> str:
        """Never an argument, which would stay in the shell's history."""
        if not sys.stdin.isatty():
            return sys.stdin.readline().rstrip("\r\n")
        password = getpass.getpass(f"New password for {name}: ")
        if password != getpass.getpass("Again: "):
            raise CommandError("The two passwords differ. Nothing was changed.")
        return password
