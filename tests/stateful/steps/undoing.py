"""Undoing any entry of the history, undos included."""

from hypothesis.stateful import invariant

from organising.history.undoing import undo
from tests.stateful.machine import Machine, step
from tests.stateful.model.edits import undone


class Undoing(Machine):
    tried = 0

    @step(when=lambda self: self.history, weight=1)
    def undo_the_last(self):
        self.undo(self.history[-1])

    @step(when=lambda self: len(self.history) > 1)
    def undo_an_earlier_one(self):
        self.undo(self.pick(self.history[-2:-5:-1] + self.history[-2::-1]))

    @invariant()
    def any_undo_would_be_safe(self):
        self.take(Undoing.try_undos)

    def try_undos(self):
        """Few undos do harm, so after each change several are tried and rolled back."""
        if self.tried == len(self.history):
            return
        self.tried = len(self.history)
        for change in self.history[-2:-5:-1]:
            self.try_out(self.undo, change)

    def undo(self, change):
        """The last change can always be undone. An earlier one may have been built upon."""
        last = change is self.history[-1]
        self.model = undone(self.model, change.before, change.after)
        name = "undo an undo" if change.name.startswith("undo") else "undo"
        name += "" if last else " out of turn"
        entry = self.tournament.entries.get(revision=change.revision)
        about = f"{change.name}, {len(self.history) - self.history.index(change)} back"
        self.write(name, about, undo, entry, doubtful=not last)
