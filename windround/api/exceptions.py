"""The JSON 404 for unknown URLs. Other errors go through `scoring.json_requests.errors`."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import is_valid_path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from tournament.accounts.decorators import open_door


@open_door
@csrf_exempt
def not_found(request: HttpRequest, rest: str) -> HttpResponse:
    detail = _("There is nothing at this address.")
    meant = is_valid_path(f"{request.path_info}/")
    if meant and meant.url_name:
        # A client follows a write's redirect with a GET, and takes its 200 for success.
        if request.method in ("GET", "HEAD"):
            return redirect(request.get_full_path(force_append_slash=True), permanent=True)
        detail = _("End the address with a slash.")
    return JsonResponse({"code": "not-found", "detail": detail}, status=404)
