"""After any run of leavers, returns, swaps and repairs, nobody is forgotten or seated twice."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import pytest

from organising.seating import misfits, services, ways
from organising.seating.state import State
from organising.services import entrants
from tests import factories as f
from tests.organising.seating import steps
from tournament.errors import Refused
from tournament.registry import GAMES
from tournament.rights import CONSOLE
from tournament.services.players import add_players

pytestmark = [pytest.mark.django_db, pytest.mark.no_database]
STEPS = 12


@dataclass(frozen=True)
class Format:
    game: str
    method: str
    players: int
    sessions: int = 3
    finalists: int | None = None
    only_finalists: bool = False  # the others need neither a seat nor a bye


# The first session is played by the game's default method, and this one seats the rest.
FORMATS = [
    Format("mcr", "fixed", 13),
    Format("mcr", "random", 12),
    Format("mcr", "rank", 12),
    Format("mcr", "swiss", 14),
    Format("mcr", "final", 10, sessions=2, finalists=4),
    Format("mcr", "groups", 17, sessions=5),
    Format("mcr", "semi-finals", 14, finalists=8),
    Format("sixty-six", "groups", 9, sessions=8),
    Format("sixty-six", "swiss", 7),
    Format("sixty-six", "round-robin", 6, sessions=6),
    Format("sixty-six", "knockout", 8, sessions=4, finalists=6, only_finalists=True),
]


def test_every_method_is_listed():
    games = {one.game for one in FORMATS}
    methods = {(game, method.slug) for game in games for method in GAMES[game].methods}
    assert methods == {(one.game, one.method) for one in FORMATS}


def leave(tournament, state, rng):
    if len(state.record.active) > state.size + 2:
        steps.withdraw(tournament, rng.choice(state.record.active).number)


def come_back(tournament, state, rng):
    if gone := list(tournament.player_set.filter(status="withdrawn").order_by("number")):
        entrants.reinstate(rng.choice(gone), by=CONSOLE)


def arrive(tournament, state, rng):
    add_players(tournament, [{"name": f"Late {len(state.record.players)}"}], by=CONSOLE)


def swap(tournament, state, rng):
    session = rng.choice(state.open_sessions)
    pair = rng.sample(sorted({*session.table_of, *session.byes}), 2)
    with suppress(Refused):  # a published session may not be written with a leaver in it
        steps.swap(tournament, session.number, *(state.record.players[p].number for p in pair))


def repair(tournament, state, rng):
    state = state.choosing(rng.choice(["", "byes", "substitutes", "empty"]))
    plan = ways.plan(state, rng.choice([ways.FEWEST, *ways.SLUGS]))
    services.carry_out(tournament, plan, by=CONSOLE, text=services.REPAIRED)
    assert not misfits.misfit(State.of(tournament))
    assert not ways.plan(State.of(tournament), ways.FEWEST).sessions


def check(state, format, ever_placed):
    told = misfits.misfit(state)
    for session in state.open_sessions:
        seats = [stint.player for table in session.tables for stint in table.play.stints]
        places = Counter(filter(None, [*seats, *session.byes]))
        assert set(places.values()) == {1}
        due = state.active_ids
        if format.only_finalists:
            due = set(state.ranking(session)[: format.finalists]) & ever_placed
        ever_placed |= places.keys()
        missing = due - places.keys()
        gone = {p for p in places if state.record.players[p].status == "withdrawn"}
        assert missing <= {player.id for player in told.unseated}
        assert gone <= {player.id for player in told.gone}
        assert session.number in told.sessions or not (missing or gone)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("format", FORMATS, ids=lambda one: f"{one.game}-{one.method}")
def test_each_player_has_one_seat_or_bye_or_the_organiser_is_told(seat, monkeypatch, format, seed):
    monkeypatch.setattr("organising.seating.redrawing.PREVIEW_STEPS", 30)
    monkeypatch.setattr("organising.backups.automatic", lambda *_: None)
    rng, ever_placed = Random(f"{format}{seed}"), set()
    tournament = f.make_tournament(
        players=format.players, sessions=format.sessions, game=format.game
    )
    steps.play(tournament, 1, rng)
    seat(tournament, method=format.method, finalists=format.finalists, publish=seed % 2 == 0)
    state = State.of(tournament)
    assert {session.method for session in state.open_sessions} == {format.method}
    check(state, format, ever_placed)
    changes = [leave, come_back, arrive, swap, repair]
    for change in [leave, repair, come_back, *rng.choices(changes, [3, 2, 1, 2, 3], k=STEPS)]:
        print(change.__name__)
        change(tournament, state, rng)
        check(state := State.of(tournament), format, ever_placed)
