"""Every failure of the API has one shape: a `code` for programs and a `detail` for people."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import Http404
from django.http.multipartparser import MultiPartParserError
from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from tournament.errors import Refused


class Problem(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Stays the same between releases and languages.")
    detail = serializers.CharField(help_text="A sentence in the language of Accept-Language.")
    field = serializers.CharField(required=False, help_text="The part of the body at fault.")


class Failure(Refused):
    """A refusal with a status of its own."""

    def __init__(self, status: int, code: str, message: str, *, wait: int | None = None) -> None:
        super().__init__(code, message)
        self.status, self.wait = status, wait


def problem(refusal: Refused) -> dict[str, Any]:
    field = {"field": refusal.field} if refusal.field else {}
    return {"code": refusal.code, "detail": refusal.message, **field}


def invalid(errors: Any, path: tuple[str, ...] = ()) -> Refused:
    """The first of a serializer's errors."""
    if isinstance(errors, Mapping):
        name, inner = next(iter(errors.items()))
        return invalid(inner, path if name == "non_field_errors" else (*path, str(name)))
    if isinstance(errors, list):
        return invalid(next(error for error in errors if error), path)
    field = ".".join(path)
    return Refused("invalid", f"{field}: {errors}" if field else str(errors), field or None)


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, exceptions.ValidationError):
        error = invalid(error.detail)
    elif isinstance(error, Http404):
        error = Failure(404, "not-found", _("There is nothing at this address."))
    elif isinstance(error, RequestDataTooBig):
        error = Failure(413, "too-large", _("The request is too large."))
    elif isinstance(error, MultiPartParserError | SuspiciousOperation):
        error = Refused("bad-request", _("The request’s form or query cannot be read."))
    if isinstance(error, Refused):
        wait = getattr(error, "wait", None)
        headers = {"Retry-After": str(wait)} if wait else None
        return Response(problem(error), error.status, headers=headers)
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        response.data = {"code": detail.code.replace("_", "-"), "detail": str(detail)}
    return response
