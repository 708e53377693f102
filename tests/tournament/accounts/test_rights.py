"""Every route against the table of roles and rights, so that a new one cannot be left open."""

import logging
import re
import uuid

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from scoring.services.tokens import issue_account_token, issue_token
from tests.factories import edit, make_staff, make_tournament, play, table, win
from tests.support.routes import routes
from tournament.accounts.logs import RedactingFormatter
from tournament.models import Tournament
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db

# Each role has its own rights and those of the roles before it.
ROLES = {"referee": {"enter", "rule"}, "head-referee": {"oversee"}, "organiser": {"manage"}}
# Whatever lies under /manage/ is the organiser's alone, unless it is named here.
SHARED = {
    "staff-events": "enter",
    **dict.fromkeys(["undo", "print", "print-file"], "rule"),
    **dict.fromkeys(["history", "sessions", "run-session", "run-seat", "sanctions"], "oversee"),
    **dict.fromkeys(["start-session", "pause-session", "resume-session", "end-session"], "oversee"),
    **dict.fromkeys(["move-gong", "extra-time", "finish-tables"], "oversee"),
}
STAFF_ONLY = re.compile("/(manage|referee|desk)/")
SLOW_TO_POST = ("/screen/export/",)  # renders every public page
KEYED = re.compile(r"<\w+:(code|pass_)>")
SAMPLES = {"slug": "open", "kind": "players", "id": "1"}


def address(route):
    def sample(part):
        by_kind = {"int": "1", "uuid": str(uuid.UUID(int=1))}
        return by_kind.get(part[1]) or SAMPLES.get(part[2], "x")

    return re.sub(r"<(?:(\w+):)?(\w+)>", sample, route)


def browser_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


@pytest.fixture
def tournament():
    made = make_tournament(name="Jade Cup")
    play(table(made), win(8, 0))
    return made


@pytest.fixture
def outsiders(tournament):
    other = make_staff(make_tournament("other"), "organiser").user
    User.objects.filter(pk=other.pk).update(is_staff=True)
    revoked = make_staff(tournament, "organiser", revoked=True).user
    users = {"anonymous": None, "another's organiser": other, "revoked": revoked}
    return {who: browser_of(user) for who, user in users.items()}


def shut_out(answer):
    to_sign_in = answer.status_code == 302 and answer.url.startswith("/sign-in/")
    return to_sign_in or answer.status_code in (401, 403, 429)


def test_every_route_says_whom_it_is_for():
    for route, name, view in routes():
        needs, standing = getattr(view, "needs", None), getattr(view, "standing", None)
        assert needs or standing or getattr(view, "public", False), f"{route} has no guard"
        if route.startswith("/t/") and "/manage/" in route:
            assert needs == SHARED.get(name, "manage"), route
        elif STAFF_ONLY.search(route):
            assert needs or standing, route


@pytest.mark.no_database
def test_each_role_gets_in_where_the_table_says_and_nowhere_else(
    tournament, outsiders, monkeypatch
):
    # Some of these requests seat the players, and any seating will do.
    monkeypatch.setattr("organising.seating.tasks.default_seconds", lambda _players: 0.05)
    staff = {role: browser_of(make_staff(tournament, role).user) for role in ROLES}
    revision = Tournament.objects.get(slug="open").revision
    guarded = [(r, v.needs) for r, _, v in routes() if hasattr(v, "needs") and "/api/" not in r]
    assert len(guarded) > 50
    for route, needs in guarded:
        least = next(n for n, rights in enumerate(ROLES.values()) if needs in rights)
        barred = outsiders | dict(list(staff.items())[:least])
        for method in ("GET", "POST"):
            for who, client in barred.items():
                assert shut_out(client.generic(method, address(route))), (who, method, route)
        assert Tournament.objects.get(slug="open").revision == revision, route
        if KEYED.search(route):  # a table's code opens it, and no role does
            continue
        with transaction.atomic():
            answer = list(staff.values())[least].get(address(route))
            assert not shut_out(answer), route
            if not route.endswith(SLOW_TO_POST):
                assert list(staff.values())[least].post(address(route)).status_code < 500, route
            transaction.set_rollback(True)


def test_no_outsider_writes_through_an_open_route_or_the_api(tournament, outsiders):
    revision = Tournament.objects.get(slug="open").revision
    for route, _, view in routes():
        if "<slug:slug>" in route and ("/api/" in route or not hasattr(view, "needs")):
            for who, client in outsiders.items():
                for method in ("POST", "PUT", "PATCH", "DELETE") if "/api/" in route else ["POST"]:
                    answer = client.generic(method, address(route), "{}", "application/json")
                    refused = shut_out(answer) or answer.status_code in (404, 405)
                    assert refused, (who, method, route)
    assert Tournament.objects.get(slug="open").revision == revision


def test_a_private_tournament_shows_outsiders_nothing(tournament, outsiders):
    edit(tournament, private=True)
    for route, name, _ in routes():
        for who, client in outsiders.items():
            if "<slug:slug>" in route:
                answer = client.get(address(route))
                assert shut_out(answer) or answer.status_code in (404, 405), (who, route)
            elif name in ("index", "dashboard"):
                assert "Jade Cup" not in client.get(route).text, (who, route)


