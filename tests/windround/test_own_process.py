"""A program's large write is answered by a child process."""

import io
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event
from urllib.parse import urlencode

import pytest
from django.db import connection

from scoring.models import Hand
from scoring.services.tokens import issue_token
from tests import factories as make
from tournament.jobs import subprocesses
from tournament.models import Job, Submission
from tournament.rights import CONSOLE, Role
from tournament.staging import changes
from windround.front import own_process
from windround.front.app import THREADS

FORM = (
    b'--cut\r\nContent-Disposition: form-data; name="file"; filename="h\xc3\xa4nde.csv"\r\n\r\n'
    b"session,table,hand,value,winner,discarder\n1,2,1,8,5,6\n\r\n--cut--\r\n"
)


@pytest.fixture
def upload(site, settings, monkeypatch):
    settings.JOBS_RUN_IN = "process"
    monkeypatch.setattr(changes, "LARGE_ROWS", 0)
    event = make.make_tournament()

    def upload(role):
        headers = {"Content-Type": "multipart/form-data; boundary=cut"}
        headers["Authorization"] = f"Token {issue_token(event, role, role, by=CONSOLE)}"
        return site.request("POST", "/api/v1/tournaments/open/imports/hands/", headers, FORM)

    return upload


def test_the_child_makes_the_change_and_its_answer_comes_back(upload, windround_here, monkeypatch):
    for name, value in windround_here.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    monkeypatch.delenv("REDIS_URL", raising=False)
    monkeypatch.setattr("organising.importing.services.import_file", None)  # not in this process
    answer = upload(Role.ORGANISER)
    assert (answer.status, answer.headers["Content-Type"]) == (200, "application/json")
    assert json.loads(answer.body)["counts"]["new"] == Hand.objects.count() == 1


def test_a_child_that_dies_is_reported_and_none_is_started_without_the_right(upload, monkeypatch):
    monkeypatch.setattr(subprocesses, "COMMAND", [sys.executable, "-c", "exit(9)"])
    assert upload(Role.REFEREE).status == 403
    answer = upload(Role.ORGANISER)
    assert (answer.status, json.loads(answer.body)["code"]) == (500, "interrupted")


def test_a_child_that_hangs_is_ended(upload, monkeypatch):
    monkeypatch.setattr(
        subprocesses, "COMMAND", [sys.executable, "-c", "import time; time.sleep(99)"]
    )
    monkeypatch.setattr(own_process, "MOST_SECONDS", 0.1)
    told = json.loads(upload(Role.ORGANISER).body)
    assert told["code"] == "interrupted" and "all of it was done or none" in told["detail"]


def test_a_short_file_that_changes_many_rows_gets_a_child_too(upload, monkeypatch):
    monkeypatch.setattr("organising.importing.services.BYTES_A_LINE", 1000)
    monkeypatch.setattr(own_process, "_output", lambda request: b"")
    assert (upload(Role.ORGANISER).status, Hand.objects.count()) == (500, 0)


@pytest.fixture
def import_page(site, settings, monkeypatch, client):
    settings.JOBS_RUN_IN = "process"
    monkeypatch.setattr(changes, "LARGE_ROWS", 0)
    event = make.make_tournament(players=0, seated=0)
    client.force_login(make.make_staff(event, Role.ORGANISER).user)
    path = "/t/open/manage/import/"
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(path).text)[1]
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": "; ".join(f"{name}={one.value}" for name, one in client.cookies.items()),
    }
    form = {"csrfmiddlewaretoken": token, "text": "Name\nMei Lin\nJan Berg\nAda Voss"}
    return lambda **more: site.request("POST", path, headers, urlencode(form | more).encode())


def test_the_child_previews_a_large_file_and_leaves_its_job_to_the_site(import_page, monkeypatch):
    started = Event()
    monkeypatch.setattr(subprocesses, "_run_in_turn", lambda *job: started.set())
    monkeypatch.setattr(subprocesses, "_queued", set())
    lines = []

    def output(request):  # the child's half, without the cost of its start
        lines.append(own_process.answer(io.BytesIO(request)))
        connection.close()
        return lines[-1].encode()

    monkeypatch.setattr(own_process, "_output", output)
    preview = import_page().body.decode()
    assert "Jan Berg" in preview and not Submission.objects.exists()
    fields = dict(re.findall(r'name="(of_\w+|shown|confirm)" value="([^"]*)"', preview))
    first, repeat = import_page(**fields), import_page(**fields)
    job = Job.objects.get()
    assert first.headers["Location"] == repeat.headers["Location"] == job.get_absolute_url()
    assert [json.loads(line)[-1] for line in lines] == [[], [[str(job.pk), True]]]
    assert started.wait(30)


def test_large_requests_take_turns_and_hold_none_of_djangos_threads(import_page, site, monkeypatch):
    monkeypatch.setattr(own_process, "MOST_WAITING", THREADS - own_process.MOST_AT_ONCE)
    go_on = Event()
    monkeypatch.setattr(own_process, "_output", lambda request: b"" * go_on.wait(60))
    with ThreadPoolExecutor(THREADS + 1) as browsers:
        sent = [browsers.submit(import_page, page=n) for n in range(THREADS + 1)]
        try:
            assert next(as_completed(sent, 30)).result().status == 503
            assert site.request("GET", "/api/v1/tournaments/").status == 200
        finally:
            go_on.set()
    assert sorted(one.result().status for one in sent) == [500] * THREADS + [503]
