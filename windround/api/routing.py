"""From a function with `@route` to a view: its right, its body, its answer and its pages."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from django.http import HttpResponse
from django.urls import URLPattern, path
from django.utils import timezone
from rest_framework.fields import ListField
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.json_requests import idempotency
from scoring.json_requests.bodies import json_object
from scoring.json_requests.idempotency import Answer
from tournament.rights import Right
from windround.api import paging
from windround.api.base import ApiView
from windround.api.calls import Call
from windround.api.describing import Describer, describe
from windround.api.fields import Shape
from windround.api.operations import Handler, Operation

ROOT = "api/v1/"
TOURNAMENT = "tournaments/<slug:slug>/"
SESSION = TOURNAMENT + "sessions/<int:session>/"
TABLE = SESSION + "tables/<int:table>/"
ANYONE = None

_operations: dict[str, dict[str, Operation]] = defaultdict(dict)


@dataclass(frozen=True)
class Topic:
    """Makes the `route` decorator of one part of the description."""

    name: str

    def __call__(
        self, method: str, address: str, needs: Right | None, gives: Any = None, **options: Any
    ) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            made = Operation(handler, self.name, method, address, needs, gives, **options)
            _operations[address][method] = made
            return handler

        return register


class RouteView(ApiView):
    schema = Describer()
    operations: ClassVar[dict[str, Operation]]

    @classmethod
    def right_for(cls, method: str) -> Right | None:
        operation = cls.operations.get("GET" if method == "HEAD" else method)
        return operation.needs if operation else super().right_for(method)

    def perform(self, operation: Operation, parts: dict[str, Any]) -> HttpResponse:
        call, sent = Call(self, parts, {}), self._sent(operation)
        inside = "slug" in parts
        with timezone.override(self.tournament.time_zone if inside else None):
            shape = (operation.takes or Shape)(data=sent, context={"call": call})
            shape.is_valid(raise_exception=True)
            call.given = dict(shape.validated_data)
            if inside and operation.keyed:
                call.locked = True
                return self.write(lambda: _answer(operation, call), sent)
            if inside and operation.writes:
                idempotency.count(self.tournament, self.writer)
            answer = _answer(operation, call)
        if isinstance(answer.body, HttpResponse):
            return answer.body
        return Response(
            answer.body, answer.status, headers={"ETag": call.etag} if call.etag else {}
        )

    def _sent(self, operation: Operation) -> dict[str, Any]:
        request = self.request._request
        if not operation.writes:
            # Unlike a body, a query may hold what is not ours, such as a cache buster.
            known = operation.takes().fields if operation.takes else ()
            return {name: request.GET[name] for name in known if name in request.GET}
        if operation.upload:
            fields, form = operation.takes().fields, request.POST
            lists = {
                name: form.getlist(name) for name in form if isinstance(fields.get(name), ListField)
            }
            return form.dict() | lists | request.FILES.dict()
        return json_object(request) if request.body else {}


def _answer(operation: Operation, call: Call) -> Answer:
    found = operation.handler(call)
    if operation.gives is None or operation.media:
        return Answer(operation.success, found)

    def show(what: Any, many: bool = False) -> Any:
        return operation.gives(what, many=many, context={"call": call}).data

    body = (
        paging.page(call, found, lambda rows: show(rows, True)) if operation.paged else show(found)
    )
    return Answer(operation.success, body, call.etag)


def urlpatterns() -> list[URLPattern]:
    return [_pattern(address, operations) for address, operations in _operations.items()]


def _pattern(address: str, operations: dict[str, Operation]) -> URLPattern:
    rights = [operation.needs for operation in operations.values() if operation.needs]
    members: dict[str, Any] = {
        method.lower(): _method(operation) for method, operation in operations.items()
    }
    members |= {
        "operations": operations,
        "public": any(operation.needs is ANYONE for operation in operations.values()),
        "needs": min(rights, key=list(Right).index, default=Right.ENTER),
    }
    name = next(iter(operations.values())).name
    view: Any = type(name, (RouteView,), members)
    pattern: URLPattern = path(ROOT + address, view.as_view(), name=f"api-{name.replace('_', '-')}")
    return pattern


def _method(operation: Operation) -> Any:
    def method(self: RouteView, request: Request, **parts: Any) -> HttpResponse:
        return self.perform(operation, parts)

    return describe(operation)(method)