def test_pages_outside_a_tournament_need_their_standing(tournament):
    joined = make_staff(tournament, "organiser").user
    host = User.objects.create_user("host", is_staff=True)
    ladder = [browser_of(user) for user in (None, joined, host)]
    barred = {"signed-in": 1, "host": 2, "administrator": 3}
    expected = dict.fromkeys(["dashboard", "account", "account-tokens", "undelete"], "signed-in")
    expected |= dict.fromkeys(["new-tournament", "new-demo", "restore"], "host")
    expected |= dict.fromkeys(["new-club", "new-demo-club"], "host")
    expected |= dict.fromkeys(["manage-people", "manage-person"], "signed-in")
    expected |= dict.fromkeys(["manage-rankings", "manage-ranking", "ranking-settings"], "host")
    expected |= dict.fromkeys(["new-ranked-event", "manage-ranked-event"], "host")
    for route, name, view in routes():
        if hasattr(view, "standing"):
            assert view.standing == expected.get(name, "administrator"), route
            for client in ladder[: barred[view.standing]]:
                assert shut_out(client.get(address(route))), route
                assert shut_out(client.post(address(route))), route


def test_no_route_puts_its_code_in_the_log():
    for route, _, _ in routes():
        path = address(KEYED.sub("sesame", route))
        assert "sesame" not in RedactingFormatter().format(logging.makeLogRecord({"msg": path})), (
            route
        )


# The API, by the least role. What is neither here nor public is the organiser's.
TABLE = r"sessions/1/tables/1/"
API_SHARED = {
    "referee": [
        f"(PUT|DELETE) {TABLE}(hands/1|deals/1|totals|sheet)/",
        f"POST {TABLE}(end|resume|confirm|check|draw-seats|mend-seats|(hands|deals)/1/insert)/",
        "POST (sessions/1/mend-tables|penalties|penalties/1/cancel|protests|printouts)/",
        "POST (referrals/1/(take|dismiss)|history/1/undo)/",
        "GET (protests|referrals|queries|jobs|calls)/.*",
        f"(PUT|DELETE) {TABLE}call/|GET {TABLE}code/",
        f"POST {TABLE}(code/renew|(hands|deals)/1/judge)/",
    ],
    "head-referee": [
        "POST sessions/1/(start|pause|resume|move-gong|end|end-tables)/",
        "POST queries/leave/",
        f"POST ({TABLE}(reopen|substitute|confirm-lines|totals/rule)|protests/1/decide)/",
        f"PATCH {TABLE}",
        f"PUT {TABLE}length/",
        "GET history/.*",
    ],
}
API_ADMINISTRATOR = "POST mirrors/|(PUT|POST|DELETE) web-space/.*"
API_PUBLIC = (
    "GET |GET (rulebook|offences|players|teams|sessions|penalties|standings|announcements|breaks"
    "|statistics|exports)/(?!.*code/).*|GET prizes/|GET sign-up/"
    "|POST (registrations|sign-up/links)/|\\w+ sign-up/code/.*"
)


def test_each_token_gets_into_the_api_where_the_table_says_and_nowhere_else(tournament):
    other = make_tournament("other")
    stranger = make_staff(other, "organiser").user
    outsiders = [issue_token(other, "organiser", "Other", by=CONSOLE)]
    outsiders.append(issue_account_token(stranger, "Other"))
    ladder = [issue_token(tournament, role, role, by=CONSOLE) for role in ROLES]
    inside, client, asked = "/api/v1/tournaments/open/", Client(), []

    def status(method, path, token):
        headers = {"Authorization": f"Token {token}"} if token else {}
        # No route takes this body, so a request that gets in changes nothing.
        return client.generic(method, path, '{"?": 1}', headers=headers).status_code

    for route, _, view in routes():
        if not (path := address(route)).startswith(inside):
            continue
        for method in {m.upper() for m in view.cls().allowed_methods} - {"HEAD", "OPTIONS"}:
            asked.append((method, path))
            request = f"{method} {path.removeprefix(inside)}"
            if re.fullmatch(API_PUBLIC, request):
                assert status(method, path, None) in (200, 404), request
                continue
            shared = (
                r for r, rules in API_SHARED.items() if re.fullmatch("|".join(rules), request)
            )
            least = list(ROLES).index(next(shared, "organiser"))
            assert status(method, path, None) == 401, request
            for token in outsiders + ladder[:least]:
                assert status(method, path, token) == 403, request
            if re.fullmatch(API_ADMINISTRATOR, request):
                assert status(method, path, ladder[least]) == 403, request
                continue
            with transaction.atomic():
                assert status(method, path, ladder[least]) not in (401, 403), request
                transaction.set_rollback(True)
    assert len(asked) > 100
    edit(tournament, private=True)
    for method, path in asked:
        assert {status(method, path, token) for token in outsiders} == {404}, (method, path)
