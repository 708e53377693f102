"""Tables of four to seven players and one to four wind rounds, through the services and pages."""

from collections import Counter
from io import BytesIO
from random import Random

import pytest
from django.urls import reverse

from games.mcr.rotation import by_wind
from organising.backups.restoring import restore
from organising.backups.saving import save
from organising.forms.rulebook import Fractions
from organising.history.undoing import undo
from organising.seating.repairs import repair_plan
from organising.seating.state import State
from organising.services import programme, setup
from organising.services.hand_overs import hand_over
from penalties.models import Penalty
from penalties.services.rulings import cancel_penalty
from scoring.integrity.findings import verify
from scoring.read_model import record_of
from scoring.read_model.loading import load as load_afresh
from scoring.services.hands import insert_hand, remove_hand, save_hand, version_of
from scoring.services.lengths import set_session_length, set_table_length
from scoring.services.tables import confirm_table
from tests import factories as make
from tests.factories import DRAW, win
from tests.organising.importing.helpers import exported, load, problems
from tournament.errors import Refused
from tournament.rights import CONSOLE, Role
from tournament.services import tournaments

pytestmark = pytest.mark.django_db
HALVES = {"table_points": [4, 2, 1, "½", 0]}


def event_of(*sizes, wind_rounds=4):
    """Both sessions are seated. The last player is a substitute."""
    people = [{"name": f"Player {n + 1}"} for n in range(sum(sizes))]
    people.append({"name": "Spare", "status": "substitute"})
    event, numbers = make.make_tournament(players=people, seated=0), iter(range(1, 99))
    tables = [[next(numbers) for _ in range(size)] for size in sizes]
    for session in (1, 2):
        make.seat(event, session, tables)
    set_session_length(make.session(event), wind_rounds, by=CONSOLE)
    return event


def refusal(write, *arguments, **more):
    with pytest.raises(Refused) as refused:
        write(*arguments, by=CONSOLE, **more)
    return refused.value.code


def shown(event, number=1):
    return record_of(event).table(1, number)


def totals_by_hand(table):
    """The payments once more, from the rules alone."""
    totals, size = [0] * table.play.size, table.play.size

    def pay(payer, payee, points):
        totals[payer] -= points
        totals[payee] += points

    for number, hand in enumerate(table.play.results, 1):
        playing = set(by_wind(number, size))
        assert {hand["winner"], hand["discarder"]} <= playing | {None}
        for seat in playing - {hand["winner"]} if hand["value"] else ():
            pay(seat, hand["winner"], 8 + hand["value"] * (hand["discarder"] in (None, seat)))
    seats = {stint.player: stint.seat for stint in table.play.stints}
    for foul in (ruling.foul for ruling in table.play.rulings):
        playing = set(by_wind(foul.hand or (size == 4), size))
        assert seats[foul.player] in playing
        for seat in playing - {seats[foul.player]}:
            pay(seats[foul.player], seat, 10)
    return tuple(totals)


def random_write(event, table, dice):
    now = shown(event)
    size, count = now.play.size, len(now.hands)
    line = dice.choice(now.hands[-3:]) if count else None
    at, seen = (line.number, version_of(table, line)) if line else (1, "")

    def hand(number):
        seats = dice.sample(by_wind(number, size) if dice.random() < 0.8 else range(size), 2)
        return dice.choice([DRAW, win(9, seats[0]), *[win(dice.randint(8, 40), *seats)] * 2])

    def penalise():
        offender, stands = dice.randint(1, size), dice.random() < 0.5
        make.penalise(event, offender, "false-hu-under-8", hand=at, win_stands=stands)

    penalty = Penalty.objects.filter(cancelled=False).last()
    length = dice.randint(1, 4)
    writes = {
        "enter": lambda: save_hand(table, count + 1, hand(count + 1), by=CONSOLE),
        "correct": lambda: save_hand(table, at, hand(at), by=CONSOLE, seen=seen),
        "insert": lambda: insert_hand(table, at, hand(at), by=CONSOLE, seen=seen),
        "remove": lambda: remove_hand(table, at, by=CONSOLE, seen=seen),
        "penalise": penalise,
        "cancel": lambda: penalty and cancel_penalty(penalty, by=CONSOLE),
        "table": lambda: set_table_length(table, dice.choice([None, length]), by=CONSOLE),
        "session": lambda: set_session_length(make.session(event), length, by=CONSOLE),
        "undo": lambda: undo(dice.choice(event.entries.filter(revision__gt=6)[:3]), by=CONSOLE),
    }
    name = dice.choice([*writes, "enter", "enter", "enter"]) if count > 1 else "enter"
    return name, writes[name]


