"""What every step shares: a real tournament beside the model, and how a write is judged."""

from collections import Counter
from copy import deepcopy
from itertools import count
from random import Random
from typing import NamedTuple

from django.db import connection, transaction
from hypothesis import event, note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from tests import factories as make
from tests.stateful.comparing import compare, stored_rows
from tests.stateful.model import facts
from tests.stateful.model.impossible import impossible
from tests.stateful.model.queries import queries
from tests.stateful.model.sheet import results
from tournament.errors import Refused
from tournament.rights import CONSOLE

# A fault takes a few related writes in a row, which forty equally likely ones seldom give.
# So most runs keep to one theme.
THEMES = ("sheet", "rulings", "closing", "seating", "clock", "phones", "everything")
SEEDS = st.binary(min_size=4, max_size=4)
STEPS = []


def step(*themes, when=lambda machine: True, weight=2):
    """Offer a method as a step in runs of these themes, or with none named in all."""

    def offer(method):
        method.themes, method.when = (*themes, "everything") if themes else THEMES, when
        STEPS.extend([method] * weight)
        return method

    return offer


class Change(NamedTuple):
    revision: int
    name: str
    before: facts.Tournament
    after: facts.Tournament


class Machine(RuleBasedStateMachine):
    """A step changes `model` as the write should, then calls `write`. A refusal puts it back."""

    game: str
    theme: str
    batch: str
    reached: Counter

    def __init__(self):
        super().__init__()
        self.atomic = transaction.atomic()
        self.atomic.__enter__()
        self.keys, self.history, self.story, self.drawn = count(1), [], [], Counter()

    def teardown(self):
        note("\n".join(["What was done:", *self.story]))
        transaction.set_rollback(True)
        self.atomic.__exit__(None, None, None)

    # One rule for all steps. Given one each, Hypothesis turns most off for a whole run.
    @rule(seed=SEEDS)
    def take_a_step(self, seed):
        self.seed_dice(seed)
        offered = [one for one in STEPS if self.theme in one.themes and one.when(self)]
        self.take(self.pick(offered))

    def seed_dice(self, seed):
        """Hypothesis likes to repeat a draw, which should not repeat the step."""
        self.drawn[seed] += 1
        self.dice = Random(f"{self.batch} {seed} {self.drawn[seed]}")

    def take(self, step):
        step(self)

    def begin(self, tournament, model):
        self.tournament, self.model, self.agreed = tournament, model, deepcopy(model)
        self.ids = dict(tournament.player_set.values_list("number", "id"))
        self.rows = stored_rows()

    def write(self, name, about, service, *args, barred=False, doubtful=False, **options):
        """Whether it was taken. It must be, unless it is `barred` or the result is impossible.

        `doubtful` is for a write that the rules leave Windround free to take or to refuse.
        """
        barred = barred or bool(self.agreed.final and self.model.final and name not in WHILE_FINAL)
        self.story.append(f"{name}: {about}")
        try:
            service(*args, by=CONSOLE, **options)
        except Refused as refusal:
            self.story[-1] += f" (refused: {refusal.code})"
            assert stored_rows() == self.rows, f"A refused write changed something: {name}"
            never = None if barred else impossible(self.model, self.agreed)
            assert barred or doubtful or never, f"An ordinary write was refused: {name}: {refusal}"
            self.reach(f"refused: {never or name}")
            self.model = deepcopy(self.agreed)
            return False
        assert not barred, f"This should have been refused: {name}"
        self.agree(name)
        return True

    def agree(self, name):
        """Windround has taken a write, so it must now show what the model holds."""
        never = impossible(self.model, self.agreed)
        assert not never, f"This can never be true: {never}"
        connection.check_constraints()
        compare(self.tournament, self.model)
        before, self.agreed = self.agreed, deepcopy(self.model)
        entries, self.rows = self.rows["entries"], stored_rows()
        if self.rows["entries"] > entries:
            assert self.rows["entries"] == entries + 1, f"One write made several entries: {name}"
            self.history.append(
                Change(self.tournament.entries.first().revision, name, before, self.agreed)
            )
        self.reach(name)
        for kind in {kind for t in self.model.tables for kind in queries(self.model, t).sure}:
            self.reach(f"query: {kind}")

    def try_out(self, action, *args):
        """Judge a write, and go on as if it had never been made."""
        history, story = self.history[:], self.story[:]
        agreed, rows = self.agreed, self.rows
        with transaction.atomic():
            action(*args)
            transaction.set_rollback(True)
        self.history, self.story = history, story
        self.model, self.agreed, self.rows = deepcopy(agreed), agreed, rows

    def reach(self, path):
        event(path)
        self.reached[path] += 1

    def lines(self, table):
        return results(self.model, table)

    def pick(self, options):
        return self.dice.choice(list(options))

    def one_in(self, times):
        return self.pick([False] * (times - 1) + [True])

    def pick_table(self, wanted=lambda table: True):
        """Mostly the first that fits, so that writes meet."""
        tables = [table for table in self.model.tables if wanted(table)]
        return self.pick(tables[:1] * 2 * len(tables) + tables)

    def pick_session(self, likely=lambda session: False):
        numbers = sorted(self.model.sessions)
        number = self.pick([n for n in numbers if likely(self.model.sessions[n])] * 4 + numbers)
        return number, self.model.sessions[number], make.session(self.tournament, number)

    def row(self, table):
        return make.table(self.tournament, table.session, table.number)

    def player_row(self, number):
        return make.player(self.tournament, number) if number else None


WHILE_FINAL = {"dismiss a referral", "leave a query"}


def some_table(wanted=lambda table: True):
    return lambda machine: any(map(wanted, machine.model.tables))


def some_lines(machine):
    return any(map(machine.lines, machine.model.tables))
