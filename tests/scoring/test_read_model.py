"""Seeded random days at a tournament, checked after every step."""

import dataclasses
from contextlib import suppress
from random import Random

import pytest
from django.db import connection, transaction

from organising.history.undoing import undo
from organising.services.seats import hand_over
from penalties.services.protests import lodge_protest
from penalties.services.rulings import cancel_penalty
from publishing.public import public_view
from scoring.read_model import record_of
from scoring.read_model.loading import load
from scoring.services.hands import remove_hand, save_hand
from scoring.services.tables import confirm_table, end_table
from tests import factories as f
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import CONSOLE


def step(event, random):
    table = random.choice(event.table_set.order_by("session__number", "number"))
    session, number = random.randint(1, 3), random.randint(1, 9)
    hand = random.choice([*table.hands.all(), None])
    content = f.win(random.randint(8, 12), *random.sample(range(4), 2))
    order = random.sample(range(1, 10), 9)
    penalty = event.penalty_set.first()
    actions = [
        *[lambda: f.play(table, content)] * 6,
        lambda: hand and save_hand(table, hand.number, content, by=CONSOLE, seen=hand.version),
        lambda: hand and remove_hand(table, hand.number, by=CONSOLE, seen=hand.version),
        lambda: end_table(table, by=CONSOLE),
        lambda: f.finish(table, number, -number, 5, -5),
        lambda: confirm_table(table, by=CONSOLE),
        lambda: lodge_protest(table, "Why", by=CONSOLE),
        lambda: f.penalise(event, number, "late-claim", session=session),
        lambda: f.penalise(event, number, "other", session=None, points=number),
        lambda: penalty and cancel_penalty(penalty, by=CONSOLE),
        lambda: hand_over(table, 0, f.player(event, number), from_hand=session, by=CONSOLE),
        lambda: f.seat(event, 3, [order[:4], order[4:8]], order[8:], publish=number % 2),
        lambda: f.edit(f.player(event, number), checked_in=True, ema_id="01234567"),
        lambda: f.edit(event, hidden_from=random.choice([None, 1, 2])),
        *[lambda: undo(event.entries.first(), by=CONSOLE)] * 2,
    ]
    with suppress(Refused):
        random.choice(actions)()


def facts(record):
    own = {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}
    sessions = [
        dataclasses.replace(s, tables=tuple(dataclasses.replace(t, revision=0) for t in s.tables))
        for s in record.sessions
    ]
    return own | {
        "sessions": sessions,
        "last_counts": None,
        "reckonings": [
            record.rows(),
            record.rows(1),
            record.rows(in_play=True),
            record.team_rows(),
        ],
    }


@pytest.mark.parametrize("seed", range(4))
def test_the_kept_record_equals_a_fresh_one_and_the_public_revision_tells_every_change(db, seed):
    people = [{"name": str(n), "team": "AB"[n % 2]} for n in range(9)]
    event, random = f.make_tournament(players=people, sessions=3, seated=2), Random(seed)
    seen = facts(public_view(record_of(event)))
    for _ in range(50):
        step(event, random)
        kept = record_of(event)
        assert facts(kept) == facts(load(Tournament.objects.get()))
        before, seen = seen, facts(public_view(kept))
        assert seen == before or seen["revision"] > before["revision"]


def test_drafts_hidden_results_and_private_details_change_nothing_public(db):
    event = f.edit(f.make_tournament(sessions=3, seated=2), hidden_from=2)
    f.finish(f.table(event))
    before = facts(public_view(record_of(event)))
    f.play(f.table(event, 2), f.win(8, 0))
    f.penalise(event, 1, "disqualified", session=2, note="Secret")
    f.penalise(event, 2, "other", session=None, points=5)
    end_table(f.table(event, 2), by=CONSOLE)
    confirm_table(f.table(event, 2), by=CONSOLE)
    lodge_protest(f.table(event, 2), "Why", by=CONSOLE)
    f.seat(event, 3, [[2, 3, 4, 5]], byes=[6], publish=False)
    f.edit(f.player(event, 3), checked_in=True, ema_id="01234567")
    f.make_staff(event)
    assert facts(public_view(record_of(event))) == before
    f.edit(event, hidden_from=None)
    assert public_view(record_of(event)).standings[-1].disqualified


def test_a_change_that_is_rolled_back_leaves_nothing_in_the_record(db):
    event = f.make_tournament()
    with transaction.atomic():
        f.play(f.table(event), f.win(8, 0))
        record_of(event)
        transaction.set_rollback(True)
    f.play(f.table(event, number=2), f.win(9, 0))
    assert [len(table.hands) for table in record_of(event).session(1).tables] == [0, 1]


@pytest.mark.parametrize("players", [8, 40])
def test_one_hand_costs_the_same_few_queries_in_any_field(
    db, django_assert_max_num_queries, players
):
    event = f.make_tournament(players=players)
    record_of(event)
    f.play(f.table(event), f.win(8, 0))
    # Inside the test's transaction, PostgreSQL must look again whether anybody has written.
    with django_assert_max_num_queries(8 + (connection.vendor == "postgresql")):
        assert record_of(event).table(1, 1).hands
