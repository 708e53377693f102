"""A request whose tournament is deleted under it gets the answer that the next one will get."""

import re
from collections.abc import Callable

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import Http404
from django.utils.translation import gettext as _
from django.views.defaults import page_not_found

from tournament.models import Tournament

INSIDE = re.compile(r"/(?:t|c|api/v1/tournaments|api/v1/clubs)/([-\w]+)/", re.ASCII)


class VanishingMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        missed = isinstance(error, ObjectDoesNotExist | IntegrityError | LookupError)
        inside = INSIDE.match(request.path)
        if not (missed and inside) or Tournament.objects.filter(slug=inside[1]).exists():
            return None
        if "text/html" in request.headers.get("Accept", "") and "/api/" not in inside[0]:
            return page_not_found(request, Http404())
        problem = {"code": "not-found", "detail": _("There is nothing at this address.")}
        return JsonResponse(problem, status=404, headers={"Cache-Control": "no-store"})
