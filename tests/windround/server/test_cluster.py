"""One bad day on a real server. It is one test, so that the services start only once."""

import io
import json
import zipfile

import psycopg
import pytest

from organising.backups import saving
from organising.backups.restoring import restore
from tests import factories as f
from tests.scoring.referee.phone import Phone
from tests.support.browser import PHONE
from tests.support.servers import eventually
from tests.support.streams import Stream
from tests.windround.server.cluster import Cluster
from tournament.rights import CONSOLE

API = "/api/v1/tournaments/open"
SIGN_IN = """
from django.contrib.auth.models import User
from django.test import Client
client = Client()
client.force_login(User.objects.create_superuser("ann"))
print(client.cookies["sessionid"].value)
"""
HISTORY = """SELECT revision, at, "by", action, phrase, reason, rows FROM tournament_entry
ORDER BY revision"""


@pytest.fixture
def cluster(tmp_path):
    with Cluster(tmp_path) as cluster:
        cluster.start_services()
        yield cluster


@pytest.mark.slow
def test_a_server_outlasts_the_loss_of_its_worker_its_redis_and_its_database(
    browser, cluster, transactional_db, client
):
    day = Day(cluster, client)
    day.the_laptops_backup_restores_on_the_server()
    day.a_worker_dies_in_the_middle_of_a_job()
    # The dead worker's lease runs out meanwhile, in real time.
    day.a_hand_saved_on_one_process_reaches_a_viewer_on_the_other(1)
    day.redis_goes_down_and_hands_still_reach_viewers()
    day.the_database_goes_down_and_a_phone_keeps_its_queue(browser)
    day.the_job_is_done_again_once()
    day.the_servers_backup_restores_on_the_laptop()
    day.no_log_holds_a_secret()


def history_of(tournament):
    fields = ("revision", "at", "by", "action", "phrase", "reason", "rows")
    return list(tournament.entries.order_by("revision").values_list(*fields))


