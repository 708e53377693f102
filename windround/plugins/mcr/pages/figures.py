"""Figures about hands, for a player's page and the event's."""

from collections import Counter
from collections.abc import Iterable
from heapq import nlargest
from typing import Any

from games.mcr.statistics import Hand, form, hands, spread
from publishing.pages import charts
from scoring.read_model import PlayerRecord, Record, TableRecord

LISTED = 10


def _played(tables: Iterable[TableRecord]) -> list[tuple[Hand, TableRecord]]:
    """Hands that signed totals have overruled do not count here either."""
    counting = (table for table in tables if not table.outcome.by_totals)
    return [(hand, table) for table in counting for hand in hands(table.play)]


def _share(part: int, whole: int) -> int | None:
    return round(100 * part / whole) if whole else None


def player(record: Record, player: PlayerRecord) -> dict[str, Any]:
    tables = [table for s in record.published if (table := s.table_of.get(player.id))]
    own = form((hand for hand, _ in _played(tables)), player.id)
    return {
        "form": own,
        "totals_only": sum(table.outcome.by_totals for table in tables),
    }


def statistics(record: Record) -> dict[str, Any]:
    tables = [table for session in record.published for table in session.tables]
    played = _played(tables)
    field = form(hand for hand, _ in played)
    wins = [(hand, table) for hand, table in played if hand.winner]
    best = nlargest(LISTED, wins, key=lambda found: found[0].value)
    chickens = Counter(hand.winner for hand, _ in wins if hand.chicken and hand.winner)
    winners = Counter(hand.winner for hand, _ in wins if hand.winner)
    bands = [
        (f"{low}+" if high is None else f"{low}–{high}" if high > low else str(low), count)
        for low, high, count in spread(field.values, record.rules.minimum)
    ]
    return {
        "form": field,
        "game_summary": "mcr/pages/summary.html",
        "draw_share": _share(field.hands - field.wins, field.hands),
        "self_draw_share": _share(field.self_draws, field.wins),
        "totals_only": sum(table.outcome.by_totals for table in tables),
        "best_hands": [
            (record.players[hand.winner or 0], hand, table, table.play.results[hand.number - 1])
            for hand, table in best
        ],
        "chickens": [(record.players[who], count) for who, count in chickens.most_common()],
        "winners": [(record.players[who], count) for who, count in winners.most_common(LISTED)],
        "bars": charts.bars(bands),
    }
