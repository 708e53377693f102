"""How the OpenAPI description speaks of refusals, and of a game's results."""

from importlib import import_module
from typing import Any

from drf_spectacular.utils import (
    OpenApiParameter,
    OpenApiResponse,
    extend_schema,
    extend_schema_view,
    inline_serializer,
)

from games.game import Game
from scoring.json_requests.errors import Problem
from tournament.rights import RIGHTS, Right, Role
from windround.api.base import IDEMPOTENCY_KEY

REFUSALS = {
    400: "Against the rules, or not readable.",
    401: "No token, or an unknown one.",
    403: "The token may not do this.",
    404: "Nothing is at this address.",
    409: "It clashes with what stands.",
    412: "If-Match names an older version.",
    413: "The body is too large.",
    422: "The Idempotency-Key was used for another request.",
    428: "No If-Match.",
    429: "Too many writes. See Retry-After.",
}
OF_A_READ = (400, 401, 404)
OF_A_WRITE = (400, 401, 403, 404, 413, 422, 429)
OPTIONAL_TOKEN: Any = [{"token": []}, {}]
ETAG = OpenApiParameter("ETag", location="header", response=[200, 201, 409, 412])


def refusals(*statuses: int) -> dict[int, Any]:
    return {status: OpenApiResponse(Problem, REFUSALS[status]) for status in statuses}


def if_match(*, required: bool) -> OpenApiParameter:
    about = "The ETag of the version that you have seen."
    return OpenApiParameter("If-Match", location="header", required=required, description=about)


def access(needs: Right | None) -> dict[str, Any]:
    """Arguments of `extend_schema` that name the least role."""
    if needs is None:
        return {"auth": OPTIONAL_TOKEN, "extensions": {"x-role": "anyone"}}
    least = next(role for role in reversed(Role.values) if needs in RIGHTS[role])
    return {"extensions": {"x-role": least}}


def result_shape(game: Game[Any]) -> Any:
    return import_module(f"windround.plugins.{game.package}.api").ResultShape


def describe_results(game: Game[Any]) -> tuple[Any, Any]:
    """Decorators for the game's ResultView and InsertView."""
    shape, one, tags = result_shape(game), game.result_column, ["results"]
    fields = {**Problem().get_fields(), "current": shape(allow_null=True)}
    clash = inline_serializer(f"{one.title()}Conflict", fields)
    refused = refusals(*OF_A_WRITE) | {
        412: OpenApiResponse(clash, "If-Match names an older version. `current` stands.")
    }
    results = extend_schema_view(
        get=extend_schema(
            operation_id=f"get_{one}",
            summary=f"Read one {one}",
            description="With no token, as the public may see it.",
            tags=tags,
            parameters=[ETAG],
            responses={200: shape, 304: None, **refusals(401, 404)},
            **access(None),
        ),
        put=extend_schema(
            operation_id=f"put_{one}",
            summary=f"Enter the next {one}, or with If-Match correct one",
            description="Players are given by their numbers.",
            tags=tags,
            parameters=[IDEMPOTENCY_KEY, if_match(required=False), ETAG],
            request=shape,
            responses={
                200: OpenApiResponse(shape, "Corrected, or the same as already stood."),
                201: OpenApiResponse(shape, "Entered."),
                409: OpenApiResponse(clash, "Already entered differently. `current` stands."),
                **refused,
            },
            **access(Right.ENTER),
        ),
        delete=extend_schema(
            operation_id=f"delete_{one}",
            summary=f"Remove one {one}",
            description="Later ones and their penalties move down, and get new ETags.",
            tags=tags,
            parameters=[IDEMPOTENCY_KEY, if_match(required=True)],
            responses={204: None, **refusals(428), **refused},
            **access(Right.ENTER),
        ),
    )
    insertion = extend_schema_view(
        post=extend_schema(
            operation_id=f"insert_{one}",
            summary=f"Put in a {one} that was left out",
            description="If-Match names the one that has this number. It and later ones move up.",
            tags=tags,
            parameters=[IDEMPOTENCY_KEY, if_match(required=True), ETAG],
            request=shape,
            responses={201: shape, **refusals(428), **refused},
            **access(Right.RULE),
        )
    )
    return results, insertion
