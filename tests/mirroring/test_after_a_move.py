"""What people meet on either site once a tournament has moved."""

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from mirroring import codes, services
from mirroring.models import Mirror, WebSpace
from mirroring.webspace import uploading, watching
from tests import factories as make
from tests.mirroring.test_pages import PAGE, administrator
from tests.mirroring.test_take_over import MANAGE, command, signed_in
from tests.support.refusals import refusal
from tournament.accounts import staff
from tournament.rights import CONSOLE

CODE = "0a" * 16 + ".open-"


@pytest.mark.parametrize(
    "form", ["{}.", '"{}"', "“{}”。", "« {} ».", "<{}>", "({}),\r\n", "\u200e{}"]
)
def test_a_code_is_taken_as_mail_and_chat_leave_it(form):
    pasted = form.format(f"http://10.0.0.2:8000#{CODE[:9]}\r\n> {CODE[9:]}")
    assert codes.read(pasted) == ("http://10.0.0.2:8000", CODE, "open-")
    assert codes.read(form.format(CODE)) == ("", CODE, "open-")


def test_the_administrator_organises_that_tournament_and_no_more(mirrored, laptop, spare):
    with laptop:
        phone = signed_in(User.objects.create_superuser("ann", password="the laptop’s"))
    laptop.send()
    browser, password = Client(), {"username": "ann", "password": "the laptop’s"}
    with spare:
        make.make_tournament(slug="other")
        assert browser.post("/sign-in/", password).status_code == 400
        command(spare, "take-over", "open")
        assert browser.post("/sign-in/", password).status_code == 302
        for client in (browser, phone):
            assert client.get(MANAGE).status_code == 200
            assert client.get("/mirrors/").status_code == 403
            assert client.get("/t/other/manage/").status_code == 403
        staff.revoke(spare.tournament.staff_set.get(name="ann", role="organiser"), by=CONSOLE)
        assert Client().post("/sign-in/", password).status_code == 400
        assert (browser.get(MANAGE).status_code, phone.get(MANAGE).status_code) == (403, 302)


def test_public_pages_say_when_nothing_updates_them(mirrored, laptop, spare):
    def frozen(site):
        return "no longer updated" in site.get("/t/open/standings/").text

    assert not frozen(laptop) and not frozen(spare)
    command(laptop, "hand-over", "open")
    assert "is now run at http://spare.test" in laptop.get("/t/open/").text
    assert frozen(laptop) and not frozen(spare)
    command(spare, "start", "open", laptop.url, laptop.invite())
    spare.send()
    assert not frozen(laptop)


def test_what_was_left_behind_is_listed_until_a_person_clears_it(mirrored, laptop, spare):
    command(spare, "take-over", "open")
    with laptop:
        make.play(make.table(mirrored), make.win(33, 0))
        laptop.send()
        services.hand_over(services.fetch(spare.url, spare.invite()))
        here = administrator()
        assert "left behind when" in here.get(PAGE).text
        assert "left behind when" not in here.post(PAGE, {"clear": 1}, follow=True).text


def test_a_laptop_that_comes_back_uploads_nothing(mirrored, laptop, spare, monkeypatch):
    started = []
    monkeypatch.setattr("mirroring.webspace.services.start_upload", started.append)
    monkeypatch.setattr("publishing.live.static_site.Archive.contents", lambda *_: {})
    with laptop:
        WebSpace.objects.create(tournament=mirrored, language="en")
        watching.look(since := timezone.now())
        assert not started and Mirror.objects.get().url in WebSpace.objects.get().problem
        laptop.send()
        watching.look(since)
        assert len(started) == 1
        WebSpace.objects.update(started_at=None)
        command(spare, "take-over", "open")
        laptop.send()
        watching.look(since)
        assert len(started) == 1 and "uploads nothing" in WebSpace.objects.get().problem
        told = refusal(lambda: uploading.upload(mirrored, None, None, language="en"))
        assert told[1] == "run-elsewhere"
