"""The `@route` decorator, which declares a function as one method at one URL.

From that one declaration come the permission check, validation, idempotency, serialization,
pagination, the URL pattern and the OpenAPI description.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, ClassVar, cast

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils import timezone
from rest_framework.fields import ListField
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.json_requests import idempotency
from scoring.json_requests.bodies import json_object
from scoring.json_requests.idempotency import Answer
from tournament.accounts.decorators import AccountLevel
from tournament.errors import Refused
from tournament.jobs.large_requests import leave_web_process
from tournament.rights import Right
from windround.api.base import ApiView
from windround.api.context import Call
from windround.api.pagination import page
from windround.api.schema import Describer, describe
from windround.api.serializers import Paging, StrictSerializer

ROOT = "api/v1/"
TOURNAMENT = "tournaments/<slug:slug>/"
SESSION = TOURNAMENT + "sessions/<int:session>/"
TABLE = SESSION + "tables/<int:table>/"
ANYONE = None

Handler = Callable[[Call], Any]


@dataclass(frozen=True)
class Operation:
    """One method at one URL."""

    handler: Handler  # its name is the operation's id, and its docstring the summary
    topic: str
    method: str
    address: str
    needs: Right | None  # None: no token. Outside a tournament, any other asks for an account's.
    gives: Any = None  # the response's serializer, or each item's where `takes` is a Paging
    takes: Any = None  # the serializer of the body, or of a GET's query
    status: int = 200
    refusals: tuple[int, ...] = ()  # error statuses beyond the usual ones
    media: tuple[str, ...] = ()  # it responds with a file of one of these types
    administrator: bool = False  # it takes the token of the site's administrator
    safe: bool = False  # a POST that changes nothing, whose question is too rich for a query
    upload: bool = False  # its body is a form with a file
    versioned: bool = False  # it has an ETag, and a write heeds If-Match
    # No Idempotency-Key. For slow work, which must not hold the tournament's lock as a keyed
    # write does, and for responses that must not be stored.
    unkeyed: bool = False
    # For a keyed write with work to do before the lock. It is handed the write, and makes it.
    prepare: Callable[[Call, Callable[[], Response]], Response] = lambda _call, write: write()
    # Whether this call is a large write, which gets a process of its own.
    large: Callable[[Call], bool] = lambda _call: False
    raw: bool = False  # the handler reads the request and returns the Response itself
    schema: dict[str, Any] = field(default_factory=dict)  # overrides for `extend_schema`
    view: dict[str, Any] = field(default_factory=dict)  # attributes for its URL's view class

    @property
    def name(self) -> str:
        return self.handler.__name__

    @property
    def has_body(self) -> bool:
        return self.method != "GET"

    @property
    def writes(self) -> bool:
        return self.has_body and not self.safe

    @property
    def inside(self) -> bool:
        return "<slug:slug>" in self.address

    @property
    def keyed(self) -> bool:
        return self.writes and self.inside and not self.unkeyed

    @property
    def paged(self) -> bool:
        return self.takes is not None and issubclass(self.takes, Paging)

    @property
    def success(self) -> int:
        return self.status if self.gives or self.media else 204


OPERATIONS: dict[str, dict[str, Operation]] = defaultdict(dict)  # by address and method


@dataclass(frozen=True)
class Topic:
    """The `route` decorator for one tag of the description. It takes an Operation's fields.

    A write may name a read as `then`, in place of `gives`, and responds as that read does.
    """

    name: str

    def __call__(
        self, method: str, address: str, needs: Right | None, gives: Any = None, **options: Any
    ) -> Callable[[Handler], Handler]:
        if then := options.pop("then", None):
            reads = (methods["GET"] for methods in OPERATIONS.values() if "GET" in methods)
            gives = next(read.gives for read in reads if read.handler is then)

        def register(handler: Handler) -> Handler:
            handler = _followed_by(handler, then) if then else handler
            made = Operation(handler, self.name, method, address, needs, gives, **options)
            names = (one.name for methods in OPERATIONS.values() for one in methods.values())
            if made.name in names or method in OPERATIONS.get(address, ()):
                raise ValueError(f"The API already has {made.name}, or {method} {address}.")
            OPERATIONS[address][method] = made
            return handler

        return register


def _followed_by(write: Handler, read: Handler) -> Handler:
    @wraps(write)
    def handler(call: Call) -> Any:
        write(call)
        return read(call)

    return handler


class RouteView(ApiView):
    schema = Describer()
    operations: ClassVar[dict[str, Operation]]

    @classmethod
    def right_for(cls, method: str) -> Right | None:
        operation = cls.operations.get("GET" if method == "HEAD" else method)
        return operation.needs if operation else super().right_for(method)

    def perform(self, operation: Operation, parts: dict[str, Any]) -> HttpResponse:
        call, inside = Call(self, parts, {}), operation.inside
        if operation.administrator:
            call.user(AccountLevel.ADMINISTRATOR)
        if operation.raw:
            return cast(HttpResponse, operation.handler(call))
        sent = self._sent(operation)
        with timezone.override(self.tournament.time_zone if inside else None):
            shape = (operation.takes or StrictSerializer)(data=sent, context={"call": call})
            shape.is_valid(raise_exception=True)
            call.given = dict(shape.validated_data)
            if operation.large(call):
                leave_web_process()
            if inside and operation.keyed:
                call.locked = True
                write = partial(self.write, lambda: _answer(operation, call), sent)
                return operation.prepare(call, write)
            # A write that takes no token has no writer to count by, and keeps its own limits.
            if inside and operation.writes and operation.needs:
                idempotency.count(self.tournament, self.writer)
            answer = _answer(operation, call)
        if isinstance(answer.body, HttpResponse):
            return answer.body
        return Response(
            answer.body, answer.status, headers={"ETag": call.etag} if call.etag else {}
        )

    def _sent(self, operation: Operation) -> dict[str, Any]:
        request = self.http_request
        if not operation.has_body:
            # Unlike a body, a query may hold what is not ours, such as a cache buster.
            known = operation.takes().fields if operation.takes else ()
            return {name: request.GET[name] for name in known if name in request.GET}
        if operation.upload:
            fields, (form, files) = operation.takes().fields, _form_of(request)
            lists = {
                name: form.getlist(name) for name in form if isinstance(fields.get(name), ListField)
            }
            return {**form.dict(), **lists, **files.dict()}
        return json_object(request) if request.body else {}


def _form_of(request: HttpRequest) -> tuple[Any, Any]:
    """Its fields and its files. Unasked, Django reads only those of a POST."""
    if request.method == "POST" or request.content_type != "multipart/form-data":
        return request.POST, request.FILES
    return request.parse_file_upload(request.META, request)


def _answer(operation: Operation, call: Call) -> Answer:
    try:
        found = operation.handler(call)
    except Refused as refusal:
        # A service knows a field by its `source`, and the caller by its name.
        fields = operation.takes().fields if operation.takes and refusal.field else {}
        names = {one.source: name for name, one in fields.items()}
        refusal.field = names.get(refusal.field, refusal.field)
        raise
    if operation.gives is None or operation.media:
        return Answer(operation.success, found)

    def show(what: Any, many: bool = False) -> Any:
        return operation.gives(what, many=many, context={"call": call}).data

    body = page(call, found, lambda rows: show(rows, True)) if operation.paged else show(found)
    return Answer(operation.success, body, call.etag)


def urlpatterns() -> list[URLPattern]:
    return [_pattern(address, operations) for address, operations in OPERATIONS.items()]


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
    first = next(iter(operations.values()))
    view: Any = type(first.name, (RouteView,), members | first.view)
    name = getattr(view, "url_name", f"api-{first.name.replace('_', '-')}")
    pattern: URLPattern = path(ROOT + address, view.as_view(), name=name)
    return pattern


def _method(operation: Operation) -> Any:
    def method(self: RouteView, request: Request, **parts: Any) -> HttpResponse:
        return self.perform(operation, parts)

    return describe(operation)(method)
