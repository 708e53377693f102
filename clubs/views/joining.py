"""Giving the club's code, by scanning or typing it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from clubs.access import find_club
from clubs.codes import check_code, give_pass
from tournament.accounts.decorators import open_door
from tournament.errors import Refused
from tournament.pages import next_path


@open_door
def join(request: HttpRequest, slug: str, code: str = "") -> HttpResponse:
    club, error, status = find_club(slug), "", 200
    typed = request.POST.get("code", "")[:40]
    if code or typed:
        try:
            check_code(request, club, typed or code)
        except Refused as refusal:
            error, status = refusal.message, refusal.status
        else:
            onward = next_path(request.GET)
            response = redirect(onward) if onward else redirect("club-play", slug)
            give_pass(response, club)
            return response
    # A private club does not tell its name.
    context = {"tournament": None if club.private else club, "slug": slug}
    context |= {"typed": typed, "error": error}
    return TemplateResponse(request, "clubs/play/join.html", context, status=status)