@pytest.mark.parametrize("size", [4, 5, 6, 7])
def test_any_mix_of_writes_is_right_or_refused_and_survives_files_and_a_backup(size):
    event, dice, seen = event_of(size, wind_rounds=2), Random(size), Counter()
    setup.change_rules(event, HALVES, by=CONSOLE)
    for _step in range(45):
        before = shown(event)
        name, write_it = random_write(event, make.table(event), dice)
        try:
            write_it()
            seen[name] += 1
        except Refused as refused:
            seen[refused.code] += 1
            assert shown(event) == before
        now = shown(event)
        assert now.outcome.totals == totals_by_hand(now)
        assert now.finished == (len(now.hands) == size * now.play.wind_rounds)
        assert len(now.entered) <= size * now.play.wind_rounds
    assert seen["enter"] > 4 and ("sits-out" in seen) == (size > 4)
    event.refresh_from_db()
    assert load_afresh(event).table(1, 1) == now
    assert all(finding.query for finding in verify(record_of(event)))

    copy = tournaments.create("copy", sessions=2, by=CONSOLE)
    setup.change_rules(copy, HALVES, by=CONSOLE)
    for kind in ("players", "seating", "hands", "penalties"):
        load(copy, kind, exported(event, kind))
    save(event, file := BytesIO())
    for other in (copy, restore(file, slug="again", by=CONSOLE).tournament):
        theirs = shown(other)
        assert (theirs.outcome.totals, theirs.finished) == (now.outcome.totals, now.finished)
        assert theirs.play.wind_rounds == now.play.wind_rounds


def test_a_length_never_leaves_out_a_hand_a_penalty_or_a_hand_over():
    event = event_of(5, 4, 4)
    first, second, third = (make.table(event, 1, number) for number in (1, 2, 3))
    make.play(first, *[DRAW] * 6)
    make.penalise(event, 6, "false-set", hand=5)
    hand_over(third, 0, make.player(event, 14), by=CONSOLE, from_hand=5)
    for table in (first, second, third):
        assert refusal(set_table_length, table, 1) == "too-long"
    assert refusal(set_session_length, make.session(event), 1) == "too-long"
    assert refusal(set_table_length, first, 5) == "bad-length"
    set_session_length(make.session(event), 2, by=CONSOLE)
    assert refusal(make.penalise, event, 6, "false-set", hand=9) == "bad-hand"


def test_a_longer_session_says_which_tables_play_on_and_spares_the_confirmed():
    event = event_of(4, wind_rounds=1)
    make.play(table := make.table(event), *[win(8, 0)] * 4)
    assert refusal(save_hand, table, 5, DRAW) == "bad-number"
    programme.set_times(event, {1: {"wind_rounds": 2}}, by=CONSOLE)
    assert "now play on: 1" in event.entries.first().sentence and not shown(event).finished
    undo(event.entries.first(), by=CONSOLE)
    confirm_table(table, by=CONSOLE)
    assert refusal(set_session_length, make.session(event), 2) == "confirmed"


def test_a_paid_penalty_needs_a_hand_that_its_players_play():
    event = event_of(5)
    assert refusal(make.penalise, event, 1, "false-hu-invalid") == "penalty-without-hand"
    assert refusal(make.penalise, event, 5, "false-hu-invalid", hand=1) == "penalty-sits-out"
    harm = {"hand": 1, "points": 9, "victim": 5}
    assert refusal(make.penalise, event, 1, "opponent-tile-exposed", **harm) == "penalty-sits-out"
    make.penalise(event, 5, "obstruction", hand=1, points=9)
    assert shown(event).outcome.totals == (0, 0, 0, 0, -9)


