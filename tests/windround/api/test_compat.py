"""The class-based views of release 0.1.0, mounted as a program of that time would mount them."""

import json
from importlib import import_module

import pytest
from django.test import RequestFactory

WIN = {"value": 12, "winner": 2, "discarder": 3}
FIRST = {"slug": "open", "session": 1, "table": 1, "number": 1}


def test_the_old_views_still_write_and_read(api, tournament):
    results, views = map(import_module, ("scoring.api.results", "publishing.api.views"))
    describe, _ = import_module("scoring.api.schema").describe_results(tournament.game)
    hand = describe(type("Hand", (views.PublicResultView,), {"kind": "hands"})).as_view()
    anyone, staff = RequestFactory(), RequestFactory(HTTP_AUTHORIZATION=f"Token {api.token}")
    body = json.dumps(WIN), "application/json"

    assert hand(anyone.put("/", *body), **FIRST).status_code == 401
    tag = hand(staff.put("/", *body), **FIRST)["ETag"]
    assert hand(anyone.get("/"), **FIRST).data == WIN
    insert = results.InsertView.as_view(kind="hands")
    assert insert(staff.post("/", *body, HTTP_IF_MATCH=tag), **FIRST).status_code == 201
    deal = results.ResultView.as_view(kind="deals")
    assert deal(staff.get("/"), **FIRST).data["code"] == "other-game"
    standings = views.StandingsView.as_view()(anyone.get("/"), slug="open")
    assert standings.data == api("GET", "standings/")


def test_the_old_public_urls_hold_standings_and_single_results():
    names = {pattern.name for pattern in import_module("publishing.api.urls").urlpatterns}
    assert names >= {"api-standings", "api-hand", "api-hand-insert", "api-deal", "api-deal-insert"}
    assert "api-list-players" not in names


@pytest.mark.parametrize(
    ("module", "name"), [("organising.api.paging", "Paging"), ("scoring.mcr.desk", "PAPER")]
)
def test_a_star_still_imports_the_names_of_a_module_that_has_moved(module, name):
    exec(f"from {module} import *", names := {})
    assert name in names
