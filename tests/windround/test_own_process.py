"""A program's large write is answered by a child process."""

import json
import sys

import pytest

from scoring.models import Hand
from scoring.services.tokens import issue_token
from tests import factories as make
from tournament.jobs import subprocesses
from tournament.rights import CONSOLE, Role
from tournament.staging import changes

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
    monkeypatch.setattr(subprocesses.os, "environ", windround_here.env)
    monkeypatch.setattr("organising.importing.services.import_file", None)  # not in this process
    answer = upload(Role.ORGANISER)
    assert (answer.status, answer.headers["Content-Type"]) == (200, "application/json")
    assert json.loads(answer.body)["counts"]["new"] == Hand.objects.count() == 1


def test_a_child_that_dies_is_reported_and_none_is_started_without_the_right(upload, monkeypatch):
    monkeypatch.setattr(subprocesses, "COMMAND", [sys.executable, "-c", "exit(9)"])
    assert upload(Role.REFEREE).status == 403
    answer = upload(Role.ORGANISER)
    assert (answer.status, json.loads(answer.body)["code"]) == (500, "cut-off")
