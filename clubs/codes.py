"""The club's code, with which members keep their own score. A phone that gave it holds a pass."""

import re

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from scoring.table_codes import Codes
from tournament.accounts import throttle
from tournament.errors import Forbidden
from tournament.models import Tournament

COOKIE = "club-pass"
KEPT_SECONDS = 400 * 24 * 60 * 60  # the longest that browsers allow
# The code has no 0, 1 or 8, so these are letters that were misread.
_MISREAD = str.maketrans("018", "olb")


def club_code(club: Tournament) -> str:
    """In groups of four, for reading aloud."""
    return "-".join(re.findall("....", Codes(club).for_all_tables()[0]))


def check_code(request: HttpRequest, club: Tournament, typed: str) -> None:
    """A right code is never held up: 60 bits are not guessed, and a room shares one address."""
    plain = re.sub(r"[\s-]", "", typed.lower()).translate(_MISREAD)
    if club.self_scoring and constant_time_compare(plain, Codes(club).for_all_tables()[0]):
        return
    throttle.attempt(request, "club-code", club.slug)
    message = _("That is not the club’s code. Ask the secretary for the current one.")
    raise Forbidden("bad-code", message)


def give_pass(response: HttpResponseBase, club: Tournament) -> None:
    response.set_cookie(
        COOKIE,
        Codes(club).for_all_tables()[1],
        max_age=KEPT_SECONDS,
        path=reverse("club", args=[club.slug]),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def holds_pass(request: HttpRequest, club: Tournament) -> bool:
    given = request.COOKIES.get(COOKIE, "")
    if not (given and club.self_scoring):
        return False
    return constant_time_compare(given, Codes(club).for_all_tables()[1])
