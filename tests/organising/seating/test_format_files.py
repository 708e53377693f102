"""The format goes with the exports, and with a backup."""

import io
from random import Random

import pytest

from organising.backups.restoring import restore
from organising.backups.saving import save
from organising.seating import services, ways
from organising.seating.state import State
from scoring.read_model import record_of
from tests import factories as f
from tests.organising.importing.helpers import exported, load, problems
from tests.organising.seating import steps
from tournament.rights import CONSOLE
from tournament.services import tournaments
from windround.plugins.sixtysix import bracket

pytestmark = pytest.mark.django_db


def outcome(tournament):
    record = record_of(tournament)
    groups = [[(r.rank, r.player.number) for r in rows] for _name, rows in record.group_tables()]
    stages = drawing.stages if (drawing := bracket.draw(record)) else ()
    duels = [[(s.number, s.seed, s.won) for s in d.sides] for stage in stages for d in stage.duels]
    return f.standings(tournament), groups, duels, bool(drawing and drawing.third_place)


@pytest.mark.parametrize(
    ("game", "players", "form", "choices"),
    [
        ("sixty-six", 7, "csv", [{}, {"method": "knockout", "finalists": 6}, {}, {}]),
        ("sixty-six", 7, "xlsx", [{"method": "groups"}, {}, {}, {"third_place": False}, {}]),
        ("mcr", 13, "json", [{"method": "groups", "advance": 4}, {}, {"carry": "halved"}, {}]),
    ],
)
def test_an_empty_tournament_gets_the_same_standings(seat, game, players, form, choices):
    event = f.make_tournament(players=players, sessions=len(choices), seated=0, game=game)
    for number, choice in enumerate(choices, 1):
        seat(event, session=number, **choice)
        if number == 2:
            steps.withdraw(event, steps.tables(event, 2)[1][0])
            services.carry_out(event, ways.plan(State.of(event), ways.FEWEST), by=CONSOLE)
        steps.play(event, number, Random(number))
    copy = tournaments.create("copy", sessions=len(choices), game=game, by=CONSOLE)
    for kind in ("players", "seating", "totals" if game == "mcr" else "deals"):
        load(copy, kind, exported(event, kind, form))
    assert outcome(copy) == outcome(event)
    assert exported(copy, "seating") == exported(event, "seating")
    for tournament in (event, copy):
        assert not load(tournament, "seating", exported(event, "seating")).changes_something
    save(event, backup := io.BytesIO())
    restored = restore(io.BytesIO(backup.getvalue()), by=CONSOLE, slug="again").tournament
    assert outcome(restored) == outcome(event)


def two_tables(columns, *cells):
    rows = (f"1,{(n + 1) // 2},{2 - n % 2},{n},{cell}" for n, cell in enumerate(cells, 1))
    return "\n".join([f"session,table,seat,player,{columns}", *rows])


@pytest.fixture
def empty():
    return f.make_tournament(players=4, sessions=2, seated=0, game="sixty-six")


def test_a_file_without_a_known_method_leaves_the_sessions_own(empty):
    f.edit(f.session(empty), method="knockout", finalists=4)
    report = load(empty, "seating", two_tables("method", *["by hand"] * 4))
    assert "keeps its method" in report.warnings[0].text
    load(empty, "seating", two_tables("substitute", *[""] * 4))
    assert (f.session(empty).method, f.session(empty).finalists) == ("knockout", 4)


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (["groups,A", "groups,A", "swiss,B", ",B"], "differs from row 2"),
        (["groups,A", ",A", ",B", ",7"], "is no group"),
        (["groups,", ",", ",", ","], "Give each player’s"),
    ],
)
def test_a_format_that_makes_no_sense_is_refused(empty, cells, said):
    assert said in str(problems(empty, "seating", two_tables("method,group", *cells)))
