"""What only real servers can show: the rush for places, and mail and erasure on a laptop."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest

from registration.models import Entrant
from tests.factories import store
from tests.registration.helpers import enter, make_sign_up, playing, waiting
from tests.support.servers import eventually


def post(server, name):
    body = json.dumps({"name": name, "email": f"{name}@example.org"})
    path = "/api/v1/tournaments/open/registrations/"
    reply = server.request("POST", path, {"Content-Type": "application/json"}, body)
    assert reply.status == 201, reply.text
    return json.loads(reply.body)["status"]


def test_thirty_who_rush_for_eight_places_get_eight(site, windround_here):
    cup, past = make_sign_up(places=8), make_sign_up("past")
    enter(past, "Ann")
    store(past, first_day=date(2020, 1, 1), changed_at=datetime(2020, 1, 1, tzinfo=UTC))
    servers = [site, windround_here.serve()]
    with ThreadPoolExecutor(30) as pool:
        statuses = list(pool.map(lambda n: post(servers[n % 2], f"p{n}"), range(30)))
    assert Counter(statuses) == {"accepted": 8, "waiting": 22}
    assert set(playing(cup)) == {f"p{n}" for n in range(30) if statuses[n] == "accepted"}
    assert len(waiting(cup)) == 22
    # The server erases by itself what is past its time.
    eventually(lambda: not Entrant.objects.filter(tournament=past).exists())


@pytest.mark.no_database
def test_a_laptop_sends_mail_with_a_link_to_itself(smtp, windround_here):
    make_sign_up()
    windround_here.env["EMAIL_URL"] = smtp.url
    server = windround_here.serve()
    assert post(server, "ann") == "unconfirmed"
    [mail] = eventually(lambda: smtp.mails, 60)
    assert f"{server.local}/t/open/sign-up/code/" in mail.get_content()
