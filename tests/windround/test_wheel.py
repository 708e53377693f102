import gettext
import shutil
import subprocess
import sys

import pytest

from tests.support.needs import need
from tests.support.servers import ROOT
from windround import catalogues

CATALOGUE = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
CATALOGUE += 'msgid "East"\nmsgstr "东"\n'


def write_catalogue(locale):
    source = locale / "xx/LC_MESSAGES/django.po"
    source.parent.mkdir(parents=True)
    source.write_text(CATALOGUE, "utf-8")


def east(locale):
    return gettext.translation("django", locale, ["xx"]).gettext("East")


@pytest.mark.no_database
@pytest.mark.slow
def test_installed_from_a_git_url_it_serves_pages_outside_the_checkout(windround, tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))
    write_catalogue(source / "locale")
    git = [need(shutil.which("git"), "needs git"), "-c", "user.name=T", "-c", "user.email=t@test"]
    for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
        subprocess.run([*git, *step], cwd=source, check=True)
    # pip builds the wheel and installs that. What it needs is here already.
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile"]
    install = ["install", *offline, "--target", installed, f"git+{source.as_uri()}"]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)

    windround.command = (shutil.which("windround", path=installed / "bin"),)
    windround.env["PYTHONPATH"] = str(installed)
    server = windround.serve()

    assert "<html" in server.get("/nowhere/").text
    assert server.get("/static/js/live.js").status == 200
    # The plug-ins are found by entry point, with their own templates and scripts.
    assert [server.get(path).status for path in ("/judge/", "/deal-judge/")] == [200, 200]
    assert server.get("/static/js/mcr/pad.js").status == 200
    assert server.get("/static/js/sixtysix/pad.js").status == 200
    assert "/manual/pictures/overview.webp" in server.get("/manual/organiser/tournament/").text
    assert server.get("/manual/pictures/overview.webp").status == 200
    assert (installed / "windround/templates/base.html").is_file()
    assert east(installed / "windround/locale") == "东"


def test_a_checkout_compiles_its_own_translations(tmp_path):
    write_catalogue(tmp_path)
    catalogues.compile_stale(tmp_path)
    assert east(tmp_path) == "东"
