"""A table's hands or deals. Each game gets these routes under its own word for a result."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiResponse, extend_schema_serializer, inline_serializer
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response

from games.game import Game
from games.messages import Breach
from scoring.json_requests.bodies import json_object
from scoring.json_requests.errors import Failure, Problem, problem
from scoring.json_requests.idempotency import Answer
from scoring.json_requests.result_shapes import result_shape
from scoring.models import Hand
from scoring.models.results import version
from scoring.player_numbers import Numbers, numbers_at, numbers_in, with_players, with_seats
from scoring.services.hands import Conflict, hand_at, insert_hand, remove_hand, save_hand
from tournament.errors import Gone, Refused
from tournament.models import Table, Tournament
from tournament.plugins import optional_module
from tournament.registry import GAMES, PLUGINS, leaving_out_if_broken
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import whole
from windround.api.permissions import HasRight
from windround.api.routing import ANYONE, TABLE, Handler, Topic
from windround.api.schema import (
    ETAG,
    IDEMPOTENCY_KEY,
    OF_A_WRITE,
    OF_A_WRITE_INSIDE,
    if_match,
    refusals,
)
from windround.api.serializers import Paging

route = Topic("results")
NO_VERSION = "-"


def etag(hand_version: str, shown: Mapping[str, Any]) -> str:
    """Opaque, since a revision would tell the public how much has been entered unseen."""
    digest = salted_hmac(
        "hand", json.dumps([hand_version, shown], sort_keys=True), algorithm="sha256"
    )
    return f'"{digest.hexdigest()[:24]}"'


def tags_in(header: str) -> set[str]:
    """Proxies that compress make tags weak, and shells eat their quotes."""
    bare = (tag.strip().removeprefix("W/").strip('"') for tag in header.split(","))
    return {f'"{tag}"' for tag in bare}


def check_kind(tournament: Tournament, asked: str) -> None:
    if (kind := tournament.game.result_kind) != asked:
        message = _("This tournament’s results are under “%(kind)s”.") % {"kind": kind}
        raise Gone("other-game", message)


class PlaysGame(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        check_kind(view.tournament, view.kind)
        return True


def get_result(call: Call) -> Response:
    """Read one {result}.

    With no token, as the public may see it.
    """
    record, table, number = call.record, call.shown_table(), call.parts["number"]
    if not 1 <= number <= len(table.hands):
        raise Gone("no-hand", _("Nothing is entered under that number."))
    hand = table.hands[number - 1]
    shown = with_players(record.game, hand.content, numbers_in(record, table, number))
    tag = etag(version(record.tournament.mark, hand.revision), shown)
    if tag in tags_in(call.request.headers.get("If-None-Match", "")):
        return Response(status=304, headers={"ETag": tag})
    return Response(shown, headers={"ETag": tag})


def put_result(call: Call) -> Response:
    """Enter the next {result}, or with If-Match correct one.

    Players are given by their numbers.
    """
    body = json_object(call.request)

    def save(at: Table, number: int, numbers: Numbers, seen: str | None) -> Answer:
        saved = save_hand(at, number, content_of(call, body, numbers), by=call.by, seen=seen)
        return Answer(201 if saved.created else 200, *_shown(call, saved.hand, numbers))

    return _write(call, save, body)


def delete_result(call: Call) -> Response:
    """Remove one {result}.

    Later ones and their penalties move down, and get new ETags.
    """
    require_if_match(call, _("Send If-Match with the ETag of what you mean to remove."))

    def remove(at: Table, number: int, numbers: Numbers, seen: str | None) -> Answer:
        remove_hand(at, number, by=call.by, seen=seen or NO_VERSION)
        return Answer(204)

    return _write(call, remove)


def insert_result(call: Call) -> Response:
    """Put in a {result} that was left out.

    If-Match names the one that has this number. It and later ones move up.
    """
    body = json_object(call.request)
    require_if_match(call, _("Send If-Match with the ETag of what now has this number."))

    def insert(at: Table, number: int, numbers: Numbers, seen: str | None) -> Answer:
        content = content_of(call, body, numbers)
        hand = insert_hand(at, number, content, by=call.by, seen=seen or NO_VERSION)
        return Answer(201, *_shown(call, hand_at(at, number) or hand, numbers))

    return _write(call, insert, body)


def require_if_match(call: Call, message: str) -> None:
    if "If-Match" not in call.request.headers:
        raise Failure(428, "if-match-needed", message)


def _write(
    call: Call, act: Callable[[Table, int, Numbers, str | None], Answer], body: object = None
) -> Response:
    def attempt() -> Answer:
        at, number = call.table(), call.parts["number"]
        numbers = numbers_at(at, number)
        try:
            return act(at, number, numbers, _seen(call, at, number, numbers))
        except Conflict as conflict:
            current, tag = _shown(call, conflict.hand, numbers) if conflict.hand else (None, "")
            return Answer(conflict.status, problem(conflict) | {"current": current}, tag)

    return call.view.write(attempt, body)


def _seen(call: Call, table: Table, number: int, numbers: Numbers) -> str | None:
    """The version that If-Match names."""
    if "If-Match" not in call.request.headers:
        return None
    hand, tags = hand_at(table, number), tags_in(call.request.headers["If-Match"])
    if hand and tags & {'"*"', _shown(call, hand, numbers)[1]}:
        return hand.version
    return NO_VERSION


def _shown(call: Call, hand: Hand, numbers: Numbers) -> tuple[dict[str, Any], str]:
    shown = with_players(call.tournament.game, hand.content, numbers)
    return shown, etag(hand.version, shown)


def content_of(call: Call, body: dict[str, Any], numbers: Numbers) -> dict[str, Any]:
    """Refuses unknown fields: ignoring a misspelt "discarder" would make a self-drawn win."""
    game = call.tournament.game
    given = with_seats(game, body, numbers)
    known = {"fields": ", ".join(game.result_fields)}
    if not given.keys() & set(game.result_fields):
        raise Refused("invalid", _("The body holds none of: %(fields)s.") % known)
    try:
        stored = game.check_result(given, call.tournament.rules)
    except Breach as breach:
        raise Refused.of(breach) from breach
    understood = {*game.result_fields, *stored, "session", "table", game.result_column}
    for name, value in given.items():
        if value and name not in understood:
            message = _("“%(field)s” is not known. Choose from: %(fields)s.")
            raise Refused("unknown-field", message % (known | {"field": name}), name)
        if stored.get(name) is True and value != 1:
            message = _("Give “%(field)s” as true or false.") % {"field": name}
            raise Refused("invalid", message, name)
    return given


def _declare_routes(game: Game[Any]) -> None:
    kind, one, shape = game.result_kind, game.result_column, result_shape(game)
    view = {"kind": kind, "permission_classes": (HasRight, PlaysGame), "url_name": f"api-{one}"}

    def declare(handler: Handler, method: str, tail: str, needs: Any, **options: Any) -> None:
        named: Any = partial(handler)
        named.__name__ = handler.__name__.replace("result", one)
        named.__doc__ = (handler.__doc__ or "").format(result=one)
        # The game validates a result, so `shape` only describes it.
        options = {"takes": shape, "raw": True, "versioned": True, "view": view} | options
        route(method, f"{TABLE}{kind}/<int:number>/{tail}", needs, shape, **options)(named)

    fields = {**Problem().get_fields(), "current": shape(allow_null=True)}
    conflict = inline_serializer(f"{one.title()}Conflict", fields)
    stale = OpenApiResponse(conflict, "If-Match names an older version. `current` stands.")
    refused = refusals(*OF_A_WRITE, *OF_A_WRITE_INSIDE) | {412: stale}
    found = {200: shape, 304: None, **refusals(401, 404)}
    saved = {
        200: OpenApiResponse(shape, "Corrected, or the same as already stood."),
        201: OpenApiResponse(shape, "Entered."),
        409: OpenApiResponse(conflict, "Already entered differently. `current` stands."),
    }
    declare(get_result, "GET", "", ANYONE, takes=None, schema={"responses": found})
    declare(put_result, "PUT", "", Right.ENTER, schema={"responses": refused | saved})

    refused, headers = refusals(428) | refused, [IDEMPOTENCY_KEY, if_match(required=True)]
    deletion = {"responses": {204: None, **refused}, "parameters": headers}
    insertion = {"responses": {201: shape, **refused}, "parameters": [*headers, ETAG]}
    post_only = view | {"url_name": f"api-{one}-insert", "http_method_names": ("post",)}
    declare(delete_result, "DELETE", "", Right.ENTER, takes=None, schema=deletion)
    declare(insert_result, "POST", "insert/", Right.RULE, schema=insertion, view=post_only)


def _declare_list(game: Game[Any]) -> None:
    def list_results(call: Call) -> Any:
        check_kind(call.tournament, game.result_kind)
        table = call.shown_table()
        return [
            {"number": hand.number}
            | with_players(game, hand.content, numbers_in(call.record, table, hand.number))
            for hand in table.hands
        ]

    # The game has already given each result its one form.
    members = {"number": whole(), "to_representation": lambda self, result: result}
    shape = type(f"Numbered{game.result_column.title()}", (result_shape(game),), members)
    shape = extend_schema_serializer(component_name=shape.__name__)(shape)
    list_results.__name__ = f"list_{game.result_kind}"
    list_results.__doc__ = f"List a table's {game.result_kind}."
    route("GET", f"{TABLE}{game.result_kind}/", ANYONE, shape, takes=Paging)(list_results)


def declare_for_each_game() -> None:
    """After the shared routes, so that a plug-in which takes one of their names is left out."""
    for game in list(GAMES.values()):
        with leaving_out_if_broken(game.slug):
            _declare_routes(game)
            _declare_list(game)
            optional_module(f"{PLUGINS[game.slug].app}.api_routes")
