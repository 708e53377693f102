"""Building the static site again, and what its pages do with no server behind them."""

import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from games.fouls import Offence
from organising.services import programme
from publishing.live import built_pages, scripts
from publishing.live.input_digests import InputDigests
from publishing.live.static_site import UPDATE, Archive, digests, update_file
from publishing.public import public_view
from scoring.read_model import record_of
from tests import factories as make
from tests.support.loading import loaded
from tournament.models import Tournament
from tournament.rights import CONSOLE


def build(tournament, last_build=None):
    return Archive(public_view(record_of(tournament)), last_build).contents()


def unpack(files, folder):
    for name, content in (files | {UPDATE: update_file(digests(files), {})}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


@pytest.fixture
def rendered(monkeypatch):
    """The addresses of the pages that were not taken from the last build."""
    monkeypatch.setattr("publishing.pages.fonts.content", str.encode)
    addresses, relocate = [], Archive._relocate

    def noted(archive, address, *rest):
        addresses.append(address.removeprefix("/t/open/"))
        return relocate(archive, address, *rest)

    monkeypatch.setattr(Archive, "_relocate", noted)
    return addresses


@pytest.mark.no_database
@pytest.mark.parametrize("game", ["mcr", "sixty-six"])
def test_an_incremental_build_equals_a_fresh_one(db, rendered, tmp_path, game):
    size = ["--players", 8 if game == "mcr" else 4, "--sessions", 2, "--played", 1]
    call_command("demo", "open", "--game", game, *size)
    tournament, kept = Tournament.objects.get(), tmp_path / "pages"
    build(tournament, kept)
    if game == "mcr":
        changes = [
            lambda: make.play(make.table(tournament, 2, 1), make.win(12, make.EAST)),
            lambda: make.finish(make.table(tournament, 2, 2), 30, 10, -10, -30),
            lambda: make.penalise(tournament, 1, "late-claim", session=2),
        ]
    else:  # with what is the same in every game, since this site is the smaller
        changes = [
            lambda: make.finish(make.table(tournament, 2, 1), 7, 3),
            lambda: make.finish(make.table(tournament, 2, 2), 7, 3),
            lambda: programme.add_session(tournament, by=CONSOLE),
            lambda: make.edit(make.player(tournament, 1), name="Renamed"),
            lambda: make.edit(tournament, hidden_from=2),
        ]
    for number, change in enumerate(changes):
        change()
        rendered.clear()
        again = build(tournament, kept)
        if number == 0:
            assert "sessions/2/tables/1/" in rendered and "sessions/1/tables/1/" not in rendered
        assert again == build(tournament)
    frame = kept.read_bytes().split()[0].decode()
    assert built_pages.load(kept, frame) and not built_pages.load(kept, "another")
    kept.write_bytes(kept.read_bytes()[:-200] + bytes(20) + kept.read_bytes()[-180:])
    assert built_pages.load(kept, frame) == {}


def test_equal_sets_have_one_digest_in_whatever_order_they_lie(db):
    inputs = InputDigests(public_view(record_of(make.make_tournament(players=4))), "")
    one, same, other = (
        inputs.of_inputs((Offence("late", "", "", frozenset(needs)),))
        for needs in ([0, 8], [8, 0], [0])
    )
    assert one == same != other


def test_a_script_that_cannot_be_joined_stays_a_module():
    assert scripts.classic("/a.js", lambda _: 'import other from "./b.js";') is None


def test_on_a_disk_search_and_this_is_me_work(page, tmp_path):
    unpack(build(make.make_tournament(players=4, sessions=1)), tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    page.click("#nav-me")
    loaded(page.locator("#search")).fill("3")
    expect(page.locator("#everyone li:visible")).to_have_count(1)
    page.click("#everyone li:visible a")
    expect(page.get_by_text("Not me")).to_be_visible()
    # As in Firefox, where the next file has a storage of its own.
    page.add_init_script("localStorage.clear()")
    page.get_by_role("link", name="Tables").press("Enter")
    expect(page.locator(".me")).to_have_count(1)
    page.locator("#nav-me").press("Enter")
    page.wait_for_url("**/players/3/index.html*")


def test_an_open_page_shows_an_update_that_is_not_yet_in_its_place(page, tmp_path):
    tournament = make.make_tournament(players=4, sessions=1)
    unpack(build(tournament), tmp_path / "open")
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        page.clock.install()
        page.goto(f"http://hall.test:{host.server_port}/open/standings/", wait_until="networkidle")
        make.finish(make.table(tournament), 777, -777, 0, 0)
        files = build(tournament)
        (tmp_path / "open/next.html").write_bytes(files["standings/index.html"])
        pending = {"standings/index.html": "next.html"}
        (tmp_path / "open" / UPDATE).write_bytes(update_file(digests(files), pending))
        page.clock.fast_forward(20_000)
        expect(page.locator("#live")).to_contain_text("777")
        host.shutdown()
