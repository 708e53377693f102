"""The page, the API, and the uploads that the site starts by itself."""

import io
import json
import zipfile

import pytest
from django.core import serializers

from mirroring.models import KnownHost, WebSpace
from mirroring.webspace import services, watching
from organising.backups import saving
from organising.backups.restoring import restore
from scoring.services.tokens import issue_account_token, issue_token
from tests import factories as make
from tests.mirroring.webspace.hosts import PASSWORD, files_in
from tests.support.clock import stop_clock_after
from tournament.models import Job, Submission, Tournament, journal
from tournament.rights import CONSOLE

PAGE = "/t/open/manage/web-space/"
API = "/api/v1/tournaments/open/web-space/"


@pytest.fixture(autouse=True)
def one_page(monkeypatch):
    def contents(archive, progress):
        return {"index.html": archive.record.tournament.name.encode()}

    monkeypatch.setattr("publishing.live.static_site.Archive.contents", contents)


@pytest.fixture
def look_after(monkeypatch):
    def look_after(seconds):
        stop_clock_after(monkeypatch, seconds)
        watching.look()

    return look_after


def hosted(server):
    return files_in(server.www).get("index.html")


def test_setting_up_on_the_page_gives_the_password_to_the_host_alone(
    tournament, ftp, admin_client, caplog
):
    def press(button, **fields):
        answer = admin_client.post(PAGE, {"do": button, "language": "en", **fields}, follow=True)
        pages.append(answer.text + admin_client.get(PAGE).text)
        return pages[-1]

    pages, url = [], ftp.url.replace("club@", f"club:{PASSWORD}@")
    assert "Plain FTP" in press("set-up", url=url.replace("ftps", "ftp"), key=PASSWORD)
    assert "Enter the password" in press("set-up", url=ftp.url)
    assert "Accept this fingerprint" in press("set-up", url=url)
    assert "not the fingerprint" in press("accept", fingerprint="AA")
    assert ftp.passwords_heard == []
    assert "Up to date" in press("accept", fingerprint=WebSpace.objects.get().offered)
    assert hosted(ftp) == tournament.name.encode()
    assert "Stop uploading to the present" in press("set-up", url=url + "2")

    saving.save(tournament, backup := io.BytesIO())
    rows = [row for model in (WebSpace, KnownHost, Job, Submission) for row in model.objects.all()]
    stored = serializers.serialize("json", rows) + str(zipfile.ZipFile(backup).read("data.jsonl"))
    assert "s3cr3t" not in "".join(pages) + stored + caplog.text
    press("remove")
    assert (files_in(ftp.www), WebSpace.objects.count()) == ({}, 0)


def test_it_uploads_after_a_change_and_at_most_once_a_minute(
    tournament, ftp, admin_user, look_after
):
    services.set_up(tournament, user=admin_user, url=ftp.url, password=PASSWORD, language="en")
    look_after(61)  # nobody has accepted the host yet
    services.accept_host(tournament, user=admin_user, fingerprint=WebSpace.objects.get().offered)
    look_after(61)  # nothing has changed
    assert Job.objects.count() == 2
    make.edit(tournament, name="One")
    look_after(1)
    saving.save(tournament, backup := io.BytesIO())
    make.edit(tournament, name="Two")
    look_after(59)
    assert hosted(ftp) == b"One"
    look_after(1)
    assert hosted(ftp) == b"Two"

    restore(backup, by=CONSOLE, replace=True)
    ftp.www.rename(away := ftp.www.with_name("away"))
    ftp.www.touch()
    look_after(-7200)
    assert "cannot be opened" in WebSpace.objects.get().problem
    ftp.www.unlink()
    away.rename(ftp.www)
    look_after(60)
    assert (hosted(ftp), WebSpace.objects.get().problem) == (b"One", "")

    make.edit(Tournament.objects.get(), private=True)
    look_after(60)
    assert files_in(ftp.www) == {}
    with journal.switched_off():
        Tournament.objects.get().delete()
    look_after(60)
    assert not WebSpace.objects.exists()


def test_only_the_administrator_makes_the_site_contact_a_host(tournament, ftp, client, admin_user):
    def call(token, method, path="", **body):
        proof = {"Authorization": f"Token {token}"}
        return client.generic(
            method, API + path, json.dumps(body), "application/json", headers=proof
        )

    organiser = issue_token(tournament, "organiser", "Script", by=CONSOLE)
    administrator = issue_account_token(admin_user, "Script")
    login = {"url": ftp.url, "password": PASSWORD}
    client.force_login(make.make_staff(tournament, "organiser").user)
    assert client.post(PAGE, {"do": "set-up", "language": "en", **login}).status_code == 403
    assert call(organiser, "PUT", **login).status_code == 403
    assert call(organiser, "GET").status_code == 404 and not Job.objects.exists()

    offered = call(administrator, "PUT", **login).json()["offered"]
    assert call(organiser, "POST", "accept/", fingerprint=offered).status_code == 403
    for method, path in [("POST", "upload/"), ("POST", "remove/"), ("DELETE", "")]:
        assert call(organiser, method, path).status_code == 403
    assert call(administrator, "POST", "accept/", fingerprint=offered).json()["up_to_date"]
    assert "Up to date" in client.get(PAGE).text and "s3cr3t" not in call(organiser, "GET").text
    assert call(administrator, "DELETE").status_code == 204
    assert hosted(ftp) and not WebSpace.objects.exists()
