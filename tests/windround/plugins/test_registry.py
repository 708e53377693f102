"""Plug-ins of other people: what is found of them, and what is said when they fall short."""

import json
import subprocess
import sys

import polib
import pytest

from tests.support.servers import ROOT

pytestmark = pytest.mark.no_database

REGISTRATION = """
from games.game import Link, Method
from games.sixtysix.game import SixtySix
from tournament.plugins import Plugin

class Own(SixtySix):
    slug = result_kind = result_column = __name__
    methods, links, pages = (Method("lots", "Lots", ""),), (Link("nowhere", "Nowhere"),), ()

def hooks():
    from publishing.pages.games import PageParts
    from scoring.referee.screen import Pad
    return [Pad("own/pad.js", dict), PageParts("own", standings=dict)]

PLUGIN = Plugin(__name__, Own(), hooks)
"""
TASK = "from tournament.jobs.queue import app\n@app.task\ndef shuffle(): pass"
COMMAND = """
from django.core.management import BaseCommand
class Command(BaseCommand):
    def handle(self, **options): return "Shuffled."
"""
FILES = {
    "sparse/__init__.py": REGISTRATION,
    "sparse/tasks.py": TASK,
    "sparse/management/commands/shuffle.py": COMMAND,
    "unreadable/__init__.py": "import no_such_library",
    "wrong/__init__.py": "PLUGIN = 7",
    "twin/__init__.py": REGISTRATION + "Own.result_kind = 'deals'",
    "unhooked/__init__.py": REGISTRATION.replace("import Pad", "import Nothing"),
    "unreturned/__init__.py": REGISTRATION.replace("return [Pad", "[Pad"),
    "usurper/__init__.py": REGISTRATION + "Own.result_kind = 'totals'",
    "void/__init__.py": REGISTRATION.replace("Plugin(__name__", "Plugin('viod'"),
    "unrouted/__init__.py": REGISTRATION,
    "unrouted/urls.py": "1 / 0",
}
LOOK = """
import json
from django.core.management import call_command
from django.test import Client
from django.utils import translation
from windround.celery import app

call_command("shuffle")
app.loader.import_default_modules()
with translation.override("de"):
    word = translation.gettext("Lots")
pages = [Client().get(path).status_code for path in ("/", "/judge/")]
games = [game["slug"] for game in Client().get("/api/v1/games/").json()["results"]]
print(json.dumps([pages, games, word, "sparse.tasks.shuffle" in app.tasks]))
"""


@pytest.fixture
def with_plugins(windround_migrated, tmp_path):
    names = sorted({name.partition("/")[0] for name in FILES})
    points = "".join(f"{name} = {name}:PLUGIN\n" for name in names)
    files = FILES | {
        "others-1.dist-info/METADATA": "Name: others\nVersion: 1\n",
        "others-1.dist-info/entry_points.txt": f"[windround.games]\n{points}",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    (german := polib.POFile()).append(polib.POEntry(msgid="Lots", msgstr="Lose"))
    (folder := tmp_path / "sparse/locale/de/LC_MESSAGES").mkdir(parents=True)
    german.save_as_mofile(str(folder / "django.mo"))
    windround_migrated.env["PYTHONPATH"] = str(tmp_path)
    return windround_migrated


def test_the_check_names_what_each_plugin_lacks(with_plugins):
    done = with_plugins("check", check=False)
    said = [line.partition("E001) ")[2] for line in done.stderr.splitlines() if "E001" in line]
    lacks = "The plug-in for the game “sparse” lacks the"
    starts = [
        f"{lacks} hook scoring.desk.sheet_format.SheetFormat.",
        f"{lacks} route nowhere.",
        f"{lacks} script own/pad.js.",
        f"{lacks} seating method lots.",
        f"{lacks} template own/standings.html.",
        "The plug-in twin:PLUGIN is left out. ValueError: Another game has the result_kind “deals”",
        "The plug-in unhooked is left out. ImportError: cannot import name 'Nothing'",
        "The plug-in unreadable:PLUGIN is left out. ModuleNotFoundError: No module named 'no_such",
        "The plug-in unreturned is left out. TypeError: 'NoneType' object is not iterable",
        "The plug-in unrouted is left out. ZeroDivisionError",
        "The plug-in usurper is left out. ValueError: The API already has list_totals, or GET",
        "The plug-in void:PLUGIN is left out. ValueError: There is no app “viod”.",
        "The plug-in wrong:PLUGIN is left out. TypeError: Its entry point must name a",
    ]
    assert done.returncode
    assert [line[: len(start)] for line, start in zip(said, starts, strict=True)] == starts


def test_broken_plugins_leave_the_rest_working_with_commands_tasks_and_translations(with_plugins):
    *_, shuffled, seen = with_plugins("shell", "-c", LOOK).stdout.splitlines()
    assert shuffled == "Shuffled."
    assert json.loads(seen) == [[200, 200], ["mcr", "sixty-six", "sparse"], "Lose", True]


def test_the_names_of_the_first_release_work_without_django():
    script = """
import sys
from games.catalogue import DEFAULT, GAMES
from tournament.game_modules import optional_module
assert [game.package for game in GAMES.values()] == ["mcr", "sixtysix"] and DEFAULT == "mcr"
assert optional_module("games.mcr.winds") and not optional_module("publishing.sixtysix.exports")
assert "django" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
