import re
import uuid
from datetime import date

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from clubs.codes import club_code
from clubs.models import Attendance, Season
from clubs.read_model import club_of
from clubs.services.founding import renew_club_code
from scoring.integrity import verify
from scoring.read_model import record_of
from tests.clubs.club_factories import (
    file_of,
    local_ids,
    make_club,
    phone,
    played,
    ratings,
    secretary,
    seen,
    start,
)
from tests.factories import edit, make_tournament, play, win
from tournament.models import Tournament
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db

PLAY, GAME = "/c/jade/play/", "/c/jade/play/games/1/"
PUBLIC = ["", "evenings/", "ladder/", "ratings/", "ratings/?active", "records/", "people/1/"]
MANAGE = ["", "members/", "seasons/", "seasons/new/", "files/", "settings/"]
SHARED = [
    "history/",
    "backups/",
    "staff/",
    "staff/tokens/",
    "settings/rulebook/",
    "settings/delete/",
]


@pytest.fixture
def club():
    return make_club()


def words(response):
    assert response.status_code == 200
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def entry(client, **fields):
    body = {"key": uuid.uuid4().hex, "session": 1, "table": 1, **fields}
    return client.post(f"{PLAY}pad/1/entries/", body, "application/json")


def totals(client, *points, **more):
    fields = {f"points_{seat}": figure for seat, figure in enumerate(points)}
    return client.post(GAME, {"totals": "save", "seen": seen(client, GAME), **fields, **more})


@pytest.mark.parametrize("game", ["mcr", "sixty-six"])
def test_a_demo_club_is_sound_and_no_page_of_it_speaks_of_a_tournament(game):
    call_command("demo", "jade", "--club", "--game", game, "--sessions=2", "--players=9")
    club = Tournament.objects.get(slug="jade")
    assert verify(record_of(club)) == []
    client, day = secretary(club), club_of(club).games[0].day
    paths = [*PUBLIC, f"evenings/{day}/", "games/1/", "play/", "play/who/", "play/tables/"]
    paths = [
        f"/c/jade/{path}" for path in (*paths, "play/games/1/", *(f"manage/{p}" for p in MANAGE))
    ]
    for path in paths + [f"/t/jade/manage/{path}" for path in SHARED]:
        assert not re.findall(r".{20}\btournament\b", words(client.get(path))), path


def test_an_empty_club_has_every_page(club):
    for path in PUBLIC:
        assert "No games yet" in words(Client().get(f"/c/jade/{path}"))


def test_a_club_is_listed_as_a_club_and_has_none_of_a_tournaments_pages(club):
    client = secretary(club)
    make_tournament()
    for path in ("/", "/manage/"):
        assert client.get(path).text.count("Jade Circle") == 1
    assert 'href="/c/jade/"' in client.get("/").text
    assert [one["slug"] for one in client.get("/api/v1/tournaments/").json()["results"]] == ["open"]
    for path in (
        "/t/jade/standings/",
        "/api/v1/tournaments/jade/standings/",
        "/c/open/",
        "/api/v1/clubs/open/",
    ):
        assert client.get(path).status_code == 404
    assert client.post("/t/jade/manage/final/").url == "/c/jade/manage/"
    assert client.get("/t/jade/").url == "/c/jade/"


def test_an_organiser_makes_a_club_from_the_dashboard():
    client = Client()
    client.force_login(User.objects.create_user("host", is_staff=True))
    assert "/manage/new-club/" in client.get("/manage/").text
    form = {"name": "Jade", "rulebook": "sixty-six/schnapsen", "time_zone": "Europe/Vienna"}
    members = client.post("/manage/new-club/", form).url
    client.post(members, {"add": "", "name": "Ann\r\n\r\nBo"})
    club = Tournament.objects.get(slug="jade", is_club=True, rulebook_slug="schnapsen")
    assert [player.name for player in club.player_set.all()] == ["Ann", "Bo"]


def test_a_member_starts_a_game_in_the_order_tapped_and_scores_it(club):
    client, chosen = phone(club), local_ids(club, "ABCDE")
    order = "-".join(map(str, reversed(chosen)))
    assert client.post(PLAY, {"player": chosen, "order": order, "winds": 2}).url == f"{PLAY}pad/1/"
    state = client.get(f"{PLAY}pad/1/state/").json()
    assert [stint["name"] for stint in state["session"]["tables"][0]["stints"]] == list("EDCBA")
    assert entry(client, kind="result", number=1, content=win(8, 5)).json()["outcome"] == "saved"
    assert entry(client, kind="confirm", totals=[0]).status_code == 403
    assert "1/10" in words(Client().get("/c/jade/"))


def test_a_refusal_keeps_the_ticks_and_so_does_adding_a_guest(club):
    client, chosen = phone(club), local_ids(club, "ABC")
    refused = client.post(PLAY, {"player": chosen, "winds": 2})
    assert (refused.status_code, refused.text.count(" checked")) == (400, 3)
    added = client.post(PLAY, {"player": chosen, "guest": "Zed", "add": ""}, follow=True)
    assert added.text.count(" checked") == 4


def test_only_the_current_code_lets_a_phone_write(club):
    start(club)
    stranger, member = Client(), phone(club)
    assert stranger.post(PLAY, {"guest": "Zed"}).url.startswith("/c/jade/join/")
    assert stranger.get("/c/jade/join/aaaa-aaaa-aaaa/").status_code == 403
    assert member.get("/c/jade/manage/").url.startswith("/sign-in/")
    old = club_code(club)
    renew_club_code(club, by=CONSOLE)
    assert [entry(one, kind="end").status_code for one in (stranger, member)] == [403, 403]
    assert member.post("/c/jade/join/", {"code": old}).status_code == 403
    assert member.post("/c/jade/join/", {"code": f" {club_code(club).upper()} "}).url == PLAY
    assert member.get(PLAY).status_code == 200
    edit(club, self_scoring=False)
    assert member.get(PLAY).status_code == 302


