import os
import sys
import threading
import time
import webbrowser
from argparse import ArgumentParser
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from tournament import addresses
from tournament.accounts import recovery
from windround import startup
from windround.database import checking
from windround.database.recovery_page import PREFIX, RecoveryPage
from windround.laptop import console
from windround.laptop.data_safety import DATABASE
from windround.laptop.running_site import Claim, RunningSite
from windround.management.commands import serve

PATIENCE_SECONDS = 300


class Command(serve.Command):
    help = "Run the site, unless it is running, and open it in the browser. A double click does so."
    # A newer release must not migrate the database under an older one that is running.
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_host(parser, default=os.environ.get(addresses.LISTENING, serve.EVERYWHERE))

    def handle(self, *args: Any, **options: Any) -> None:
        from windround.laptop import ports

        with closing(Claim(settings.DATA_DIR)) as claim, ExitStack() as stack:
            if running := self.wait_for_turn(claim):
                self.show(running)
                return
            console.ignore_clicks()
            used = (settings.DATA_DIR / DATABASE).exists()
            try:
                startup.migrate()
            except checking.Damaged as damage:
                self.recover(damage, claim)
            self.earlier_ports = addresses.kept_ports(settings.DATA_DIR)
            if used and not self.earlier_ports:  # by `serve`, which keeps no port
                self.earlier_ports = [ports.FIRST]
                ports.keep(settings.DATA_DIR, self.earlier_ports)
            listeners = ports.listen(options["host"], settings.DATA_DIR)
            self.serve([stack.enter_context(one) for one in listeners], claim)

    def recover(self, damage: checking.Damaged, claim: Claim) -> None:
        with closing(RecoveryPage(damage)) as page:
            claim.publish(RunningSite(page.url, settings.RELEASE))
            self.stdout.write(
                f"{damage.finding}\nNothing has been deleted. Your browser opens a page that "
                f"offers your backups. If it does not, type this address:\n\n  {page.url}\n"
            )
            self.stdout.flush()
            threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
            page.serve_until_recovered()
        claim.file.unlink(missing_ok=True)

    def wait_for_turn(self, claim: Claim) -> RunningSite | None:
        """The site that another double click has started, or None if this one is to start it."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not claim.take():
            time.sleep(0.2)  # first, so that the holder has removed a file that a crash left
            if running := claim.holder():
                return running
            if time.monotonic() > deadline:
                raise CommandError("Windround is stuck in another window. Close that one first.")
        return None

    def show(self, running: RunningSite) -> None:
        if running.release != settings.RELEASE:
            raise CommandError(
                f"Windround {running.release} is running at {running.url}. To change to "
                f"{settings.RELEASE}, close its window, and then start this one again."
            )
        if not Path(running.program).exists():
            raise CommandError(
                "Windround's folder was moved or deleted while it ran, so its pages fail. Close "
                "its window, and then start this one again. All that was entered is saved."
            )
        link = running.url if PREFIX in running.url else recovery.opening_link(running.url)
        self.stdout.write(f"Windround is already running. Your browser opens {link}")
        self.stdout.flush()
        webbrowser.open(link)

    def announce(self, host: str, port: int) -> None:
        super().announce(host, port)
        link = recovery.opening_link(serve.own_url(host, port))
        lines = [*console.firewall_advice(), ""]
        if self.earlier_ports[:1] not in ([], [port]):
            lines += [
                f"Another program has port {self.earlier_ports[0]}, so the address has changed.",
                "QR codes that you printed before do not work now. Print them again, or",
                "close that program and start Windround again: then old and new both work.",
                "",
            ]
        lines += [
            "Your browser opens the site. If it does not, type the first address above.",
            "Leave this window open, and the laptop plugged in with its lid open.",
            "To stop, close this window. All that was entered is already saved.",
        ]
        self.stdout.write("\n".join(["", *lines]))
        sys.stdout.flush()
        # The port is open, so the browser waits for the site. Some browsers make us wait for them.
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
