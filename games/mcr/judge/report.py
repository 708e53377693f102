"""All that there is to say about a hand, ready for a page or a terminal."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from games.mcr.judge.choices import GREEN_BOOK, FanChoices
from games.mcr.judge.fans import FANS, Fan
from games.mcr.judge.hand import Hand
from games.mcr.judge.reasons import Reason, not_counted, open_point_note, ruling
from games.mcr.judge.shapes import Groups
from games.mcr.judge.ticks import tally
from games.mcr.judge.tiles import tile_name
from games.mcr.judge.verdict import (
    MINIMUM,
    Verdict,
    Wait,
    completed,
    is_waiting,
    judge,
    open_points,
    waits,
)
from games.messages import Phrase
from games.messages import gettext_noop as _


class FanLine(NamedTuple):
    fan: Fan
    times: int
    points: int
    groups: Groups


@dataclass(frozen=True)
class Report:
    headline: Phrase
    verdict: Verdict
    hand: Hand | None = None  # None for ticked fans.
    not_counted: list[Reason] = field(default_factory=list)
    cautions: list[Phrase] = field(default_factory=list)
    waits: list[Wait] = field(default_factory=list)

    @property
    def lines(self) -> list[FanLine]:
        """The fans as they are read out. Flowers share a line."""
        fans = self.verdict.counted
        lines = [
            FanLine(FANS[f.fan], 1, f.points, f.groups) for f in fans if f.fan != "flower-tiles"
        ]
        if flowers := len(fans) - len(lines):
            lines.append(FanLine(FANS["flower-tiles"], flowers, flowers, ()))
        return lines

    @property
    def reading(self) -> Groups:
        """The concealed tiles and the winning tile, as the best reading lays them out."""
        if not self.verdict.readings:
            return ()
        layout = self.verdict.readings[0].layout
        return layout.singles + tuple(sorted(layout.groups, key=len, reverse=True))


def report_hand(hand: Hand, choices: FanChoices = GREEN_BOOK, minimum: int = MINIMUM) -> Report:
    verdict = judge(hand, choices, minimum)
    if is_waiting(hand):
        return _report_waits(hand, verdict, choices, minimum)
    points = open_points(hand, verdict, choices, minimum)
    return Report(
        ruling(verdict, hand.size, minimum),
        verdict,
        hand,
        not_counted(hand, verdict, choices),
        [open_point_note(point, verdict) for point in points],
    )


def report_ticks(
    ticked: Mapping[str, int], choices: FanChoices = GREEN_BOOK, minimum: int = MINIMUM
) -> Report:
    verdict, reasons, cautions = tally(ticked, choices, minimum)
    return Report(ruling(verdict, 0, minimum), verdict, None, reasons, cautions)


def _report_waits(hand: Hand, verdict: Verdict, choices: FanChoices, minimum: int) -> Report:
    found = waits(hand, choices, minimum)
    if not found:
        return Report(Phrase(_("Thirteen tiles, and no tile completes them.")), verdict, hand)
    cautions = []
    for wait in found:
        for self_drawn, won, text in (
            (False, wait.on_discard, _("With the %(tile)s discarded: %(note)s")),
            (True, wait.self_drawn, _("With the %(tile)s self-drawn: %(note)s")),
        ):
            for point in open_points(completed(hand, wait.tile, self_drawn), won, choices, minimum):
                values = {"tile": tile_name(wait.tile), "note": open_point_note(point, won)}
                cautions.append(Phrase(text, values))
    headline = Phrase(_("Thirteen tiles, waiting to win."))
    return Report(headline, verdict, hand, cautions=cautions, waits=found)
