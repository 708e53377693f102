import html
import re
from urllib.parse import urlencode

import pytest
from django.template import Context, Template
from django.urls import reverse

from scoring.read_model import record_of
from tests import factories as make
from tests.factories import EAST, NORTH, SOUTH, WEST

GOOD = "[123p] [456s] 789m55p44z +5p"
SEVEN = "[234m] [345p] 456s56m22z +7m"
NO_SHAPE = "[234m] [345p] 456s56m22z +9m"


def text(response):
    return html.unescape(response.content.decode())


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ({"mode": "fans"}, "Nothing to judge yet."),
        ({"tiles": "123m"}, "Tiles so far: 3 of 14."),
        ({"tiles": GOOD, "flowers": 2}, "A good Hu, worth 10 points."),
        ({"tiles": SEVEN, "self_drawn": "on"}, "A good Hu, worth 8 points."),
        ({"tiles": "2277m4499p33s1166z", "self_drawn": "on", "rules": "chinese"}, "worth 31"),
        ({"tiles": "1112345678999s"}, "Thirteen tiles, waiting"),
        ({"tiles": "11111m"}, "only four exist"),
        ({"tiles": GOOD, "seat": "X"}, "Seat wind: Select a valid choice"),
        ({"mode": "fans", "full-flush": "on", "no-honours": "on", "tile-hog": 2}, "worth 28"),
    ],
)
def test_a_link_holds_the_whole_hand(client, query, says):
    assert says in text(client.get(reverse("judge"), query))


def test_typed_text_stays_text(client):
    assert b"<b>x" not in client.get(reverse("judge"), {"tiles": '"><b>x'}).content


def test_the_reference_lists_every_fan_with_a_link_that_scores_it(client):
    links = re.findall(r'href="(/judge/\?tiles[^"]+)"', text(client.get(reverse("fans"))))
    assert len(links) == 81
    assert "Robbing the Kong" in text(client.get(links[46]))


def test_the_wall_page_says_where_to_break(client):
    page = text(client.get(reverse("wall"), {"first": 11, "second": 9}))
    assert "West throws second." in page
    assert "The deal starts at stack 3 of South’s wall." in page
    assert "Select a valid choice" in text(client.get(reverse("wall"), {"first": 13}))


def test_a_recorded_hand_shows_its_tiles_and_fans():
    def shown(**content):
        return Template("{% load tiles %}{% hand_tiles c %}").render(Context({"c": content}))

    drawn = shown(tiles=GOOD, fans={"mixed-straight": 1, "flower-tiles": 2})
    assert drawn.count("<svg") == 14
    assert "Mixed Straight, Flower Tiles × 2" in drawn
    assert shown(value=8) == ""
    assert "&lt;b&gt;" in shown(tiles="<b>")


@pytest.fixture
def tournament(db, client):
    tournament = make.make_tournament()
    client.force_login(make.make_staff(tournament).user)
    return tournament


def offered(client, **query):
    """The page, and a function that taps its button."""
    page = text(client.get(reverse("table-judge", args=["open", 1, 1]) + "?" + urlencode(query)))
    action = re.search(r'id="record"[^>]+action="([^"#]+)', page)
    fields = dict(re.findall(r'name="(gist|seen|earlier)" value="([^"]*)"', page))
    return page, action and (lambda **changed: client.post(action[1], fields | changed))


def sheet(tournament):
    return record_of(tournament).table(1, 1)


def test_one_tap_records_the_win_and_a_second_adds_nothing(client, tournament):
    _page, tap = offered(client, tiles=GOOD, player=SOUTH, source=WEST, flowers=1)
    assert [tap().status_code, tap().status_code] == [302, 302]
    assert [hand.content for hand in sheet(tournament).hands] == [
        make.win(
            9, SOUTH, WEST, flowers=1, tiles=GOOD, fans={"mixed-straight": 1, "flower-tiles": 1}
        )
    ]


