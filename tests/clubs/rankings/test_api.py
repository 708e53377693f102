import pytest
from django.test import Client

from scoring.services.tokens import issue_account_token
from tests.clubs.events import played
from tests.factories import make_staff

pytestmark = pytest.mark.django_db


def test_the_api_makes_a_list_and_merges_and_reads_people():
    spring, autumn = played("spring", numbers=False), played("autumn", numbers=False)
    user = make_staff(spring, "organiser").user
    user.is_superuser = True
    user.save()
    client = Client(headers={"Authorization": f"Token {issue_account_token(user, 'Ours')}"})

    def send(method, path, **body):
        answer = getattr(client, method)(f"/api/v1/{path}", body, "application/json")
        assert answer.status_code < 300, answer.text
        return answer.json() if answer.content else None

    send("post", "rankings/", slug="ema")
    for tournament in (spring, autumn):
        assert send("post", "rankings/ema/events/", tournament=tournament.slug)["weight"] == 1
    one, other = (row["id"] for row in client.get("/api/v1/people/?name=amber").json()["results"])
    assert send("post", f"people/{other}/merge/", into=one)["merged_into"] == one
    [row] = Client().get("/api/v1/rankings/ema/standings/?on=2024-03-02").json()["results"]
    assert (row["person"]["id"], row["points"], row["results"]) == (one, 450, 2)
    working = Client().get(f"/api/v1/rankings/ema/people/{one}/?on=2024-03-02").json()
    assert [line["parts"] for line in working["lines"]] == ["AB"] * 4 + ["A"]
    assert len(Client().get(f"/api/v1/people/{one}/career/").json()["tournaments"]) == 2
    [stake] = Client().get("/api/v1/tournaments/autumn/players/1/at-stake/").json()["results"]
    assert (stake["without"]["points"], stake["places"][1]["points"]) == (225, 375.08)
    last = send("get", "rankings/ema/changes/")["results"][0]
    assert last["summary"] == f"Counted {autumn.name}"
    send("post", f"rankings/ema/changes/{last['number']}/undo/")
    assert [row["event"] for row in send("get", "rankings/ema/events/")["results"]] == ["spring"]
    assert send("put", "tournaments/autumn/people/1/", person="nobody")["suggestions"]
    assert Client().post(f"/api/v1/people/{one}/anonymise/").status_code == 401
    assert Client().get("/api/v1/rankings/ema/changes/").status_code == 401
    assert send("post", f"people/{one}/anonymise/")["anonymous"]
