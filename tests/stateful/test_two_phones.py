"""Two phones record one table, each missing some hands. None may be lost or doubled."""

import pytest
from django.db import transaction
from hypothesis import event, given, settings
from hypothesis import strategies as st

from scoring.read_model import record_of
from scoring.services.referrals import waiting_referrals
from tests import factories as make
from tests.stateful.length import BATCHES
from tests.stateful.phone import Phone, signed_in

# Hands are known by these values, which rise in the order of play. Any one of them may be a draw.
FIRST = 10
SEEN_BY = st.lists(st.sampled_from(["ab", "a", "b"]), min_size=2, max_size=7)


def content(value, draw):
    return {} if value == draw else {"value": value, "winner": value % 3 + 1, "discarder": 4}


def truthful(choices, value, sheet):
    """What someone chooses who knows what was played. `sheet` has values by identity."""

    def place(choice):
        return ["start", *sheet].index(choice["changes"]["follows"])

    values = list(sheet.values())
    if value in values:
        same = [
            c
            for c in choices
            if c["word"] in ("both", "count_once") and place(c) == values.index(value)
        ]
        right = same or [choice for choice in choices if choice["word"] == "keep_theirs"]
    else:
        adding = [choice for choice in choices if choice["word"].startswith(("both", "add"))]
        wanted = sum(other < value for other in values)
        right = sorted(adding, key=lambda choice: abs(place(choice) - wanted))
    assert right, f"No choice is true of hand {value} and the sheet {values}: {choices}"
    return right[0]


@pytest.mark.django_db
def test_no_hand_is_lost_or_doubled_when_clashes_are_answered_truthfully():
    tournament = make.make_tournament(players=4)
    client = signed_in(make.make_staff(tournament))

    @settings(max_examples=100 * BATCHES or 25)
    @given(SEEN_BY, st.integers(0, 2), st.integers(FIRST, FIRST + 12), st.lists(st.booleans()))
    def check(seen_by, saved, draw, turns):
        with transaction.atomic():
            played = list(range(FIRST, FIRST + saved + len(seen_by)))
            first = Phone(client, 1, 1)
            for value in played[:saved]:
                first.enter(content(value, draw))
                first.send()
            phones = {name: Phone(client, 1, 1) for name in "ab"}
            for value, names in zip(played[saved:], seen_by, strict=True):
                for name in names:
                    phones[name].enter(content(value, draw))
            turns = iter(turns)
            while busy := [phone for phone in phones.values() if phone.queue]:
                send(busy[-next(turns, False)], draw)
            results = record_of(tournament).table(1, 1).play.results
            assert sorted(result["value"] or draw for result in results) == played
            assert not waiting_referrals(tournament)
            transaction.set_rollback(True)

    check()


def send(phone, draw):
    value, answer = phone.queue[0]["content"].get("value", draw), phone.send()
    if answer["outcome"] == "stop":
        sheet = {h["id"]: h["content"]["value"] or draw for h in answer["tables"][0]["hands"]}
        choice = truthful(answer["clash"]["choices"], value, sheet)
        event(choice["word"])
        answer = phone.send(choice["changes"])
    assert answer["outcome"] == "saved"
