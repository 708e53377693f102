"""Every write, mixed at random, against a simple model of a tournament."""

from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import initialize, run_state_machine_as_test

from tests import factories as make
from tests.stateful.length import BATCHES, FIRST_BATCH
from tests.stateful.machine import SEEDS, THEMES
from tests.stateful.model import facts
from tests.stateful.model.rulings import RULEBOOKS
from tests.stateful.paths import wanted
from tests.stateful.steps.files import Files
from tests.stateful.steps.hand_overs import HandOvers
from tests.stateful.steps.organising import Organising
from tests.stateful.steps.penalties import Penalties
from tests.stateful.steps.phones import Phones
from tests.stateful.steps.seating import Seating
from tests.stateful.steps.tables import Tables
from tests.stateful.steps.undoing import Undoing


class Day(Files, Phones, Tables, Penalties, Seating, HandOvers, Organising, Undoing):
    @initialize(seed=SEEDS)
    def start(self, seed):
        self.seed_dice(seed)
        self.take(Day.set_up)

    def set_up(self):
        """Two sessions, a table or two, two players to spare and a substitute."""
        self.most_tables = self.pick([1, 1, 2])
        model = facts.Tournament(self.game, RULEBOOKS["club" if self.game == "mcr" else self.game])
        statuses = [""] * (len(model.seats) * self.most_tables + 2) + ["substitute"]
        model.players = {n: facts.Player(status) for n, status in enumerate(statuses, 1)}
        model.sessions = {1: facts.Session(), 2: facts.Session()}
        people = [{"name": f"Player {n}", "status": p.status} for n, p in model.players.items()]
        tournament = make.make_tournament(players=people, seated=0, game=self.game)
        self.referee = make.make_staff(tournament)
        self.begin(tournament, model)
        self.seat(1, turn=0, byes=1, publish=True)
        if self.theme == "clock" or self.one_in(3):
            self.seat(2, turn=1, byes=1, publish=True)
        if self.theme not in ("seating", "clock"):
            lines = self.pick([1, 2, 3, 3, 15] if self.game == facts.MCR else [1, 2, 3])
            self.type_more(self.model.tables[0], lines)


def play(day, batch, runs):
    # Past ten runs Hypothesis mostly varies earlier ones, so a long search is many short batches.
    chosen = settings(
        max_examples=runs,
        stateful_step_count=30,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate, Phase.shrink] if BATCHES else [Phase.generate],
    )
    day.batch = f"{day.theme} {batch}"
    run_state_machine_as_test(seed(day.batch)(day), settings=chosen)


@pytest.mark.django_db
@pytest.mark.parametrize("game", [facts.MCR, facts.SIXTY_SIX])
def test_no_order_of_writes_gives_a_wrong_figure(game):
    reached = Counter()
    for batch in range(FIRST_BATCH, FIRST_BATCH + (BATCHES or 1)):
        for theme in THEMES:
            day = type("Day", (Day,), {"game": game, "theme": theme, "reached": reached})
            play(day, batch, runs=10 if BATCHES else 1)
    print(*(f"{times:6} {path}" for path, times in sorted(reached.items())), sep="\n")
    missed = sorted(wanted(game) - set(reached))
    # A quick search is too short for all of them, and any change to a step changes its course.
    assert len(missed) <= len(wanted(game)) * (0.05 if BATCHES else 0.5), f"Not reached: {missed}"
