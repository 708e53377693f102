"""The OpenAPI description of an operation, for drf-spectacular."""

from inspect import cleandoc
from typing import TYPE_CHECKING, Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from scoring.json_requests.errors import Problem
from tournament.rights import RIGHTS, Right, Role
from windround.api.pagination import page_of

if TYPE_CHECKING:
    from windround.api.routing import Operation

REFUSALS = {
    400: "Against the rules, or not readable.",
    401: "No token, or an unknown one.",
    403: "The token may not do this.",
    404: "Nothing is at this address.",
    409: "It clashes with what stands, or this site holds only a copy.",
    412: "If-Match names an older version.",
    413: "The body is too large.",
    422: "The Idempotency-Key was used for another request.",
    428: "No If-Match.",
    429: "Too many writes. See Retry-After.",
    503: "The database is away, or a large change is under way. Send the request again.",
}
OF_A_READ = (400, 401, 404)
OF_A_WRITE = (400, 401, 403, 404, 413, 422, 429)
# A mirror's copy takes none, and a large change holds it up.
OF_A_WRITE_INSIDE = (409, 503)
OPTIONAL_TOKEN: Any = [{"token": []}, {}]
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Your own name for this request. A repeat gets the first answer again.",
)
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


class Describer(AutoSchema):
    def get_description(self) -> str:  # type: ignore[override]
        return ""  # and not the view's docstring, which is for its programmers


def describe(operation: "Operation") -> Any:
    summary, _gap, more = cleandoc(operation.handler.__doc__ or "").partition("\n\n")
    arguments: dict[str, Any] = {
        "operation_id": operation.name,
        "summary": summary.removesuffix("."),
        "description": " ".join(more.split()),
        "tags": [operation.topic],
        "parameters": _parameters(operation),
        "request": _request(operation),
        "responses": _success(operation) | refusals(*_refusals(operation)),
        **access(operation.needs),
    }
    if operation.administrator:
        arguments["extensions"] = {"x-role": "administrator"}
    elif operation.needs and not operation.inside:
        arguments["extensions"] = {"x-role": "account"}
    return extend_schema(**arguments | operation.schema)


def _parameters(operation: "Operation") -> list[Any]:
    found: list[Any] = [IDEMPOTENCY_KEY] if operation.keyed else []
    if operation.takes and not operation.has_body:
        found.append(operation.takes)
    if operation.versioned:
        found.append(ETAG)
    if operation.versioned and operation.writes:
        found.append(if_match(required=428 in operation.refusals))
    return found


def _request(operation: "Operation") -> Any:
    if operation.upload:
        return {"multipart/form-data": operation.takes}
    return operation.takes if operation.has_body else None


def _success(operation: "Operation") -> dict[Any, Any]:
    if operation.media:
        file = OpenApiResponse(OpenApiTypes.BINARY, "The file.")
        rows = OpenApiResponse({"type": "array", "items": {"type": "object"}}, "The file.")
        return {(200, kind): rows if kind.endswith("json") else file for kind in operation.media}
    shape = page_of(operation.gives) if operation.paged else operation.gives
    return {operation.success: OpenApiResponse(shape, "Done." if operation.writes else "Found.")}


def _refusals(operation: "Operation") -> list[int]:
    found = {*operation.refusals, *(OF_A_WRITE if operation.writes else OF_A_READ)}
    if operation.needs:
        found.add(403)
    if operation.has_body:
        found.add(413)
    if operation.writes and operation.inside:
        found.update(OF_A_WRITE_INSIDE)
    if not operation.keyed:
        found.discard(422)
    return sorted(found)
