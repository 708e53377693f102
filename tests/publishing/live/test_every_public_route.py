"""Laws that hold for each public page, found from the URL table so that a new one is not missed."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from publishing.exports.kinds import exports_of
from tests.factories import EAST, edit, finish, make_tournament, penalise, play, table, win
from tests.support.routes import routes
from tournament.registry import GAMES

# Printouts are held to the public view in their own tests, and the rest need a code.
TESTED_ELSEWHERE = re.compile(r":(document|key|code|pass_|id|day)>")


def public_paths(slug, session):
    for route, _name, view in routes():
        if getattr(getattr(view, "cls", view), "public", False) and "<slug:slug>" in route:
            route = route.replace("<slug:slug>", slug).replace("<int:table>", "1")
            route = re.sub(r"<int:\w+>", str(session), route)
            for kind in exports_of(GAMES["mcr"]) if ":kind>" in route else [""]:
                path = re.sub(r"<\w+:kind>", kind, route)
                assert "<" not in path or TESTED_ELSEWHERE.search(path), path
                if "<" not in path:
                    yield path


def test_entering_a_hidden_session_changes_no_public_answer(db, client):
    tournament = make_tournament(sessions=2, seated=2)
    finish(table(tournament))
    finish(table(tournament, number=2))  # else the hidden play would move the hall on
    edit(tournament, hidden_from=2)

    def answers():
        found = {path: client.get(path) for path in public_paths("open", 2)}
        varying = rb'now=\d+|name="csrfmiddlewaretoken" value="\w+"'
        return {
            p: re.sub(varying, b"", a.content) for p, a in found.items() if a.status_code == 200
        }

    before = answers()
    assert {"/t/open/standings/", "/t/open/screen/", "/t/open/sessions/2/tables/1/"} <= set(before)
    play(table(tournament, session=2), *[win(88, EAST)] * 16)
    finish(table(tournament, session=2, number=2))
    penalise(tournament, 2, "false-hu-invalid", hand=1, session=2)
    assert answers() == before

    edit(tournament, hidden_from=None)
    assert answers()["/t/open/standings/"] != before["/t/open/standings/"]


def test_no_public_page_asks_more_of_the_database_for_a_larger_field(db, client):
    def queries(slug, players):
        tournament = make_tournament(slug, players=players)
        for number in range(1, players // 4 + 1):
            finish(table(tournament, number=number))
        counts = []
        for path in public_paths(slug, 1):
            with CaptureQueriesContext(connection) as asked:
                client.get(path)
            counts.append(len(asked))
        return counts

    assert queries("large", 40) == queries("small", 8)
