"""New public standings after one hand, against loading and reckoning everything afresh."""

import statistics
import time
from collections.abc import Callable

from bench.live.hall import SESSIONS, Hall
from publishing.public import public_view
from scoring.models import Hand
from scoring.read_model import Record, record_of
from scoring.read_model.loading import load
from scoring.services.hands import save_hand
from scoring.services.tables import reopen_table
from tournament.rights import CONSOLE

TRIES = 9


def _timed(read: Callable[[], Record], in_play: bool) -> tuple[float, object]:
    began = time.process_time()
    rows = public_view(read()).rows(in_play=in_play)
    return time.process_time() - began, rows


def measure(site: Hall) -> None:
    tournament = site.tournament

    def correct_a_hand() -> None:
        old = Hand.objects.filter(table__session__number__lt=SESSIONS)
        hand = old.filter(content__value__gt=0, amended_at=None).first()
        if hand.table.confirmed:
            reopen_table(hand.table, by=CONSOLE, reason="A slip on the sheet")
        content = {**hand.content, "value": hand.content["value"] + 1}
        save_hand(hand.table, hand.number, content, by=CONSOLE, seen=hand.version)

    cases = [
        ("a hand at an open table", site.save_hand, False),
        ("the same, if the gong went now", site.save_hand, True),
        ("a corrected hand at a finished table", correct_a_hand, False),
    ]
    for name, write, in_play in cases:
        record_of(tournament).rows(in_play=in_play)
        times = []
        for _ in range(TRIES):
            write()
            tournament.refresh_from_db()
            new, rows = _timed(lambda: record_of(tournament), in_play)
            afresh, expected = _timed(lambda: load(tournament), in_play)
            assert rows == expected
            times.append((new, afresh))
        new, afresh = map(statistics.median, zip(*times, strict=True))
        print(f"  {name}: {new * 1000:.1f} ms against {afresh * 1000:.0f},", end=" ")
        print(f"{new / afresh:.1%} (target: at most 20%)")
