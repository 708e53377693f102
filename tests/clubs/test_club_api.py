import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from scoring.services.tokens import issue_account_token, issue_token
from tests.clubs.club_factories import file_of, make_club, played
from tests.support.routes import routes
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db

CLUB = "/api/v1/clubs/jade/"


def caller(token):
    client = Client(headers={"Authorization": f"Token {token}"})
    return lambda method, path, **body: getattr(client, method)(path, body, "application/json")


def test_a_program_makes_a_club_enters_games_and_reads_the_lists():
    token = issue_account_token(User.objects.create_user("host", is_staff=True), "Program")
    call, anyone = caller(token), Client()
    assert call("post", "/api/v1/clubs/", slug="jade", name="Jade").status_code == 201
    assert [call("post", f"{CLUB}members/", name=n).json()["number"] for n in "ABCD"] == [
        1,
        2,
        3,
        4,
    ]
    game = call("post", f"{CLUB}games/", players=[1, 2, 3, 4], winds=1).json()
    assert (game["number"], game["counts"]) == (1, False)
    hand = "/api/v1/tournaments/jade/sessions/1/tables/1/hands/1/"
    assert call("put", hand, value=8, winner=1, discarder=2).status_code == 201
    whole = {"players": [2, 1, 3, 4], "points": [-161, 161, 0, 0]}
    assert call("post", f"{CLUB}games/", **whole).status_code == 409
    game = call("post", f"{CLUB}games/", sure=True, **whole).json()
    assert game["players"][0] == {
        "player": 1,
        "name": "A",
        "points": 161,
        "rating_before": 0,
        "rating_after": 4,
        "terms": {"stretch": 4, "table": 0, "divisor": 161},
    }
    assert call("patch", f"{CLUB}games/1/", date="2025-01-07").json()["date"] == "2025-01-07"
    season = call("post", f"{CLUB}seasons/", table_points=[5, "1/2"]).json()
    assert (
        anyone.get(f"{CLUB}ladder/?season={season['number']}").json()["results"][0]["table_points"]
        == 5
    )
    assert anyone.get(f"{CLUB}ratings/").json()["results"][0]["rating"] == 4
    assert anyone.get(f"{CLUB}ratings/?on=2025-01-06").json()["count"] == 0
    file = SimpleUploadedFile("g.csv", file_of("9 2025-01-14 4 A:1 B:-1 C:0 E:0").encode())
    headers = {"Authorization": f"Token {token}"}
    assert anyone.post(f"{CLUB}imports/games/", {"file": file}, headers=headers).json()[
        "counts"
    ] == {"new": 1}
    assert call("delete", f"{CLUB}games/1/").status_code == 204
    assert [game["number"] for game in anyone.get(f"{CLUB}games/").json()["results"]] == [2]
    assert len(anyone.get(f"{CLUB}exports/games/").text.splitlines()) == 5
    assert anyone.get(f"{CLUB}backup/", headers=headers).content.startswith(b"PK")


def test_writes_take_this_clubs_token_and_the_past_takes_more_than_a_referee():
    played(club := make_club())
    other = caller(issue_token(make_club("other", ""), "organiser", "Other", by=CONSOLE))
    for route, _name, view in routes():
        if route.startswith("/api/v1/clubs/<"):
            path = (
                route.replace("<slug:slug>", "jade")
                .replace("<int:number>", "1")
                .replace("<int:player>", "1")
            )
            for method in {"post", "patch", "delete"} & {m.lower() for m in view.cls.operations}:
                assert other(method, path).status_code == 403, route
                assert getattr(Client(), method)(path).status_code == 401, route
    referee = caller(issue_token(club, "referee", "Referee", by=CONSOLE))
    assert referee("delete", f"{CLUB}games/1/").status_code == 403
    assert (
        referee("post", f"{CLUB}games/", players=[1, 2, 3, 4], date="2025-01-07").status_code == 403
    )
    assert referee("post", f"{CLUB}members/", name="Z").status_code == 403
    assert referee("post", f"{CLUB}members/", name="Z", guest=True).status_code == 201
