"""Figures about hands, for a player's page and the event's."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from heapq import nlargest
from itertools import chain
from typing import Any, NamedTuple

from games.mcr.statistics import Form, Hand, form, hands, spread
from publishing.pages import charts
from publishing.public.memo import once, remembered
from scoring.read_model import PlayerRecord, Record, TableRecord

LISTED = 10
BATCH = 10


def _played(tables: Iterable[TableRecord]) -> list[tuple[Hand, TableRecord]]:
    """Hands that signed totals have overruled do not count here either."""
    counting = (table for table in tables if not table.outcome.by_totals)
    return [(hand, table) for table in counting for hand in hands(table.play)]


def _share(part: int, whole: int) -> int | None:
    return round(100 * part / whole) if whole else None


def player(record: Record, player: PlayerRecord) -> dict[str, Any]:
    tables = [table for s in record.published if (table := s.table_of.get(player.id))]
    own = remembered(record, ("form", player.id), tables, lambda: _form(record, player, tables))
    return {
        "form": own,
        "totals_only": sum(table.outcome.by_totals for table in tables),
    }


def _form(record: Record, player: PlayerRecord, tables: list[TableRecord]) -> Form:
    def at(some: list[TableRecord]) -> Form:
        return form((hand for hand, _ in _played(some)), player.id)

    # A hand changes the last table alone.
    earlier = remembered(record, ("earlier form", player.id), tables[:-1], lambda: at(tables[:-1]))
    return _together([earlier, at(tables[-1:])])


def _together(forms: list[Form]) -> Form:
    return Form(
        sum(one.hands for one in forms),
        list(chain.from_iterable(one.values for one in forms)),
        sum(one.self_draws for one in forms),
        sum(one.deal_ins for one in forms),
    )


class _Summary(NamedTuple):
    form: Form
    best: list[tuple[Hand, TableRecord]]
    chickens: list[int]  # the winner of each
    winners: list[int]


def _summary(tables: Iterable[TableRecord]) -> _Summary:
    played = _played(tables)
    wins = [(hand, table) for hand, table in played if hand.winner]
    return _Summary(
        form(hand for hand, _ in played),
        nlargest(LISTED, wins, key=lambda found: found[0].value),
        [hand.winner for hand, _ in wins if hand.chicken and hand.winner],
        [hand.winner for hand, _ in wins if hand.winner],
    )


def statistics(record: Record) -> dict[str, Any]:
    return once(record, "mcr statistics", lambda: _statistics(record))


def _statistics(record: Record) -> dict[str, Any]:
    tables = [table for session in record.published for table in session.tables]
    # A few tables at a time, since a hand changes one.
    batches = ((at, tables[at : at + BATCH]) for at in range(0, len(tables), BATCH))
    parts = [
        remembered(record, ("hands", at), some, partial(_summary, some)) for at, some in batches
    ]
    field = _together([part.form for part in parts])
    wins = chain.from_iterable(part.best for part in parts)
    best = nlargest(LISTED, wins, key=lambda found: found[0].value)
    chickens = Counter(chain.from_iterable(part.chickens for part in parts))
    winners = Counter(chain.from_iterable(part.winners for part in parts))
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
