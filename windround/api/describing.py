"""An operation, for the OpenAPI description."""

from inspect import cleandoc
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema

from windround.api import schema
from windround.api.base import IDEMPOTENCY_KEY
from windround.api.operations import Operation
from windround.api.paging import page_of


class Describer(AutoSchema):
    def get_serializer_name(self, serializer: Any, direction: Any) -> str:
        return type(serializer).__name__.removesuffix("Shape")

    def get_description(self) -> str:  # type: ignore[override]
        return ""  # and not the view's docstring, which is for its programmers


def describe(operation: Operation) -> Any:
    summary, _gap, more = cleandoc(operation.handler.__doc__ or "").partition("\n\n")
    access = schema.access(operation.needs)
    if operation.needs and not operation.inside:
        access = {"extensions": {"x-role": "account"}}
    return extend_schema(
        operation_id=operation.name,
        summary=summary.removesuffix("."),
        description=" ".join(more.split()),
        tags=[operation.topic],
        parameters=_parameters(operation),
        request=_request(operation),
        responses=_success(operation) | schema.refusals(*_refusals(operation)),
        **access,
    )


def _parameters(operation: Operation) -> list[Any]:
    found: list[Any] = [IDEMPOTENCY_KEY] if operation.keyed else []
    if operation.takes and not operation.writes:
        found.append(operation.takes)
    if operation.versioned:
        found.append(schema.ETAG)
    if operation.versioned and operation.writes:
        found.append(schema.if_match(required=428 in operation.refusals))
    return found


def _request(operation: Operation) -> Any:
    if operation.upload:
        return {"multipart/form-data": operation.takes}
    return operation.takes if operation.writes else None


def _success(operation: Operation) -> dict[Any, Any]:
    if operation.media:
        file = OpenApiResponse(OpenApiTypes.BINARY, "The file.")
        rows = OpenApiResponse({"type": "array", "items": {"type": "object"}}, "The file.")
        return {(200, kind): rows if kind.endswith("json") else file for kind in operation.media}
    shape = page_of(operation.gives) if operation.paged else operation.gives
    return {operation.success: OpenApiResponse(shape, "Done." if operation.writes else "Found.")}


def _refusals(operation: Operation) -> list[int]:
    found = {*operation.refusals, *(schema.OF_A_WRITE if operation.writes else schema.OF_A_READ)}
    if operation.needs:
        found.add(403)
    if not operation.keyed:
        found.discard(422)
    return sorted(found)
