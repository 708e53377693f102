"""What release 0.1.0 had in the API modules that have since been split or replaced.

Only `windround_aliases` refers to this. Its class-based views run today's view functions.
"""

from typing import Any

from drf_spectacular.utils import extend_schema_view
from rest_framework.request import Request

from games.game import Game
from publishing.public import public_view
from scoring.read_model import Record, record_of
from tournament.rights import Right
from windround.api import authentication, base, fields, pagination, routing, schema, serializers
from windround.api.context import Call
from windround.api.permissions import HasRight
from windround.api.views import results, standings

_SPLIT_INTO = (authentication, base, fields, serializers, pagination, schema, results, standings)
Shape = serializers.StrictSerializer
TOURNAMENT = (routing.ROOT + routing.TOURNAMENT).rstrip("/")
TABLE = (routing.ROOT + routing.TABLE).rstrip("/")
_every: list[Any] = routing.urlpatterns()
urlpatterns = [one for one in _every if hasattr(one.callback.cls, "url_name")]
StandingsView = next(one.callback.cls for one in urlpatterns if one.name == "api-standings")


def __getattr__(name: str) -> Any:
    for module in _SPLIT_INTO:
        if not name.startswith("__") and hasattr(module, name):
            return getattr(module, name)
    raise AttributeError(name)


def _method(handler: routing.Handler) -> Any:
    def method(view: Any, request: Request, *args: Any, **parts: Any) -> Any:
        call = Call(view, view.kwargs | parts, {})
        if handler is results.get_result:
            call.record = view.readable()
        return handler(call)

    return method


class ResultView(base.ApiView):
    kind = ""
    permission_classes = (HasRight, results.PlaysGame)
    get, put, delete = map(_method, (results.get_result, results.put_result, results.delete_result))

    def readable(self) -> Record:
        return record_of(self.tournament)


class PublicResultView(ResultView):
    public = True

    def readable(self) -> Record:
        return super().readable() if self.actor else public_view(super().readable())


class InsertView(ResultView):
    needs = Right.RULE
    http_method_names = ("post",)
    post = _method(results.insert_result)


def describe_results(game: Game[Any]) -> tuple[Any, ...]:
    address = f"{routing.TABLE}{game.result_kind}/<int:number>/"
    views = (routing.OPERATIONS[at].items() for at in (address, address + "insert/"))
    return tuple(
        extend_schema_view(**{method.lower(): schema.describe(one) for method, one in view})
        for view in views
    )


__all__ = [
    name for names in (globals(), *map(vars, _SPLIT_INTO)) for name in names if name[0] != "_"
]
