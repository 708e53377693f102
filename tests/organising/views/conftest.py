import html
import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests import factories


class Organiser:
    """Presses the buttons of the tournament `open`, and reads the page that follows."""

    def __init__(self):
        self.client = Client()
        self.client.force_login(User.objects.create_user("ann", is_superuser=True))

    def _read(self, answer):
        assert answer.status_code in (200, 400), answer.status_code
        self.html = answer.text
        return " ".join(html.unescape(re.sub("<[^>]+>", " ", answer.text)).split())

    @staticmethod
    def _path(path):
        return path if path.startswith("/") else f"/t/open/manage/{path}"

    def sees(self, path=""):
        return self._read(self.client.get(self._path(path)))

    def sends(self, path, *buttons, **data):
        data |= dict.fromkeys(buttons, "")
        return self._read(self.client.post(self._path(path), data, follow=True))

    def edits(self, path, *buttons, **changes):
        """Send a form back as it came, but for these fields."""
        self.sees(path)
        return self.sends(path, *buttons, **self.form() | changes)

    def form(self):
        values = {}
        for tag in re.findall("<input[^>]+>", self.html):
            parts = {k: html.unescape(v) for k, v in re.findall(r'([\w-]+)="([^"]*)"', tag)}
            ticked = parts.get("type") != "checkbox" or " checked" in tag
            if "name" in parts and ticked and parts["name"] != "next":
                values[parts["name"]] = parts.get("value", "on" if " checked" in tag else "")
        for name, options in re.findall('<select name="([^"]+)"(.*?)</select>', self.html, re.S):
            values[name] = re.search('value="([^"]*)" selected', options)[1]
        return values

    def changes(self, tournament, number, what):
        who = factories.player(tournament, number).local_id
        return self.sends("players/change/", player=who, do=what)

    def undoes(self):
        """Press Undo on the last page."""
        [path] = re.findall(r'action="([^"]+/(?:undo|deleted/[\w-]+)/)"', self.html)[:1]
        return self.sends(path, next="/t/open/manage/")


@pytest.fixture
def organiser(db):
    return Organiser()
