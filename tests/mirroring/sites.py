"""Two sites in one process: the test's own database, and another on SQLite."""

import sqlite3
from contextlib import closing, contextmanager

from django.apps import apps
from django.db import connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.test import Client, override_settings

from mirroring import services, transport
from mirroring.models import Mirror
from mirroring.sending import Sender
from tournament.models import Tournament


def database_at(path):
    own = connections["default"].settings_dict
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path), "CONN_MAX_AGE": None}
    options = {"transaction_mode": "IMMEDIATE", "init_command": "PRAGMA synchronous=OFF"}
    return DatabaseWrapper(own | sqlite | {"OPTIONS": options | {"timeout": 30}})


@contextmanager
def using(database):
    before, connections["default"] = connections["default"], database
    try:
        yield
    finally:
        connections["default"] = before


def make_schema(path):
    with using(database := database_at(path)), database.schema_editor() as editor:
        for model in apps.get_models():
            editor.create_model(model)
    database.close()


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


class Site:
    """`with site:` makes it the one that code runs on."""

    def __init__(self, url, database, folder):
        self.url, self.database, self.entered = url, database, []
        self.settings = {"SECRET_KEY": f"the key of {url}", "DATA_DIR": folder, "PUBLIC_URL": url}

    def __enter__(self):
        self.entered.append(both := (using(self.database), override_settings(**self.settings)))
        for one in both:
            one.__enter__()
        return self

    def __exit__(self, *error):
        for one in reversed(self.entered.pop()):
            one.__exit__(None, None, None)

    @property
    def tournament(self):
        with self:
            return Tournament.objects.get(slug="open")

    @property
    def writes(self):
        with self:
            return Tournament.objects.filter(slug="open", run_at="").exists()

    def get(self, path, **options):
        with self:
            return Client().get(path, **options)

    def invite(self, **options):
        with self:
            return services.invite("open", **options)

    def send(self, proof=False):
        """What the site's thread does for each of its mirrors."""
        with self:
            for mirror in Mirror.objects.all():
                sender = Sender(mirror)
                sender.step()
                if proof:
                    sender.prove()
                    sender.step()
                sender.store()


class Link:
    """Stands in for the network. `fate` says what becomes of each request, by its number."""

    def __init__(self, *sites):
        self.sites = {site.url: site for site in sites}
        self.requests, self.fate = [], lambda number: ""

    def exchange(self, url, headers, body, silence):
        self.requests.append((url, headers, body, silence))
        if (fate := self.fate(len(self.requests))) == "lost":
            raise transport.Unreachable("unreachable", "It does not answer.")
        answer = self.deliver(url, headers, body, silence)
        if fate == "unanswered":
            raise transport.Unreachable("unreachable", "It does not answer.")
        return answer

    def deliver(self, url, headers, body, _silence):
        with self.sites[url]:
            answer = Client().generic(
                "POST",
                "/mirror/",
                body,
                headers["Content-Type"],
                headers={"Authorization": headers["Authorization"]},
            )
        return answer.status_code, answer.content

    def fail_from(self, nth, fate):
        """The nth request from now meets that fate, and all later ones are lost."""
        first = len(self.requests) + nth
        self.fate = lambda number: "" if number < first else fate if number == first else "lost"

    def mend(self):
        self.fate = lambda number: ""
