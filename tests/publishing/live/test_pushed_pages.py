"""After any run of changes, a page that was patched or left alone equals one made from nothing."""

import json
import random
from contextlib import suppress
from unittest import mock

import pytest
from django.http import Http404
from django.urls import resolve
from hypothesis import given
from hypothesis import strategies as st

from organising.history.undoing import undo
from organising.services import clock, programme
from penalties.models import Penalty
from penalties.services.rulings import cancel_penalty
from publishing.live import patches
from publishing.live.watched import Address, WatchedPage, latest_public, watchable
from publishing.public import memo
from scoring.read_model import cache
from scoring.services.hands import save_hand
from scoring.services.tables import confirm_table, end_table
from tests import factories as f
from tests.support.streams import patched
from tournament.errors import Refused
from tournament.models import Entry, Table
from tournament.rights import CONSOLE
from windround.front.feeds import Feed, Feeds

PAGES = [
    *("", "screen/", "tables/", "sessions/1/", "statistics/", "timetable/", "me/"),
    *("standings/", "standings/now/", "standings/after/1/", "standings/teams/"),
    *("standings/countries/now/", "players/1/", "players/6/"),
    *("sessions/1/tables/1/", "sessions/2/tables/2/"),
]


class Organiser:
    """Each method is one kind of change. The rules refuse some, which is as good as no change."""

    def __init__(self, event, dice):
        self.event, self.dice = event, dice
        self.seats = len(event.game.seats)

    def _table(self):
        return self.dice.choice(Table.objects.filter(tournament=self.event).order_by("id"))

    def _session(self):
        return f.session(self.event, self.dice.randint(1, 3))

    def _result(self):
        if self.seats == 2:
            return {"ending": "out", "player": self.dice.randrange(2), "game_points": 3}
        return f.win(self.dice.randint(8, 90), self.dice.randrange(4))

    def hand(self):
        f.play(self._table(), self._result())

    def correction(self):
        if hand := (table := self._table()).hands.first():
            save_hand(table, hand.number, self._result(), by=CONSOLE, seen=hand.version)

    def finish(self):
        f.play(table := self._table(), self._result())
        end_table(table, by=CONSOLE)

    def confirm(self):
        confirm_table(self._table(), by=CONSOLE)

    def penalty(self):
        session, who = self.dice.choice([1, 2, None]), self.dice.choice([1, 6, 7])
        f.penalise(self.event, who, "other", session=session, points=10, table_points=1)

    def pardon(self):
        if penalty := Penalty.objects.filter(cancelled=False).first():
            cancel_penalty(penalty, by=CONSOLE, reason="A slip")

    def player(self):
        changes = {"name": "Zoë <b>"}, {"country": "ES"}, {"status": "withdrawn"}
        f.edit(f.player(self.event, self.dice.choice([1, 2, 6])), **self.dice.choice(changes))

    def hide(self):
        self.event.refresh_from_db()
        f.edit(self.event, hidden_from=None if self.event.hidden_from else self.dice.randint(1, 2))

    def seating(self):
        if (session := f.session(self.event, 3)).state != "draft":
            return clock.unpublish(session, by=CONSOLE)
        order = self.dice.sample(range(1, 9), 8)
        return f.seat(self.event, 3, [order[n : n + self.seats] for n in range(0, 8, self.seats)])

    def start(self):
        clock.start(self._session(), by=CONSOLE)

    def extra_time(self):
        clock.set_extra_time(self._table(), self.dice.randint(1, 9), by=CONSOLE)

    def announce(self):
        programme.announce(self.event, f"Lunch at {self.dice.random()}", by=CONSOLE)

    def rename(self):
        self.event.refresh_from_db()
        f.edit(self.event, name=f"Open <!-- #live --> {self.dice.random()}")

    def undo(self):
        undo(Entry.objects.filter(tournament=self.event).latest("revision"), by=CONSOLE)


def from_nothing(client, addresses):
    """As a process would answer that has just started."""
    slot = cache._Slot()
    with mock.patch.object(memo, "_latest", {}), mock.patch.object(cache, "_slot", lambda *_: slot):
        for one in addresses:
            for kept in memo._latest.values():
                kept.fragments.clear()
            answer = client.get(one.path, headers={"Accept-Language": one.language})
            yield patches.without_revision(answer.content) if answer.status_code == 200 else None


