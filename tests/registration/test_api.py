import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from registration.services import limits
from scoring.services.tokens import issue_token
from tests.factories import make_tournament
from tests.registration.helpers import (
    MEAL,
    NEEDS,
    configure,
    database,
    enter_each,
    lines,
    make_sign_up,
    playing,
)
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db
API = "/api/v1/tournaments/open/"


def calling(cup=None):
    token = cup and issue_token(cup, "organiser", "Script", by=CONSOLE)
    client = Client(headers={"Authorization": f"Token {token}"} if token else {})

    def call(method, path, body=None, **more):
        send = getattr(client, method.lower())
        return send(API + path, body, **{"content_type": "application/json"} | more)

    return call


def sign_up(name, email="ann@example.org", **more):
    return calling()("POST", "registrations/", {"name": name, "email": email}, **more)


def test_the_promised_routes():
    staff = calling(cup := make_tournament(players=0, seated=0))
    assert sign_up("Ann").status_code == 404
    assert staff("PUT", "sign-up/", {"open": True, "places": 1}).json()["places_left"] == 1
    answers = [sign_up(name) for name in ("Ann", "Bo")]
    assert [(one.status_code, one.json()["status"]) for one in answers] == [
        (201, "accepted"),
        (201, "waiting"),
    ]
    state = staff("PUT", "sign-up/", {"open": False}).json()
    assert (state["places"], state["waiting"][0]["name"], playing(cup)) == (1, "Bo", ["Ann"])
    assert sign_up("Cy").json()["code"] == "closed"


def test_no_answer_depends_on_who_has_an_address(client):
    cup = make_sign_up()
    first = sign_up("Ann").json()

    def seen(name, email):
        answer = sign_up(name, email).json()
        assert answer["code"] != first["code"]
        [own] = calling()("GET", f"sign-up/code/{answer['code']}/").json()["people"]
        return answer["status"], answer.keys(), own["status"]

    assert seen("Ann", "ann@example.org") == seen("Ann", "guess@example.org")
    assert seen("Bo", "ann@example.org") == seen("Cy", "guess@example.org")
    assert (seen("ANN", "ann@example.org")[0], playing(cup)) == ("accepted", ["Ann", "Bo", "Cy"])


def test_a_namesake_is_told_that_the_status_is_not_their_own():
    make_sign_up()
    assert [sign_up("Ann", to).json()["repeat"] for to in ("a@x.org", "b@x.org")] == [False, True]


def test_early_tries_lost_links_and_one_network_shut_nobody_out(monkeypatch):
    monkeypatch.setattr(limits, "MOST_FROM_ADDRESS", 1)
    monkeypatch.setattr(limits, "MOST_FROM_NETWORK", 2)
    cup = make_sign_up(open=False)
    assert sign_up("Ann").json()["code"] == "closed"
    assert calling()("POST", "sign-up/links/", {"email": "a@example.org"}).status_code == 204
    configure(cup, open=True)
    assert sign_up("Ann").status_code == 201
    senders = ("0:1::1", "0:1::2", "0:2::1", "0:3::1", "1::1")
    answers = [sign_up(one, REMOTE_ADDR=f"2001:db8:{one}").status_code for one in senders]
    assert answers == [201, 429, 201, 429, 201]


def test_erasing_reaches_the_stored_answers():
    staff = calling(cup := make_sign_up())
    code = sign_up("Quincé").json()["code"]
    keyed = {"headers": {"Idempotency-Key": "1"}}
    assert staff("PUT", "sign-up/", {"places": 8}, **keyed).json()["entries"]
    calling()("POST", f"sign-up/code/{code}/erase/")
    assert ("Quinc" in database(), playing(cup)) == (False, [])
    assert staff("PUT", "sign-up/", {"places": 8}, **keyed).json()["places"] == 8


def test_one_address_may_send_sixty_an_hour(later):
    cup = make_sign_up()
    for _form in range(58):
        limits.count_entry(cup, "127.0.0.1")
    assert {sign_up(name).status_code for name in ("Ann", "Bo")} == {201}
    refused = sign_up("One more")
    assert (refused.status_code, refused["Retry-After"]) == (429, "3600")
    assert sign_up("From elsewhere", REMOTE_ADDR="192.0.2.1").status_code == 201
    later(minutes=61)
    assert sign_up("One more").status_code == 201


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " "},
        {"email": "ann@example.org\nBcc: x@example.org"},
        {"email": "=?utf-8?q?x=40y.test=2C?=@example.org"},
        {"answers": {"meal": "Fish"}},
        {"answers": {"needs": {"deep": 1}}},
        {"answers": {"shirt": "XL"}},
        {"team_mates": [{"name": "ann"}]},
        {"ema_id": "12"},
    ],
)
def test_a_bad_entry_is_refused_whole(wrong):
    cup = make_sign_up(questions=[MEAL, NEEDS])
    answer = calling()("POST", "registrations/", {"name": "Ann", "email": "a@example.org"} | wrong)
    assert (answer.status_code, lines(cup)) == (400, [])


def test_the_api_does_what_the_screens_do():
    cup = make_sign_up(approval=True)
    staff, anyone = calling(cup), calling()
    state = staff("PUT", "sign-up/", {"fee": 40, "questions": [MEAL]}).json()
    assert state["questions"] == [MEAL | {"kind": "choice", "required": False}]
    team = {
        "name": "Ann",
        "email": "ann@example.org",
        "team": "East",
        "team_mates": [{"name": "Bo"}],
    }
    own = f"sign-up/code/{anyone('POST', 'registrations/', team).json()['code']}/"
    ann, bo = (
        one["key"] for one in staff("GET", "registrations/?show=undecided").json()["results"]
    )
    assert staff("POST", f"registrations/{ann}/approve/").status_code == 204
    anyone("PATCH", own, {"key": bo, "answers": {"meal": "Vegan"}})
    keyed = {"headers": {"Idempotency-Key": "1"}}
    assert staff("PATCH", f"registrations/{bo}/", {"paid": True}, **keyed).json()["owes"] is False
    assert staff("GET", "sign-up/counts/").json()["counts"]["meal"] == {
        "Meat": 0,
        "Vegan": 1,
        "": 1,
    }
    assert "ann@example.org" in staff("GET", "sign-up/export/").text
    people = anyone("POST", own + "withdraw/", {"key": ann}).json()["people"]
    assert [one["status"] for one in people] == ["withdrawn", "accepted"]
    assert anyone("POST", own + "erase/").status_code == 204
    assert (playing(cup), "example.org" in database()) == ([], False)


def test_an_imported_list_does_not_hand_an_entry_to_someone_else():
    cup = make_sign_up(places=1)
    enter_each(cup, "Ann Bo")
    client = Client(
        headers={"Authorization": f"Token {issue_token(cup, 'organiser', 'S', by=CONSOLE)}"}
    )

    def upload(text):
        return client.post(API + "imports/players/", {"file": SimpleUploadedFile("p.csv", text)})

    assert "belongs to Ann, who signed up" in upload(b"number,name\n1,Zed Young\n").text
    assert upload(b"name,club\nAnn,Bamboo\nBo,Lotus\n").status_code == 200
    assert [(one.standing, one.entry.club) for one in lines(cup)] == [
        ("accepted", "Bamboo"),
        ("accepted", "Lotus"),
    ]
