"""Figures about deals, for a player's page and the event's."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from games.sixtysix import statistics as deals
from games.sixtysix.deals import ENDING_NAMES, Ending
from publishing.pages import charts
from scoring.read_model import PlayerRecord, Record, TableRecord

LISTED = 10


def player(record: Record, player: PlayerRecord) -> dict[str, Any]:
    tables = [table for s in record.published if (table := s.table_of.get(player.id))]
    played = (deal for table in tables for deal in deals.played(table.play, record.rules))
    return {"form": deals.form(played, player.id), "scores_only": _scores_only(tables)}


def _scores_only(tables: Sequence[TableRecord]) -> int:
    return sum(table.outcome.by_totals for table in tables)


def statistics(record: Record) -> dict[str, Any]:
    tables = [table for session in record.published for table in session.tables]
    played = [deal for table in tables for deal in deals.played(table.play, record.rules)]
    finished = [table for table in tables if table.finished]
    counts = deals.endings(played)
    labels = {
        (Ending.OUT, 1): _("Went out, opponent on 33 or more"),
        (Ending.OUT, 2): _("Went out, opponent under 33"),
        (Ending.OUT, 3): _("Went out, opponent with no trick"),
    } | {(ending, 0): _(name) for ending, name in ENDING_NAMES.items() if ending is not Ending.OUT}
    wins = Counter(deal.winner for deal in played if deal.winner)
    threes = Counter(deal.winner for deal in played if deal.winner and deal.own_points == 3)
    lengths = [len(table.outcome.payments) for table in finished if not table.outcome.by_totals]
    return {
        "game_summary": "sixtysix/pages/summary.html",
        "deals": len(played),
        "endings": counts,
        "most_wins": wins.most_common(LISTED),
        "most_threes": threes.most_common(LISTED),
        "matches": len(finished),
        "deals_a_match": sum(lengths) / len(lengths) if lengths else None,
        "scores_only": _scores_only(tables),
        "to_nil": sum(min(t.outcome.sums) == 0 < max(t.outcome.sums) for t in finished),
        "bars": charts.bars([(labels[kind], counts[kind]) for kind in labels if counts[kind]]),
        "leaders": [
            (title, [(record.players[who], count) for who, count in tally.most_common(LISTED)])
            for title, tally in ((_("Most deals won"), wins), (_("Most deals won for 3"), threes))
            if tally
        ],
    }