class Day:
    def __init__(self, cluster, laptop):
        self.cluster, self.laptop, self.database = cluster, laptop, cluster.database
        # All at once on an empty database, as Compose starts them.
        self.one, self.other, self.worker = cluster.web(), cluster.web(), cluster.worker()
        self.windround = cluster.machine()
        self.session = self.windround("shell", "-v", 0, "-c", SIGN_IN).stdout.strip()
        self.organiser = {"Cookie": f"sessionid={self.session}"}
        for web in (self.one, self.other):
            web.started()

    def standings(self):
        return json.loads(self.other.get(f"{API}/standings/").body)["standings"]

    def the_laptops_backup_restores_on_the_server(self):
        event = f.make_tournament(players=12, name="Zoë’s 麻将 Open")
        f.play(f.table(event, 1, 3), f.win(12, f.EAST, f.WEST), f.DRAW)
        f.penalise(event, 9, "false-hu-under-8", hand=2)
        f.finish(f.table(event, 1, 2), 10, 10, 10, -30)  # thirds of table points
        saving.save_as(event, file := self.cluster.folder / "laptop.windround")
        self.windround("restore", file)

        assert self.standings() == self.laptop.get(f"{API}/standings/").json()["standings"]
        assert self.standings()[0]["table_points"] == 2.33
        ours = history_of(event)
        assert self.database.rows(HISTORY)[: len(ours)] == ours
        self.token = self.windround("token", "open", "--role", "referee").stdout.strip()

    def a_worker_dies_in_the_middle_of_a_job(self):
        self.worker.wait_for("ready")
        with psycopg.connect(self.database.url) as obstacle:
            # Holds the job up when it comes to read the hands.
            obstacle.execute("LOCK TABLE scoring_hand")
            started = self.one.get("/t/open/manage/screen/export/", self.organiser)
            self.job = started.headers["Location"]
            eventually(lambda: self.database.rows("SELECT 1 FROM pg_locks WHERE NOT granted"))
            self.cluster.pull_the_plug(self.worker)
        assert self.jobs() == [("running", 1)]
        self.worker = self.cluster.worker()

    def jobs(self):
        return self.database.rows("SELECT state, attempts FROM tournament_job")

    def a_hand_saved_on_one_process_reaches_a_viewer_on_the_other(self, number):
        hand = f"{API}/sessions/1/tables/1/hands/{number}/"
        sent = {"value": 8 + number, "winner": 2, "discarder": 3}
        with Stream(self.other, "/t/open/events/") as viewer:
            token = {"Authorization": f"Token {self.token}"}
            assert self.one.request("PUT", hand, token, json.dumps(sent)).status == 201
            [(revision,)] = self.database.rows("SELECT public_revision FROM tournament_tournament")
            while (heard := viewer.next_revision()) != revision:
                assert heard < revision
        assert json.loads(self.other.get(hand).body) == sent

    def redis_goes_down_and_hands_still_reach_viewers(self):
        self.worker.wait_for("ready")
        self.cluster.redis.kill()
        self.a_hand_saved_on_one_process_reaches_a_viewer_on_the_other(2)
        assert self.health() == [200, 200]
        self.cluster.redis.start()

    def health(self):
        return [web.get("/healthz").status for web in (self.one, self.other)]

    def the_database_goes_down_and_a_phone_keeps_its_queue(self, browser):
        with (
            browser.new_context(base_url=self.one.url, locale="en", **PHONE) as context,
            Stream(self.other, "/t/open/events/") as viewer,
        ):
            context.add_cookies([{"name": "sessionid", "value": self.session, "url": self.one.url}])
            context.route("**/*.woff2", lambda route: route.abort())  # cutting it takes seconds
            page = context.new_page()
            page.allowed_errors = []
            phone = Phone(page)
            phone.status("All saved")

            self.database.crash()
            assert self.health() == [503, 503]
            with page.expect_response("**/entries/") as answer:
                phone.win(12, 1, 4)
            assert answer.value.status == 503
            phone.win(16, 4)
            phone.status("2 waiting")
            self.code = "/t/open/score/1/1/abcdefghijkl/"
            assert self.one.get(self.code).status == 503

            self.database.start()
            eventually(lambda: self.health() == [200, 200])
            phone.status("All saved")
            [(revision,)] = self.database.rows("SELECT public_revision FROM tournament_tournament")
            while (heard := viewer.next_revision()) != revision:
                assert heard < revision
        hands = [self.other.get(f"{API}/sessions/1/tables/1/hands/{n}/") for n in range(1, 6)]
        assert [json.loads(hand.body).get("value") for hand in hands] == [9, 10, 12, 16, None]

    def the_job_is_done_again_once(self):
        def watched_to_its_end():
            assert self.other.get(self.job + "progress/").status == 200
            return self.jobs()[0][0] in ("done", "failed")

        eventually(watched_to_its_end, 180)
        assert self.jobs() == [("done", 2)]
        self.worker.wait_for(r"export_site\S+ succeeded")
        site = zipfile.ZipFile(io.BytesIO(self.one.get(self.job + "file/").body))
        assert any(
            "Player 12" in site.read(name).decode(errors="replace") for name in site.namelist()
        )

    def the_servers_backup_restores_on_the_laptop(self):
        file = self.other.get("/t/open/manage/backups/download/", self.organiser).body
        copy = restore(io.BytesIO(file), by=CONSOLE, slug="copy").tournament
        shown = self.laptop.get("/api/v1/tournaments/copy/standings/").json()
        assert shown["standings"] == self.standings()
        theirs = self.database.rows(HISTORY)
        assert history_of(copy)[: len(theirs)] == theirs

    def no_log_holds_a_secret(self):
        logs = self.cluster.logs
        assert "/t/open/score/1/1/***" in logs
        secrets = [self.cluster.key, self.token, self.session, self.job.split("/")[2], self.code]
        assert [secret for secret in secrets if secret in logs] == []
