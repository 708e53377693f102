"""Setting a mirror up, watching it and moving a tournament, by page and by API."""

import re

from django.contrib.auth.models import User
from django.test import Client

from mirroring import services
from mirroring.background import GAP_SECONDS, HEARTBEAT_SECONDS, Schedule
from mirroring.models import Mirror, MirrorCode
from mirroring.sending import Sender
from scoring.services.tokens import issue_account_token, issue_token
from tests import factories as make
from tests.mirroring.test_copy import values
from tournament.rights import CONSOLE

PAGE, API = "/t/open/manage/settings/mirror/", "/api/v1/tournaments/open/"


def administrator():
    (client := Client()).force_login(User.objects.create_superuser("boss"))
    return client


def code_on(page):
    return re.search(r'id="code">(.*?)<', page.text)[1]


def test_one_pasted_code_sets_it_up(link, laptop, spare):
    with spare:
        there = administrator()
        code = code_on(there.post("/mirrors/", {"invite": "", "slug": "open"}))
        assert code not in there.get("/mirrors/").text
    with laptop:
        tournament, here, organiser = make.make_tournament(), administrator(), Client()
        organiser.force_login(make.make_staff(tournament, "organiser").user)
        assert organiser.post(PAGE, {"start": "", "code": code}).status_code == 403
        assert not link.requests
        refused = here.post(PAGE, {"start": "", "code": code[:-9]})
        assert refused.status_code == 400 and code[:-9] in refused.text
        assert here.post(PAGE, {"start": "", "code": f" {code}\n"}).status_code == 302
        assert "Nothing has been sent yet" in organiser.get("/t/open/manage/").text
        laptop.send()
        number = Mirror.objects.get().pk
        organiser.post(PAGE, {"public": number})
        assert "1 change behind" in organiser.get(PAGE).text
        assert "spare.test/t/open" in Client().get("/t/open/screen/").text
        assert code.partition("#")[2] not in here.get(PAGE).text
        organiser.post(PAGE, {"stop": number})
        assert "spare.test" not in Client().get("/t/open/screen/").text
        assert not Mirror.objects.exists()
    with spare:
        assert "The copy is up to date" in there.get(PAGE).text
        assert "run at http://laptop.test" in there.get("/t/open/manage/players/").text
        there.post(PAGE, {"revoke": MirrorCode.objects.get().pk})
        there.post(PAGE, {"take-over": ""})
        assert spare.writes and not MirrorCode.objects.exists()
        assert there.post("/mirrors/", {"invite": "", "slug": "open"}).status_code == 400


def test_there_and_back_in_one_step_each(link, laptop, spare):
    with spare:
        (organiser := Client()).force_login(
            make.make_staff(make.make_tournament(), "organiser").user
        )
        code = code_on(organiser.post(PAGE, {"invite": ""}))
    with laptop:
        here = administrator()
        assert here.post("/mirrors/", {"fetch": "", "code": code}).url == PAGE
        assert (laptop.writes, spare.writes) == (True, False)
        watching = re.search(r'hx-get="(.*?)"', here.get(PAGE).text)[1]
        assert "HX-Redirect" not in here.get(watching)
        said = here.post(PAGE, {"hand-over": Mirror.objects.get().pk}, follow=True).text
        assert "No change that was made here is left" in said
        assert here.get(watching)["HX-Redirect"] == PAGE
    assert (laptop.writes, spare.writes) == (False, True)


def test_the_api(link, laptop, spare):
    def client(token):
        return Client(headers={"Authorization": f"Token {token}"})

    def boss():
        return client(issue_account_token(User.objects.create_superuser("boss"), "Program"))

    with spare:
        there = boss()
        code = there.post("/api/v1/mirror-codes/", {"slug": "open"}, "application/json").json()
    with laptop:
        organiser = client(issue_token(make.make_tournament(), "organiser", "Program", by=CONSOLE))
        start = (API + "mirrors/", code | {"url": spare.url}, "application/json")
        assert organiser.post(*start).status_code == 403
        assert boss().post(*start).status_code == 201
        laptop.send()
        [mirror] = organiser.get(API + "mirrors/").json()["mirrors"]
        assert (mirror["behind"], mirror["proven_revision"]) == (0, laptop.tournament.revision)
    with spare:
        assert there.post(API + "take-over/", content_type="").json()["term"] == 2
    with laptop:
        late = organiser.post(f"{API}mirrors/{mirror['number']}/hand-over/", content_type="")
        assert (late.status_code, late.json()["code"]) == (409, "run-elsewhere")


def test_the_schedule_gathers_changes_and_packs_nothing_while_the_link_is_down(
    mirrored, laptop, spare, link
):
    with laptop:
        schedule = Schedule(Sender(Mirror.objects.get()))
        schedule.tick(now := schedule.due + 1000)
        asked = len(link.requests)
        make.play(make.table(mirrored), make.win(9, 0), make.win(10, 0))
        schedule.tick(now + GAP_SECONDS / 2)
        assert len(link.requests) == asked
        schedule.tick(now + GAP_SECONDS * 1.1)
        assert (len(link.requests), values(spare)) == (asked + 1, [8, 9, 10])
        link.fail_from(1, "lost")
        for _ in range(2):
            schedule.tick(now := max(now, schedule.due) + HEARTBEAT_SECONDS)
        assert b'name="batch"' not in link.requests[-1][2]
        assert Mirror.objects.get().problem == "It does not answer."
        link.mend()
        schedule.tick(now + HEARTBEAT_SECONDS)
        assert Mirror.objects.get().problem == ""
        with spare:
            services.take_over(spare.tournament, by=CONSOLE)
        make.play(make.table(mirrored), make.win(11, 0))
        schedule.tick(now + HEARTBEAT_SECONDS + GAP_SECONDS * 1.1)
        assert (laptop.writes, len(Mirror.objects.get().leftovers)) == (False, 1)
        Mirror.objects.all().delete()
        assert not schedule.tick(now + 2 * HEARTBEAT_SECONDS)
