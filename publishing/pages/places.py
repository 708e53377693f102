"""Where each player stands and has stood. Worked out once, for all their pages."""

from collections import defaultdict
from typing import NamedTuple

from publishing.pages import progress, rankings
from publishing.public.memo import once, remembered
from scoring.read_model import PenaltyRecord, PlayerRecord, Record


class Place(NamedTuple):
    entry: rankings.Entry | None  # None for those who are not ranked
    field: int
    ranks: dict[int, int]  # after each session that has counted
    penalties: list[PenaltyRecord]


def place_of(record: Record, player: PlayerRecord) -> Place:
    return once(record, "places", lambda: _remembered(record))[player.id]


def _remembered(record: Record) -> dict[int, Place]:
    after = [(s.number, record.reckoned(s.number)) for s in progress.counted(record)]
    inputs = after, record.reckoned(), record.final_standings, record.penalties
    return remembered(record, "places", inputs, lambda: _places(record))


def _places(record: Record) -> dict[int, Place]:
    entries = {entry.key: entry for entry in rankings.with_movement(rankings.players, record)}
    ranks: dict[int, dict[int, int]] = defaultdict(dict)
    for session in progress.counted(record):
        for standing in record.reckoned(session.number).players:
            ranks[standing.player][session.number] = standing.rank
    penalties = defaultdict(list)
    for penalty in record.penalties:
        penalties[penalty.foul.player].append(penalty)
    return {
        pk: Place(entries.get(player.number), len(entries), ranks[pk], penalties[pk])
        for pk, player in record.players.items()
    }
