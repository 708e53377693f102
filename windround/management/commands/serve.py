import gc
import ipaddress
import os
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import closing
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import connection, connections

from tournament import addresses, signals, submissions
from windround import folders
from windround.laptop import console
from windround.laptop.awake import SleepGuard
from windround.laptop.running_site import Claim, RunningSite

EVERYWHERE = "0.0.0.0"


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text} is no port: give a number up to 65535")
    return int(text)


def own_url(host: str, port: int) -> str:
    """Where a browser on this computer finds the site."""
    return addresses.url("localhost" if ipaddress.ip_address(host).is_unspecified else host, port)


class Command(BaseCommand):
    help = "Run the site."
    requires_system_checks = []
    checks_whole_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_host(parser, default=EVERYWHERE)
        parser.add_argument(
            "--port",
            type=port_number,
            default=addresses.own_port(),
            help="default: 8000, or the one that a double click has kept; 0 takes a free one",
        )

    def add_host(self, parser: ArgumentParser, default: str) -> None:
        parser.add_argument(
            "--host",
            default=default,
            help="the address to listen on (default: the whole local network; "
            "127.0.0.1 is this computer alone)",
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from windround import server

        with server.listen(host, port) as listener, closing(Claim(settings.DATA_DIR)) as claim:
            self.serve([listener], claim)

    def serve(self, listeners: list[socket.socket], claim: Claim) -> None:
        from windround import server
        from windround.front import memory
        from windround.front.app import Front

        memory.limit_malloc_arenas()
        memory.skip_unused_imports()
        server.allow_many_connections()
        host, port = listeners[0].getsockname()[:2]
        # Jobs print QR codes too, and inherit this.
        os.environ[addresses.LISTENING] = host
        import_module(settings.ROOT_URLCONF)
        site = server.Server(Front())
        self.announce(host, port)
        if connection.vendor == "sqlite":
            for warning in folders.warnings():  # last, so that they stay in view
                self.stderr.write(f"\nWarning: {warning}\n", style_func=str)
            SleepGuard().start()
        claim.publish(RunningSite(own_url(host, port), settings.RELEASE))
        if connection.vendor == "sqlite" and claim.lock.is_locked:
            submissions.forget_unanswered()
        connections.close_all()
        # What is loaded by now stays, so the collector need never walk it again.
        gc.freeze()
        sys.setswitchinterval(server.switch_interval())
        try:
            site.run(listeners)
        except KeyboardInterrupt:
            self.stderr.write("Windround has stopped.", style_func=str)

    def announce(self, host: str, port: int) -> None:
        everywhere = ipaddress.ip_address(host).is_unspecified
        here = own_url(host, port)
        hall = [addresses.url(address, port) for address in addresses.hall_addresses()]
        if settings.PUBLIC_URL:
            hall = [settings.PUBLIC_URL + "/"]
        lines = [f"Windround {settings.RELEASE} is running. Ctrl-C stops it.", ""]
        lines += [f"  On this computer:  {here}"]
        lines += [f"  In the hall:       {url}" for url in hall]
        lines += [f"  Data folder:       {settings.DATA_DIR}", ""]
        if hall and self.stdout.isatty():
            lines += [addresses.terminal_qr(hall[0])]
        if everywhere and not hall:
            lines += ["This computer is on no network, so phones cannot reach it yet.", ""]
        url = settings.PUBLIC_URL + "/" if settings.PUBLIC_URL else here
        for _, more in signals.serving.send(sender=None, url=url):
            lines += [more] if isinstance(more, str) else more or []
        self.stdout.write(console.printable("\n".join(lines), sys.stdout))
        self.stdout.flush()