def test_a_private_club_shows_itself_to_holders_of_the_code_alone(club):
    edit(club, private=True)
    for path in ("/", "/c/jade/", "/c/jade/join/", "/api/v1/clubs/", "/api/v1/clubs/jade/"):
        assert "Jade Circle" not in Client().get(path).text
    shown = phone(club).get("/c/jade/")
    assert "Jade Circle" in shown.text and "no-store" in shown["Cache-Control"]


def test_members_cannot_rewrite_past_evenings_but_the_secretary_can_and_can_undo(club):
    played(club, day=date(2025, 1, 7))
    member, client = phone(club), secretary(club)
    assert "only the secretary can change it" in words(member.get(GAME))
    assert member.post(GAME, {"remove": "", "seen": seen(client, GAME)}).status_code == 400
    assert entry(member, kind="end").status_code == 403
    assert (
        member.post(PLAY, {"player": local_ids(club, "EFGH"), "day": "2025-01-07"}).status_code
        == 403
    )
    totals(client, 82, -82, 0, 0)
    assert ratings(club)["A"] == 2
    client.post(re.search(r'action="([^"]+/undo/)"', client.get(GAME).text)[1])
    assert ratings(club)["A"] == 1


def test_totals_must_balance_and_never_silently_replace_another_phones(club):
    start(club)
    one, other = phone(club), phone(club)
    stale = seen(other, GAME)
    assert "sum to +1" in totals(one, 41, -40, 0, 0).text
    assert totals(one, 41, "−41", 0, 0).status_code == 302
    assert totals(other, 41, -41, 0, 0, seen=stale).status_code == 302
    assert totals(other, 82, -82, 0, 0, seen=stale).status_code == 409
    assert ratings(club)["A"] == 1


def test_only_the_secretarys_totals_overrule_a_full_sheet(club):
    play(start(club, winds=1), *[win(8, 0)] * 4)
    assert "Correct the hand" in totals(phone(club), 161, -161, 0, 0, totals="sure").text
    totals(secretary(club), 161, -161, 0, 0, totals="sure")
    assert (ratings(club)["A"], verify(record_of(club))) == (4, [])


def test_names_and_length_are_mended_in_one_step(club):
    start(club)
    client = phone(club)
    seats = {f"seat_{seat}": pk for seat, pk in enumerate(local_ids(club, "ABCEF"))}
    client.post(GAME, {"details": "", "winds": 1, "seen": seen(client, GAME), **seats})
    [game] = club_of(club).games
    assert ([*map(club_of(club).name, game.players)], game.table.play.wind_rounds) == (
        [*"ABCEF"],
        1,
    )
    said = "Game 1: the players are A, B, C, E, F. Game 1: set the wind rounds to 1."
    assert said in words(secretary(club).get("/t/jade/manage/history/"))


def test_a_hand_for_a_removed_game_goes_to_the_secretary(club):
    start(club)
    client = phone(club)
    client.post(GAME, {"remove": "", "seen": seen(client, GAME)})
    assert entry(client, kind="result", number=1, content=win(8, 1)).json()["outcome"] == "desk"
    assert "From phones, not taken Game 1" in words(secretary(club).get("/c/jade/manage/"))


def test_ticks_from_two_phones_add_up_and_their_tables_start_once(club):
    client = phone(club)
    for names in ("ABCDE", "FGH"):
        client.post(f"{PLAY}who/", {"player": local_ids(club, names), "then": "tables"})
    assert Attendance.objects.count() == 8
    tables = re.findall(r'name="table" value="([^"]+)"', client.get(f"{PLAY}tables/").text)
    for one in (client, phone(club)):
        assert one.post(f"{PLAY}tables/", {"table": tables, "winds": 2}).url == PLAY
    assert [len(game.players) for game in club_of(club).games] == [4, 4]


def test_a_games_page_works_each_change_out(club):
    played(club, points=(410, -410, 0, 0))
    played(club, "BEFG", (81, -81, 0, 0), winds=2)
    assert "B −10.00 + (81 × 2 + (−2.50) − (−10.00)) ÷ 81 = −7.91" in words(
        Client().get("/c/jade/games/2/")
    )


def test_the_secretary_imports_a_file_and_sets_a_season(club):
    client = secretary(club)

    def send(line, **more):
        file = SimpleUploadedFile("games.csv", file_of(line).encode())
        return client.post("/c/jade/manage/files/", {"file": file, **more}, follow=True).text

    assert "games.csv, row 2" in send("1 2025-01-07 4 A:1 B:0 C:0 D:0")
    assert "New members: Z" in send("1 2025-01-07 4 A:41 B:-41 C:0 Z:0", check="")
    assert ratings(club) == {}
    assert "Undo" in send("1 2025-01-07 4 A:41 B:-41 C:0 Z:0")
    form = client.get("/c/jade/manage/seasons/new/").context["form"].initial
    form = {name: value for name, value in form.items() if value is not None}
    client.post("/c/jade/manage/seasons/new/", form | {"save": "", "table_points": "4, 2, 1, 0,5"})
    assert Season.objects.order_by("id").last().table_points == "4 2 1 1/2"
    assert "1,A,4,41,1,1,1,0,0,1" in client.get("/c/jade/downloads/ladder/").text
