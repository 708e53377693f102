"""Choosing the address in QR codes. It is the same for every tournament on this computer."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from organising.views.shared import qr_code
from tournament import addresses, arrivals
from tournament.accounts.decorators import AccountLevel, account_page
from tournament.adapters import Kind
from tournament.errors import Refused
from tournament.pages import next_path


@account_page(AccountLevel.ADMINISTRATOR)
def hall_address(request: HttpRequest, user: User) -> HttpResponse:
    found = sorted(addresses.candidates(), key=lambda one: list(Kind).index(one.kind))
    if request.method == "POST" and not settings.PUBLIC_URL:
        _choose(request)
        return redirect(request.get_full_path())
    came = arrivals.devices()
    address = addresses.hall_url(request)
    context = {
        "address": address,
        "qr": qr_code(address),
        "fixed": bool(settings.PUBLIC_URL),
        "chosen": "" if addresses.lost_choice() else addresses.chosen(),
        "adapters": [(one, came.get(one.address, 0)) for one in found],
        "most_devices": arrivals.MOST_DEVICES,
        "back": next_path(request.GET),
    }
    return TemplateResponse(request, "organising/address.html", context)


def _choose(request: HttpRequest) -> None:
    before = addresses.hall_url(request)
    try:
        addresses.choose_checked(request.POST.get("address"))
    except Refused as refusal:
        messages.error(request, refusal.message)
        return
    if addresses.hall_url(request) == before:
        messages.success(request, _("Saved."))
    else:
        text = _("Saved. Codes that were printed before still lead to %(address)s.")
        messages.success(request, text % {"address": before})
