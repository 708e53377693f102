from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from mirroring import services, status
from mirroring.addresses import site_of
from mirroring.models import Mirror
from tournament import commands
from tournament.models import Tournament
from tournament.rights import CONSOLE

ACTIONS = {
    "invite": "on the site that will hold the copy: print a code",
    "start": "on the site that writes: keep the copy at URL up to date while this site serves",
    "status": "say how far behind the copy is",
    "stop": "stop sending",
    "take-over": "make this copy the one that writes, without asking the site that did",
    "hand-over": "stop writing, and have the copy go on",
    "fetch": "bring the tournament here from URL to run it, and keep that site up to date",
    "revoke": "make all of this site's codes for the tournament stop working",
}


class Command(commands.Command):
    help = "Keep a live copy of a tournament on another site, or move it between two."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
        own = {name: actions.add_parser(name, help=text) for name, text in ACTIONS.items()}
        for one in own.values():
            one.add_argument("slug", help="the tournament's short name, the same on both sites")
        for name in ("start", "fetch"):
            own[name].add_argument("url", help="the other site's address")
            own[name].add_argument("code", help="what `mirror invite` printed there")
        for name in ("stop", "hand-over"):
            own[name].add_argument("url", nargs="?", help="which copy, where there are several")
        own["start"].add_argument(
            "--no-passwords",
            action="store_true",
            help="keep the hashes of the staff's passwords from the other site",
        )
        own["invite"].add_argument(
            "--replace",
            action="store_true",
            help="back up this site's tournament, stop writing it, and let the code replace it",
        )

    def handle(self, *args: Any, action: str, slug: str, **options: Any) -> None:
        getattr(self, "_" + action.replace("-", "_"))(slug, options)

    def _invite(self, slug: str, options: dict[str, Any]) -> None:
        self.stdout.write(services.invite(slug, replace=options["replace"]))
        if Tournament.objects.filter(slug=slug, run_at="").exists():
            self.tell(
                f"This site runs “{slug}”, so the code lets another site take it from here:\n"
                f"  windround mirror fetch {slug} URL CODE"
            )
        else:
            self.tell(f"On the site that writes, run: windround mirror start {slug} URL CODE")

    def _start(self, slug: str, options: dict[str, Any]) -> None:
        url, code, passwords = options["url"], options["code"], not options["no_passwords"]
        mirror = services.start(self.tournament(slug), url, code, passwords=passwords)
        if passwords:
            self.tell(
                "That site gets the hashes of the staff's passwords, so that they work there. To "
                "keep them back, add --no-passwords."
            )
        if mirror.problem:
            self.tell(f"Warning: {mirror.problem} It will be tried until it does.")
        self.stdout.write(f"While this site serves, it keeps the copy at {mirror.url} up to date.")

    def _status(self, slug: str, options: dict[str, Any]) -> None:
        codes = status.receiving(slug)
        if codes and codes[0].tournament is None:
            self.stdout.write(f"Nothing of “{slug}” has come yet.")
            return
        tournament = self.tournament(slug)
        self.stdout.write(tournament.elsewhere or "The tournament is run here.")
        mirrors = status.sending(tournament)
        for one in mirrors:
            self.stdout.write(f"To {one.mirror.url}: {one.sentence} {one.mirror.problem}".strip())
            if one.passwords:
                self.stdout.write(one.passwords)
            if one.leftovers:
                self.stdout.write("These changes were made here, and left behind by a move:")
            for left in one.leftovers:
                with timezone.override(tournament.time_zone):
                    at = f"{timezone.localtime(left.at):%Y-%m-%d %H:%M:%S}"
                self.stdout.write(f"  {at}  {left.by}: {left.sentence}")
        for code in codes:
            self.stdout.write(f"From {code.code.site or 'nobody so far'}: {code.sentence}")
        if not (mirrors or codes):
            self.stdout.write("It has no mirror.")

    def _stop(self, slug: str, options: dict[str, Any]) -> None:
        for mirror in self._mirrors(slug, options["url"]):
            services.stop(mirror, by=CONSOLE)
            self.stdout.write(f"Nothing more is sent to {mirror.url}. It keeps what it has.")

    def _take_over(self, slug: str, options: dict[str, Any]) -> None:
        services.take_over(self.tournament(slug), by=CONSOLE)
        self.stdout.write(f"“{slug}” is now run here.")

    def _hand_over(self, slug: str, options: dict[str, Any]) -> None:
        mirrors = self._mirrors(slug, options["url"])
        mirror, *others = [m for m in mirrors if m.state != Mirror.State.ENDED] or mirrors
        if others:
            urls = ", ".join(one.url for one in (mirror, *others))
            raise CommandError(f"Add the address of the copy that is to go on: {urls}")
        mirror = services.hand_over(mirror)
        self._report(mirror, mirror.state == Mirror.State.ENDED, f"is now run at {mirror.url}")

    def _fetch(self, slug: str, options: dict[str, Any]) -> None:
        mirror = services.fetch(options["url"], options["code"], slug)
        self._report(mirror, not mirror.tournament.run_at, "is now run here")

    def _report(self, mirror: Mirror, done: bool, outcome: str) -> None:
        if not done:
            raise CommandError(
                f"The hand-over is not finished. {mirror.problem} This site keeps trying while it "
                "serves, and `windround mirror status` says how it stands."
            )
        self.stdout.write(f"“{mirror.tournament.slug}” {outcome}.")

    def _revoke(self, slug: str, options: dict[str, Any]) -> None:
        if not (count := services.revoke(slug)):
            raise CommandError(f"This site has given out no code for “{slug}”.")
        self.stdout.write(f"Codes revoked: {count}")

    def _mirrors(self, slug: str, url: str | None) -> list[Mirror]:
        mirrors = Mirror.objects.filter(tournament=self.tournament(slug))
        if found := list(mirrors.filter(url=site_of(url)) if url else mirrors):
            return found
        raise CommandError(
            f"This site sends “{slug}” to {'no such' if url else 'no other'} site. To shut out a "
            "site that sends it here, use `windround mirror revoke`."
        )