def follow(event, client, changes, seed):
    dice = random.Random(seed)
    addresses = [Address(f"/t/open/{page}", host="testserver") for page in PAGES]
    addresses.append(Address("/t/open/players/1/", host="testserver", language="de"))
    feeds, watched = Feeds("open"), [Feed(WatchedPage(address)) for address in addresses]
    held, organiser, left_alone = dict.fromkeys(watched, b""), Organiser(event, dice), 0
    for change in ["hand", *dice.sample(changes, len(changes))]:
        with suppress(Refused):
            getattr(organiser, change)()
        event.refresh_from_db()
        feeds.wanted = event.public_revision
        done = feeds.work(watched, True, lambda: False)
        left_alone += len(watched) - len(done)
        for feed, new in done:
            if new and (news := new.since(feed.version.tag if feed.version else "")):
                held[feed] = patched(held[feed], json.loads(news.plain.partition(b"data:")[2]))
            feed.version, feed.checked, feed.due_since = new, feeds.loaded, None
        for feed, fresh in zip(watched, from_nothing(client, addresses), strict=True):
            assert (feed.version and held[feed]) == fresh, (change, feed.page.address)
    assert left_alone > len(changes)


def make(**details):
    countries = ["FR", "DE", "NL"]
    players = [{"name": f"Player {n}", "country": countries[n % 3]} for n in range(1, 9)]
    players = [one | {"team": "AB"[n % 2]} for n, one in enumerate(players)]
    return f.make_tournament(players=players, sessions=3, seated=2, **details)


EVERY_KIND = [name for name in vars(Organiser) if not name.startswith("_")]


@pytest.mark.parametrize("seed", [1])
def test_any_run_of_changes_leaves_each_page_as_a_fresh_load_has_it(db, client, seed):
    follow(make(), client, [*EVERY_KIND, "hide", "seating", *["hand", "finish"] * 3], seed)


@pytest.mark.parametrize("seed", [1])
def test_so_it_does_in_sixty_six(db, client, seed):
    follow(make(game="sixty-six"), client, ["correction", "finish", *["hand"] * 4], seed)


def test_only_the_live_part_is_rendered_until_the_title_changes(db, client):
    event, page = make(), WatchedPage(Address("/t/open/tables/", host="testserver"))
    f.play(f.table(event), f.win(8, 0))
    marked = page.render(latest_public("open")) + b"kept"
    f.play(f.table(event), f.win(8, 0))
    assert (
        page.render(latest_public("open"), marked)
        == next(from_nothing(client, [page.address])) + b"kept"
    )
    for number in (1, 2):
        end_table(f.table(event, number=number), by=CONSOLE)
    text = page.render(latest_public("open"), marked)
    assert b"<title>Session 2" in text and text == next(from_nothing(client, [page.address]))


texts = st.lists(
    st.sampled_from(["\n", "\r", "<th>", "<tr>", "a row that is long enough", "é🀄", "\0", "7"])
).map(lambda pieces: "".join(pieces).encode())


@given(texts, texts)
def test_a_patch_makes_the_new_text_of_the_old(old, new):
    assert patched(old, {"parts": patches.difference(old, new)}) == new
    with mock.patch.multiple(patches, _BLOCK=3, _MOST_IN_PLACE=8):
        for one, other in [(old + new, old), (old, old + old), (old + new + old, old + old)]:
            assert patched(one, {"parts": patches.difference(one, other)}) == other


def test_a_full_memo_forgets_only_its_oldest_fragments(monkeypatch):
    full = memo.Memo(None)
    monkeypatch.setattr(memo, "_latest", {1: full})
    monkeypatch.setattr(memo, "MAX_FRAGMENT_BYTES", 15 * memo.ENTRY_BYTES)
    for name in range(16):
        full.keep_fragment(name, (), b"", 0)
    assert (list(full.fragments), full.size) == (list(range(3, 16)), 13 * memo.ENTRY_BYTES)


def test_links_with_tracking_queries_share_one_page():
    for page in ["standings/now/", "players/3/", ""]:
        assert watchable(Address(f"/t/open/{page}", "fbclid=1")) == Address(f"/t/open/{page}")
    for kept in [Address("/t/open/screen/", "show=seating"), Address("/c/club/", "season=2")]:
        assert watchable(kept) == kept


@pytest.mark.parametrize("path", ["/t/open/export/hands/", "/t/open/sign-up/", "/c/club/join/"])
def test_no_form_or_download_is_rendered_for_a_stream(path):
    assert resolve(path).func.public
    with pytest.raises(Http404):
        watchable(Address(path))
