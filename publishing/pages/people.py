"""Who sits at a table, and what they have there, with names in place of ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.game import SeatName
from games.table import PlayerResult, Stint
from publishing.public.memo import remembered
from scoring.read_model import PenaltyRecord, PlayerRecord, Record, TableRecord, TeamRecord


@dataclass(frozen=True, slots=True)
class Sitter:
    seat: SeatName
    stint: Stint
    player: PlayerRecord | None  # None in an empty chair
    stands_in_for: PlayerRecord | None
    line: PlayerResult | None
    score: int | None = None  # the seat's, in a game that announces one


@dataclass(frozen=True, slots=True)
class Penalty:
    record: PenaltyRecord
    player: PlayerRecord | None
    team: TeamRecord | None
    victim: PlayerRecord | None


def sitters(record: Record, table: TableRecord, score: Sequence[int] = ()) -> list[Sitter]:
    lines: dict[int | None, PlayerResult] = {line.player: line for line in table.outcome.lines}
    stints = list(table.play.stints)
    taken = {stint.seat for stint in stints}
    stints += [Stint(seat, None) for seat in range(len(record.game.seats)) if seat not in taken]
    return [
        Sitter(
            record.game.all_seats[stint.seat],
            stint,
            record.players.get(stint.player or 0),
            record.players.get(stint.for_player or 0),
            lines.pop(stint.player, None),  # once, also for someone who came back
            score[stint.seat] if score else None,
        )
        for stint in sorted(stints, key=lambda stint: (stint.seat, stint.from_hand))
    ]


def kept_sitters(record: Record, table: TableRecord, score: Sequence[int] = ()) -> list[Sitter]:
    """For public pages, which list the same tables again after every hand."""
    name = "sitters", table.id, bool(score)
    return remembered(record, name, (table, score), lambda: sitters(record, table, score))


def seated(record: Record, table: TableRecord, hand: int = 1) -> list[PlayerRecord | None]:
    """By seat, in that hand."""
    seats = range(len(record.game.seats_at(table.play)))
    return [record.players.get(table.player_at(seat, hand) or 0) for seat in seats]


def penalties(record: Record, chosen: Iterable[PenaltyRecord]) -> list[Penalty]:
    return [
        Penalty(
            penalty,
            record.players.get(penalty.foul.player or 0),
            record.teams.get(penalty.foul.team or 0),
            record.players.get(penalty.foul.victim or 0),
        )
        for penalty in chosen
    ]
