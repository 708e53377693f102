import pytest

from penalties.models import Protest
from penalties.services.protests import decide_protest, lodge_protest
from tests import factories as f
from tests.support.refusals import refusal
from tournament.errors import Refused
from tournament.rights import CONSOLE, TABLE, Actor, Role


@pytest.fixture
def event(db):
    return f.make_tournament()


def test_a_referee_records_the_protest_of_a_player_at_that_table(event):
    lodge_protest(
        f.table(event), " Miscounted ", by=f.make_staff(event).actor, player=f.player(event, 2)
    )
    protest, entry = Protest.objects.get(), event.entries.first()
    assert (protest.grounds, protest.player.number, protest.upheld) == ("Miscounted", 2, None)
    assert (entry.action, entry.sentence) == ("protest", "Session 1, table 1: recorded a protest.")


def test_a_protest_needs_grounds_a_published_table_and_a_referee(event):
    f.seat(event, 2, [[1, 2, 3, 4]], publish=False)
    table, other = f.table(event), f.player(event, 5)
    assert refusal(lodge_protest, table, " ", by=CONSOLE) == (400, "invalid", "grounds")
    assert refusal(lodge_protest, f.table(event, 2), "Why", by=CONSOLE) == (400, "draft", None)
    assert refusal(lodge_protest, table, "Why", by=CONSOLE, player=other) == (
        400,
        "not-seated",
        "player",
    )
    assert refusal(lodge_protest, table, "Why", by=Actor("Table 1", TABLE)) == (
        403,
        "forbidden",
        None,
    )


def test_a_protest_is_decided_by_a_head_referee_who_plays_elsewhere(event):
    protest = lodge_protest(f.table(event), "Miscounted", by=CONSOLE)
    playing = f.make_staff(event, Role.HEAD_REFEREE, player=f.player(event, 3))
    for staff, code in [(f.make_staff(event), "forbidden"), (playing, "own-table")]:
        assert refusal(decide_protest, protest, upheld=True, outcome="", by=staff.actor)[:2] == (
            403,
            code,
        )


@pytest.mark.parametrize(("upheld", "word"), [(True, "upheld"), (False, "rejected")])
def test_a_protest_is_decided_once_and_keeps_who_decided(event, upheld, word):
    protest = lodge_protest(f.table(event), "Miscounted", by=CONSOLE)
    head = f.make_staff(event, Role.HEAD_REFEREE, "Hana").actor
    decide_protest(protest, upheld=upheld, outcome=" Recounted ", by=head)
    decide_protest(protest, upheld=upheld, outcome="Recounted ", by=CONSOLE)
    for other in [
        {"upheld": not upheld, "outcome": "Recounted"},
        {"upheld": upheld, "outcome": ""},
    ]:
        assert refusal(decide_protest, protest, **other, by=CONSOLE) == (400, "decided", None)
    stored, entry = Protest.objects.get(), event.entries.first()
    assert (stored.upheld, stored.outcome, stored.decided_by) == (upheld, "Recounted", "Hana")
    assert (entry.action, entry.sentence) == (
        "decide-protest",
        f"Session 1, table 1: {word} the protest.",
    )


@pytest.mark.parametrize("letter", ["\0", "\ud800", "\udfff"])
def test_grounds_that_a_database_cannot_store_are_refused(event, letter):
    with pytest.raises(Refused, match=r"Grounds: .* not text"):
        lodge_protest(f.table(event), f"Why{letter}", by=CONSOLE)


def test_a_long_name_is_cut_to_fit_a_decision(event):
    protest = lodge_protest(f.table(event), "Miscounted", by=CONSOLE)
    decide_protest(protest, upheld=False, outcome="", by=Actor("A" * 150, Role.HEAD_REFEREE))
    assert Protest.objects.get().decided_by == "A" * 120