def test_totals_and_lengths_go_through_files():
    event = event_of(6, 4, 4, wind_rounds=2)
    set_table_length(make.table(event, 1, 3), 1, by=CONSOLE)
    assert refusal(make.save_totals, make.table(event), (3, 1, -1, -3)) == "bad-totals"
    make.finish(make.table(event), 50, -10, 20, -30, 5, -35)
    copy, seating = tournaments.create("copy", sessions=2, by=CONSOLE), exported(event, "seating")
    for kind in ("players", "seating", "totals"):
        load(copy, kind, exported(event, kind))
    assert make.standings(copy) == make.standings(event)
    assert exported(copy, "seating") == seating
    assert [session.wind_rounds for session in record_of(copy).sessions] == [2, 4]
    assert not load(copy, "seating", seating).changes_something
    longer = seating.replace(b",2\r\n", b",3\r\n")
    assert "has another length" in problems(copy, "seating", longer)[2]
    assert (
        "1 to 4"
        in problems(copy, "hands", "session,table,hand,value,winner,discarder\n1,3,5,,,")[2]
    )
    gap = "session,table,seat,player\n" + "".join(
        f"2,1,{s},{n + 1}\n" for n, s in enumerate("ESWN6")
    )
    assert "no row for seat 5" in problems(copy, "seating", gap)[2]


@pytest.mark.parametrize(
    "seats", ["E,S,W,N,5", "Player 1,Player 2,Player 3,Player 4,Player 5", "E,S,W,N,Player 5"]
)
def test_a_blank_fifth_column_is_a_table_of_four(seats):
    event = make.make_tournament(players=9, seated=0)
    load(event, "seating", f"session,table,{seats},Windrunden\n1,1,1,2,3,4,5,2\n1,2,6,7,8,9,,1\n")
    load(event, "totals", "session,table,E,S,W,N,5\n1,1,40,5,-5,-15,-25\n1,2,30,10,-10,-30,\n")
    tables = record_of(event).sessions[0].tables
    assert [table.play.wind_rounds for table in tables] == [2, 1]
    assert [table.outcome.totals for table in tables] == [(40, 5, -5, -15, -25), (30, 10, -10, -30)]


def test_every_page_opens(client):
    event = event_of(7, 5, 4, wind_rounds=2)
    client.force_login(make.make_staff(event, Role.ORGANISER).user)
    make.play(make.table(event), win(8, 0, 1), win(20, 4))
    make.finish(make.table(event, 1, 2), 50, -10, 20, -30, -30)
    routes = {
        (): "home standings statistics timetable screen desk seating seating-repair rulings",
        (1,): "session run-session seating-session",
        (2,): "seating-session",
        (7,): "player",
        (1, 1): "table desk-sheet desk-check desk-penalty mend-seats table-judge",
        (1, 2): "table desk-sheet",
        (1, 1, 7): "run-seat",
    }
    for place, names in routes.items():
        for name in names.split():
            assert client.get(reverse(name, args=["open", *place]), follow=True).status_code == 200
    text = client.get(reverse("table", args=["open", 1, 1])).text
    assert "2 wind rounds" in text and text.count('class="sits-out"') == 14 * 3


def test_a_repair_keeps_large_tables_until_the_field_changes():
    event = event_of(5, 4)
    assert not repair_plan(State.of(event), mend=True).sessions
    make.edit(make.player(event, 1), status="withdrawn")
    plan = repair_plan(State.of(event), mend=True)
    assert [len(seats) for _s, new in plan.sessions for seats in new.tables.values()] == [4] * 4
    assert "drawn afresh" in plan.warnings[-1]


def test_the_desk_types_a_short_sheet_of_five(client):
    event = event_of(5, wind_rounds=1)
    client.force_login(make.make_staff(event).user)
    address = reverse("desk-sheet", args=["open", 1, 1])
    page = client.get(address).context
    assert len(page["lines"]) == 5
    typed = {"seen": page["seen"], **{f"value-{n}": 0 for n in range(1, 6)}, "value-2": 10}
    assert "sits out hand 2" in client.post(address, typed | {"winner-2": 2}).text
    assert client.post(address, typed | {"winner-2": 5, "discarder-2": 1}).status_code == 302
    assert shown(event).finished and shown(event).outcome.totals == (-18, 0, -8, -8, 34)


@pytest.mark.parametrize(
    "typed", ["4, 2, 1, 0,5, 0", "4;2;1;0,5;0", "4 2 1 0,5 0", "4,2,1,0.5,0", "4, 2, 1, 0.5, 0"]
)
def test_a_half_may_be_typed_with_either_decimal_mark(typed):
    assert Fractions().clean(typed) == ["4", "2", "1", "0.5", "0"]
