"""From a filled-in form to all that the page shows about the hand."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.mcr.judge.hand import WINNING_SIZE, Hand
from games.mcr.judge.notation import read_hand
from games.mcr.judge.report import Report, report_hand, report_ticks
from games.mcr.judge.tiles import write_tiles
from games.mcr.judge.verdict import Outcome, is_waiting
from games.messages import Breach
from tournament.formatting import say
from windround.plugins.mcr.judge import drawing
from windround.plugins.mcr.judge.forms import HandForm


@dataclass(frozen=True)
class HandEvaluation:
    report: Report | None = None
    hand: Hand | None = None  # Also where it cannot exist, so that it can be mended by tapping.
    problem: str = ""

    @property
    def unfinished(self) -> bool:
        """Too few tiles: most likely the rest are still to be entered."""
        return self.hand is not None and self.hand.size < WINNING_SIZE

    @property
    def headline(self) -> str:
        if self.problem:
            return self.problem
        if self.hand and self.unfinished and not is_waiting(self.hand):
            counts = {"count": self.hand.size, "needed": WINNING_SIZE}
            return _("Tiles so far: %(count)s of %(needed)s.") % counts
        return say(self.report.headline) if self.report else _("Nothing to judge yet.")

    @property
    def tone(self) -> str:
        if self.problem:
            return "warning"
        if self.report is None or self.unfinished:
            return "info"
        return "success" if self.report.verdict.outcome is Outcome.HU else "error"

    @property
    def reading(self) -> str:
        if not (self.report and self.hand and self.report.reading):
            return ""
        loose = [(group, "") for group in self.report.reading]
        return drawing.draw_groups(drawing.declared(self.hand) + loose)

    @property
    def rack(self) -> dict[str, Any] | None:
        """The hand for the page's script, which edits it."""
        if self.hand is None:
            return None

        def codes(tiles: tuple[int, ...]) -> list[str]:
            return [write_tiles([tile]) for tile in tiles]

        declared = drawing.declared(self.hand)
        return {
            "sets": [{"kind": kind, "tiles": codes(group)} for group, kind in declared],
            "loose": codes(self.hand.concealed),
            "win": None if self.hand.win is None else write_tiles([self.hand.win]),
        }


def hear(form: HandForm) -> HandEvaluation:
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        return HandEvaluation(problem=f"{form[name].label}: {errors[0]}")
    hand = None
    try:
        if form.ticking:
            ticked = form.ticked()
            flowers = {"flower-tiles": form.cleaned_data["flowers"]}
            if not ticked:
                return HandEvaluation()
            return HandEvaluation(report_ticks(ticked | flowers, *form.rules_in_force()))
        hand = read_hand(form.cleaned_data["tiles"], **form.circumstances())
        return HandEvaluation(
            report_hand(hand, *form.rules_in_force()) if hand.size else None, hand
        )
    except Breach as breach:
        return HandEvaluation(hand=hand, problem=say(breach.phrase))
