import io
import posixpath
import re
import zipfile

import pytest
from django.core.management import call_command

from publishing.live.static_site import Archive
from publishing.public import public_view
from scoring.read_model import record_of
from tests.factories import (
    EAST,
    edit,
    finish,
    make_staff,
    make_tournament,
    play,
    table,
    win,
)
from tournament.rights import Role

PLAYERS = [{"name": f'<a href="/x">No. {n}</a>', "country": "DK"} for n in range(4)]


@pytest.fixture
def tournament(db, monkeypatch):
    # Cutting the real fonts takes seconds.
    monkeypatch.setattr("publishing.pages.fonts.content", str.encode)
    tournament = make_tournament(players=PLAYERS, sessions=2, seated=2)
    finish(table(tournament))
    return tournament


def unpack(packed):
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_exported_site_is_whole_and_works_in_any_folder(tournament, client):
    client.force_login(make_staff(tournament, Role.ORGANISER).user)
    job = client.post("/t/open/manage/screen/export/").url
    files = unpack(client.get(f"{job}file/").content)

    assert {
        "index.html",
        "standings/index.html",
        "players/4/index.html",
        "sessions/2/tables/1/index.html",
        "static/js/static-site.classic.js",
    } <= set(files)
    assert any(name.endswith(".woff2") for name in files)
    for name in (name for name in files if name.endswith(".html")):
        page = files[name].decode()
        assert "data-events" not in page and "data-not-exported" not in page, name
        for link in re.findall(r' (?:href|src)="([^"#]+)', page):
            assert posixpath.normpath(posixpath.join(posixpath.dirname(name), link)) in files
    assert "&lt;a href=&quot;/x&quot;&gt;No. 1" in files["standings/index.html"].decode()


def test_hidden_results_stay_out_of_it(tournament, tmp_path):
    edit(tournament, hidden_from=2)
    before = unpack(Archive(public_view(record_of(tournament))).build())
    play(table(tournament, session=2), win(88, EAST))
    call_command("website", "open", "-o", tmp_path / "site.zip")
    assert unpack((tmp_path / "site.zip").read_bytes()) == before
