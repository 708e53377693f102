"""The web process leaves a large tournament's backup after a session to a child."""

import sys

import pytest

from organising.backups import after_sessions, retention, triggers
from scoring.read_model import record_of
from tests import factories as make
from tournament.jobs import subprocesses
from tournament.staging import changes


@pytest.fixture
def event(db, settings):
    settings.JOBS_RUN_IN = "process"
    return make.make_tournament(players=4)


@pytest.fixture
def dying_child(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(subprocesses, "COMMAND", [sys.executable, "-c", "exit(9)"])


def occasions(event):
    return [one.occasion for one in retention.kept_in(retention.folder_of(event))]


def test_the_child_loads_it_and_backs_it_up(windround_here, event, monkeypatch):
    for name, value in windround_here.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    make.finish(make.table(event))
    monkeypatch.setattr(changes, "LARGE_ROWS", 0)
    monkeypatch.setattr(after_sessions, "record_of", None)  # not in this process
    earlier, watch = occasions(event), triggers.SessionWatch()
    watch.look()
    assert (occasions(event), watch.done) == (["session", *earlier], {event.pk: (1,)})


def test_a_small_one_needs_no_child(event, dying_child):
    make.finish(make.table(event))
    triggers.SessionWatch().look()
    assert occasions(event) == ["session"]


def test_one_in_play_gets_a_child_only_for_a_backup_and_again_if_that_fails(
    event, dying_child, monkeypatch
):
    monkeypatch.setattr(changes, "LARGE_ROWS", 0)
    watch = triggers.SessionWatch()
    record_of(event)
    watch.look()
    make.finish(make.table(event))
    record_of(event)
    for _minute in range(2):
        with pytest.raises(ChildProcessError):
            watch.look()
    assert occasions(event) == []
