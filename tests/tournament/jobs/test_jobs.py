import os
import signal
import sys
from datetime import timedelta

import pytest
from django.utils import timezone, translation
from playwright.sync_api import expect

from tests.support import tasks
from tests.support.servers import ROOT, eventually, free_port
from tournament import jobs
from tournament.jobs import running, services
from tournament.jobs.queue import SENDING, app
from tournament.models import Job


def greet(name="Mei", **options):
    return jobs.start(tasks.greet, {"name": name}, title="Greeting", **options)


def ended(job):
    over = Job.objects.filter(pk=job.pk, state__in=["done", "failed"])
    return eventually(over.first, 120)  # its process starts cold, and gives way to all others


def as_if_its_process_died(job, attempts):
    long_ago = timezone.now() - timedelta(minutes=5)
    Job.objects.filter(pk=job.pk).update(state="running", attempts=attempts, alive_at=long_ago)


def test_a_job_speaks_the_language_of_whoever_started_it_and_leaves_its_file(db, client):
    with translation.override("fr"):
        job = greet()
    assert (job.state, job.result["language"]) == ("done", "fr")
    assert client.get(job.file_url).content == b"Hello, Mei"


def test_a_failure_is_a_sentence_on_the_page(db, client):
    job = greet("")
    assert "Nobody to greet." in client.get(job.get_absolute_url()).text
    assert client.get(f"/jobs/{job.pk}/file/").status_code == 404


def test_the_same_work_is_done_once_unless_it_failed_or_is_wanted_again(db):
    assert greet(key="a") == greet(key="a") != greet(key="b")
    assert greet("", key="c") != greet("", key="c")
    assert greet(key="d") != greet(key="d", again=True)


def test_a_dead_job_is_done_again_once_and_then_given_up(db):
    job = greet()
    as_if_its_process_died(job, attempts=1)
    services.run_here(job)
    assert (ended(job).state, ended(job).attempts) == ("done", 2)
    as_if_its_process_died(job, attempts=2)
    services.run_here(job)
    assert "cut off twice" in ended(job).error


def test_a_living_job_is_not_taken_twice(db):
    job = Job.objects.create(task="any", title="Any")
    assert [running.take(job.pk), running.take(job.pk)] == [job, None]


@pytest.fixture
def children(windround_here, settings, monkeypatch):
    """Child processes find the test's database."""
    for name, value in windround_here.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "windround.settings")
    settings.JOBS_RUN_IN = "process"


def test_a_laptop_shows_progress_and_the_stop_button_keeps_the_result(children, page, axe):
    job = jobs.start(tasks.search, title="Seating", stoppable=True, next_url="/jobs/done/")
    page.route("**/jobs/done/", lambda route: route.fulfill(body="Here is the seating"))
    page.goto(job.get_absolute_url())
    expect(page.get_by_text("3 repeats")).to_be_visible()
    axe(page)
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("Here is the seating")).to_be_visible()
    assert ended(job).result == {"stopped": True}


def test_with_redis_down_a_server_runs_the_job_itself(children, settings, monkeypatch):
    settings.JOBS_RUN_IN = "worker"
    monkeypatch.setitem(app.conf, "broker_write_url", f"redis://127.0.0.1:{free_port()}")
    assert ended(greet()).result["process"] != os.getpid()


@pytest.mark.skipif(sys.platform == "win32", reason="Celery's workers do not run on Windows")
def test_a_killed_workers_job_is_done_again_once(
    postgresql, windround_here, redis_url, settings, monkeypatch, tmp_path, client
):
    settings.JOBS_RUN_IN = "worker"
    monkeypatch.setitem(app.conf, "broker_write_url", redis_url)
    for limit in ("socket_timeout", "socket_connect_timeout"):
        monkeypatch.setitem(SENDING, limit, 30)
    windround_here.env["REDIS_URL"] = redis_url
    windround_here.command = (sys.executable, "-m", "celery", "--workdir", ROOT, "-A", "windround")
    worker = ("worker", "--pool=solo", "--include=tests.support.tasks", "--without-mingle")
    log = tmp_path / "runs"
    log.touch()

    windround_here.start(*worker)
    job = jobs.start(tasks.search, {"log": str(log)}, title="Seating", stoppable=True)
    os.kill(int(eventually(log.read_text, 120)), signal.SIGKILL)
    windround_here.start(*worker)
    as_if_its_process_died(job, attempts=1)  # spares the test the lease's 30 seconds
    client.get(job.get_absolute_url())
    jobs.stop(job)

    assert (ended(job).state, len(log.read_text().split())) == ("done", 2)
