"""The statistics that every game has. A game's own are in its plug-in's `api_routes`.

Like their page, they are made from the public view, whoever asks.
"""

from collections.abc import Iterable
from typing import Any

from rest_framework import serializers

from publishing.pages.best_sessions import best_sessions
from scoring.read_model import PlayerRecord
from windround.api.context import Call
from windround.api.fields import whole
from windround.api.routing import ANYONE, TOURNAMENT, Topic
from windround.api.serializers import StrictSerializer

route = Topic("statistics")
STATISTICS = TOURNAMENT + "statistics/"


class NamedPlayer(StrictSerializer):
    player = whole()
    name = serializers.CharField()


class PlayerCount(NamedPlayer):
    count = serializers.IntegerField()


class BestSession(NamedPlayer):
    session = whole()
    table = whole()
    points = serializers.IntegerField()


class Statistics(StrictSerializer):
    tables_finished = serializers.IntegerField()
    best_sessions = BestSession(many=True)


def named(player: PlayerRecord) -> dict[str, Any]:
    return {"player": player.number, "name": player.name}


def counted(counts: Iterable[tuple[PlayerRecord, int]]) -> list[dict[str, Any]]:
    return [named(player) | {"count": count} for player, count in counts]


@route("GET", STATISTICS, ANYONE, Statistics)
def get_statistics(call: Call) -> Any:
    """Read the best sessions. Hidden results are left out, for staff too."""
    record = call.public_record
    return {
        "tables_finished": sum(t.finished for session in record.published for t in session.tables),
        "best_sessions": [
            named(player) | {"session": table.session, "table": table.number, "points": line.points}
            for player, line, table in best_sessions(record)
        ],
    }