def test_the_table_knows_the_winds(client, tournament):
    make.play(make.table(tournament), *[make.DRAW] * 5)
    # In hand 6 the round is South, and whoever started as North is South too.
    page, _tap = offered(client, tiles="[222z] [345m] 456p56s22m +7s", player=NORTH, source=EAST)
    assert "Hand 6: Player 4 wins 10 from Player 1." in page


@pytest.mark.parametrize(("tiles", "each"), [(SEVEN, 10), (NO_SHAPE, 20), ("123m456p", 20)])
def test_a_false_hu_gets_the_right_penalty_once(client, tournament, tiles, each):
    _page, tap = offered(client, tiles=tiles, player=EAST, source=WEST, flowers=2)
    assert [tap().status_code, tap().status_code] == [302, 302]
    assert sheet(tournament).outcome.totals == (-3 * each, each, each, each)
    page, tap = offered(client, tiles=tiles, player=EAST, source=WEST)
    assert "Record another false Hu" in page
    tap()
    assert len(record_of(tournament).penalties) == 2


def test_a_dead_hand_cannot_win_and_the_tiles_are_kept(client, tournament):
    make.penalise(tournament, 1, "false-set", hand=1)
    answer = offered(client, tiles=GOOD, player=EAST, source="wall")[1]()
    assert (answer.status_code, sheet(tournament).hands) == (400, ())
    assert GOOD in text(answer)


def test_a_hand_that_someone_else_entered_is_replaced_only_once_seen(client, tournament):
    _page, tap = offered(client, tiles=GOOD, player=EAST, source=WEST)
    make.play(make.table(tournament), make.win(12, NORTH))
    assert tap().status_code == 409
    assert sheet(tournament).hands[0].content["value"] == 12
    page, tap = offered(client, tiles=GOOD, player=EAST, source=WEST, hand=1)
    assert "Replace it with this win" in page
    assert [tap().status_code, tap().status_code] == [302, 302]
    assert [hand.content["value"] for hand in sheet(tournament).hands] == [8]


def test_a_recorded_win_that_proves_false_is_struck(client, tournament):
    make.play(make.table(tournament), make.win(8, EAST, WEST))
    page, tap = offered(client, tiles=SEVEN, player=EAST, source=WEST, hand=1)
    assert "Strike the win" in page
    tap(), tap()
    assert (sheet(tournament).hands, sheet(tournament).outcome.totals) == ((), (-30, 10, 10, 10))


def test_ticked_fans_are_recorded_with_the_self_draw(client, tournament):
    ticks = {"mode": "fans", "half-flush": "on", "edge-wait": "on"}
    offered(client, player=EAST, source="wall", **ticks)[1]()
    fans = {"half-flush": 1, "edge-wait": 1, "self-drawn": 1}
    assert sheet(tournament).hands[0].content == make.win(8, EAST, fans=fans)


def test_nothing_is_recorded_that_the_referee_has_not_read(client, tournament):
    assert offered(client, tiles=GOOD, source=WEST)[1] is None
    assert offered(client, tiles=GOOD, player=EAST)[1] is None
    assert offered(client, tiles=GOOD, player=EAST, source=EAST)[1] is None
    assert offered(client, tiles=GOOD, player=EAST, source=WEST, hand=5)[1] is None
    assert offered(client, tiles=GOOD, player=EAST, source=WEST)[1](gist="9").status_code == 400
    assert sheet(tournament).hands == ()


@pytest.mark.parametrize(("back", "kept"), [("/t/open/", True), ("//hall.test/", False)])
def test_it_returns_only_to_a_page_of_this_site(client, tournament, back, kept):
    answer = offered(client, tiles=GOOD, player=EAST, source=WEST, next=back)[1]()
    assert (answer.url == back) is kept


def test_the_table_is_for_staff_and_a_private_rulebook_too(client, tournament):
    make.edit(tournament, private=True)
    assert tournament.name in text(client.get(reverse("judge"), {"t": "open"}))
    assert client.get(reverse("table-judge", args=["open", 2, 1])).status_code == 404
    client.logout()
    assert client.post(reverse("table-judge", args=["open", 1, 1])).status_code == 302
    assert client.get(reverse("judge"), {"t": "open"}).status_code == 404
