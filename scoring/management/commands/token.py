from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandError, CommandParser

from scoring.services import tokens
from tournament import commands
from tournament.accounts.staff import revoke
from tournament.rights import CONSOLE, Role


class Command(commands.Command):
    help = "Print a new API token, which is shown only this once. Or list or revoke tokens."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", nargs="?", help="the tournament's short name")
        parser.add_argument(
            "--account", metavar="USER", help="in place of a tournament: whom the token acts as"
        )
        parser.add_argument("--name", help="what to call it; the history names it for its writes")
        wish = parser.add_mutually_exclusive_group()
        wish.add_argument("--role", choices=Role.values, help="what a tournament's token may do")
        wish.add_argument("--list", action="store_true", help="print numbers and names")
        wish.add_argument("--revoke", type=int, metavar="NUMBER", help="as --list gives it")

    def handle(self, *args: Any, **options: Any) -> None:
        if bool(options["slug"]) == bool(options["account"]):
            raise CommandError("Give either a tournament's short name or --account.")
        (self._for_tournament if options["slug"] else self._for_account)(options)

    def _for_tournament(self, options: dict[str, Any]) -> None:
        tournament, role = self.tournament(options["slug"]), options["role"]
        if options["list"]:
            for row in tokens.tokens_of(tournament):
                self.stdout.write(f"{row.local_id}\t{row.role}\t{row.name}")
        elif options["revoke"] is not None:
            revoke(tokens.find_token(tournament, options["revoke"]), by=CONSOLE)
            self.tell("Revoked.")
        elif role:
            name = options["name"] or f"API ({role})"
            self.stdout.write(tokens.issue_token(tournament, role, name, by=CONSOLE))
        else:
            raise CommandError(f"Give --role ({', '.join(Role.values)}), --list or --revoke.")

    def _for_account(self, options: dict[str, Any]) -> None:
        user = User.objects.filter(username__iexact=options["account"]).first()
        if user is None:
            raise CommandError(f"Nobody signs in as “{options['account']}”.")
        if options["role"]:
            raise CommandError("An account's token has the account's own roles. Leave out --role.")
        if options["list"]:
            for row in tokens.account_tokens_of(user):
                self.stdout.write(f"{row.pk}\t{row.made_at:%Y-%m-%d}\t{row.name}")
        elif options["revoke"] is not None:
            tokens.revoke_account_token(user, options["revoke"])
            self.tell("Revoked.")
        else:
            self.stdout.write(tokens.issue_account_token(user, options["name"] or "API"))
