"""The event's page, its calendar file, and the form."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from publishing.pages.views.facts import programme
from publishing.public import public_page, public_record
from registration import calendar_file
from registration.forms.entry import AddressForm, SignUpForms
from registration.mail import outbox
from registration.models.entrants import CONFIRM_WITHIN
from registration.queries import Opening, sign_up_of
from registration.services import entering, limits
from scoring.read_model import Record
from tournament.accounts.decorators import open_door
from tournament.accounts.forms import show_refusal
from tournament.accounts.throttle import address_of
from tournament.errors import Refused, RunElsewhere
from tournament.pages import posted


def _facts(record: Record, opening: Opening) -> dict[str, Any]:
    """Of those who wait, only what the public sees of a player."""
    shown = ("name", "country", "club", "team")
    return {
        "opening": opening,
        "sign_up": opening.sign_up,
        "entered": record.active,
        "waiting": [{name: getattr(entry, name) for name in shown} for entry in opening.waiting],
    }


def event_page(request: HttpRequest, record: Record) -> TemplateResponse | None:
    """The tournament's home until play starts."""
    if record.tournament.final or any(session.started for session in record.sessions):
        return None
    if not (sign_up := sign_up_of(record.tournament.id)):
        return None
    opening = Opening.of(sign_up)
    context = _facts(record, opening) | {
        "section": "home",
        "days": programme(record)[0],
        "dated": calendar_file.days_of(record),
        "announcements": record.announcements,
    }
    response = TemplateResponse(request, "registration/event.html", context)
    if opening.depends_on_clock:
        add_never_cache_headers(response)
    return response


@public_page
def calendar(request: HttpRequest, record: Record) -> HttpResponse:
    sign_up, days = sign_up_of(record.tournament.id), calendar_file.days_of(record)
    if not (sign_up and days):
        raise Http404
    content = calendar_file.as_ics(record, days, sign_up.about)
    response = HttpResponse(content, "text/calendar; charset=utf-8")
    name = f"{record.tournament.slug}.ics"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def _opening(request: HttpRequest, slug: str) -> tuple[Record, Opening]:
    record = public_record(request, slug)
    if not (sign_up := sign_up_of(record.tournament.id)):
        raise Http404
    return record, Opening.of(sign_up)


def for_entrants(refusal: Refused) -> Refused:
    """A copy's own refusal names the hall's laptop, which nobody can reach from home."""
    text = _("Entries cannot be made or changed on this site now. Please ask the organiser.")
    return RunElsewhere(refusal.code, text) if isinstance(refusal, RunElsewhere) else refusal


def page(request: HttpRequest, template: str, opening: Opening, **context: Any) -> HttpResponse:
    """With no `record`, and so with no live refresh, which would disturb what is being typed."""
    context |= {"tournament": opening.tournament, "opening": opening, "sign_up": opening.sign_up}
    status = context.pop("status", 400 if request.method == "POST" else 200)
    with timezone.override(opening.tournament.time_zone):
        name = f"registration/{template}.html"
        return TemplateResponse(request, name, context, status=status).render()


@open_door
def sign_up(request: HttpRequest, slug: str) -> HttpResponse:
    record, opening = _opening(request, slug)
    team = "team" in request.GET and opening.sign_up.team_size > 1
    forms, more = SignUpForms(opening.sign_up, posted(request), team=team), {}
    if forms.is_valid():
        try:
            entering.limit(opening.sign_up, address_of(request))
            email = forms.sender.cleaned_data["email"]
            receipt = entering.enter(opening.tournament, email, forms.entered())
        except Refused as refusal:
            more = {"refusal": for_entrants(refusal).message, "status": refusal.status}
        else:
            if receipt.code:
                return redirect("sign-up-entry", slug, receipt.code)
            return redirect("sign-up-sent", slug)
    facts = _facts(record, opening) | more
    del facts["opening"]
    return page(request, "form", opening, forms=forms, team=team, mails=outbox.enabled(), **facts)


@open_door
def sent(request: HttpRequest, slug: str) -> HttpResponse:
    hours = round(CONFIRM_WITHIN.total_seconds() / 3600)
    return page(request, "sent", _opening(request, slug)[1], hours=hours, most=outbox.MOST_UNASKED)


@open_door
def lost_link(request: HttpRequest, slug: str) -> HttpResponse:
    opening, form = _opening(request, slug)[1], AddressForm(posted(request))
    if outbox.enabled() and form.is_valid():
        try:
            limits.count_lost_link(opening.tournament, address_of(request))
            entering.send_links(opening.tournament, form.cleaned_data["email"])
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, _("If that address has an entry, its link is on its way."))
            return redirect("sign-up-lost", slug)
    return page(request, "lost", opening, form=form, mails=outbox.enabled())
