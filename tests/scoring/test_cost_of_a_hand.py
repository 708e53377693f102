"""Saving a hand takes the same few queries however large the event is."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bench.saving_worker import Roads, empty
from organising.demo import make_demo
from tests import factories as make
from tournament.rights import CONSOLE

# The two databases open and close transactions differently.
STATEMENTS = ("SELECT", "INSERT", "UPDATE", "DELETE")


def queries_for(save):
    with CaptureQueriesContext(connection) as made:
        save()
    return sum(query["sql"].startswith(STATEMENTS) for query in made)


@pytest.mark.parametrize(("players", "sessions"), [(8, 1), (60, 4)])
def test_by_each_road(transactional_db, players, sessions):
    event = make_demo(by=CONSOLE, players=players, sessions=sessions, played=sessions - 1)
    roads, table, found = Roads(event, sessions), make.table(event, sessions), {}
    for road in ("service", "api", "phone"):
        # A first hand also fills caches, and the last one finishes the table.
        found[road] = set([queries_for(save) for save in getattr(roads, road)(table)][1:-1])
        assert table.hands.count() == 16
        empty(table)
    assert found == {"service": {14}, "api": {24}, "phone": {33}}
