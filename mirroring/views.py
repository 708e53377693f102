"""A tournament's page “Mirror”, at either end, and the administrator's page for the whole site."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template import Context
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from mirroring import codes, services, status, terms
from mirroring.forms import CodeForm, InviteForm, StartForm
from mirroring.models import Mirror, WebSpace
from organising.views.shared import number_in
from tournament.access import staff_page
from tournament.accounts.decorators import AccountLevel, account_page
from tournament.accounts.forms import show_refusal
from tournament.addresses import hall_url
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.pages import posted
from tournament.rights import Actor, Right
from tournament.submissions import shown_once


@staff_page(Right.MANAGE)
def mirror(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    form, code = StartForm(posted(request, "start")), ""
    if form.is_bound and not request.user.is_superuser:
        raise PermissionDenied(_("Only the site’s administrator may make it contact another."))
    try:
        if form.is_valid():
            services.start(tournament, **form.cleaned_data)
            return redirect(request.path)
        if posted(request, "invite"):
            code = services.invite(tournament.slug, replace=request.POST["invite"] == "replace")
        elif posted(request, "remove"):
            services.remove_copy(tournament)
            messages.success(request, _("The copy has been removed. A backup of it is kept."))
            return redirect("dashboard")
        elif posted(request) and not form.is_bound:
            _press(request, tournament, actor)
            return redirect(request.path)
    except Refused as refusal:
        if not form.is_bound or refusal.code == "superseded":
            messages.error(request, refusal.message)
            return redirect(request.path)
        show_refusal(form, refusal)
    tournament.refresh_from_db()
    sent = status.sending(tournament)
    # The page asks for its figures now and then. Its buttons must change when these do.
    roles = "-".join([str(bool(tournament.run_at)), *(one.mirror.state for one in sent)])
    if request.GET.get("seen", roles) != roles:
        return HttpResponseClientRedirect(request.path)
    received = status.receiving(tournament.slug)
    moved = any(one.mirror.state == Mirror.State.ENDED for one in sent)
    context = {
        "form": form,
        "mirrors": sent,
        "codes": received,
        "frozen": moved and not any(one.feeds for one in received),
        "watched": f"{request.path}?seen={roles}",
    }
    return _page(request, "mirror", context, code)


def _press(request: HttpRequest, tournament: Tournament, actor: Actor) -> None:
    if "take-over" in request.POST:
        services.take_over(tournament, by=actor)
        messages.success(request, _("The tournament is now run here."))
    elif "revoke" in request.POST:
        services.revoke(tournament.slug, number_in(request, "revoke"))
        messages.success(request, _("That code no longer works."))
    elif "stop" in request.POST:
        services.stop(services.find(tournament, number_in(request, "stop")), by=actor)
        messages.success(request, _("Nothing more is sent to that site. It keeps what it has."))
    elif "clear" in request.POST:
        services.clear_leftovers(services.find(tournament, number_in(request, "clear")))
    elif "hand-over" in request.POST:
        link = services.hand_over(services.find(tournament, number_in(request, "hand-over")))
        if link.state == Mirror.State.ENDED:
            text = _("The tournament is now run at %(site)s.")
            messages.success(request, text % {"site": link.url})
    elif "public" in request.POST:
        number = number_in(request, "public")
        url = services.find(tournament, number).url if number else ""
        terms.set_public_address(tournament, url, by=actor)
        messages.success(request, _("Saved. Codes that are already printed stay as they are."))


@account_page(AccountLevel.ADMINISTRATOR)
def mirrors(request: HttpRequest, user: User) -> HttpResponse:
    invite, fetch = InviteForm(posted(request, "invite")), CodeForm(posted(request, "fetch"))
    code = ""
    if posted(request, "revoke"):
        codes.live().filter(pk=number_in(request, "revoke")).delete()
        messages.success(request, _("That code no longer works."))
        return redirect(request.path)
    try:
        if invite.is_valid():
            code, invite = services.invite_new(invite.cleaned_data["slug"]), InviteForm()
        elif fetch.is_valid():
            tournament = services.fetch(**fetch.cleaned_data).tournament
            if not tournament.run_at:
                messages.success(request, _("The tournament is now run here."))
            return redirect("mirror", tournament.slug)
    except Refused as refusal:
        show_refusal(invite if invite.is_bound else fetch, refusal)
    context = {"invite": invite, "fetch": fetch, "codes": status.receiving()}
    return _page(request, "mirrors", context, code)


def _page(request: HttpRequest, name: str, context: dict[str, Any], code: str) -> HttpResponse:
    """A new code is in this answer alone. It carries the address, so that one paste is enough."""
    context["code"] = code and f"{hall_url(request)}#{code}"
    refused = request.method == "POST" and not code
    page = TemplateResponse(
        request, f"mirroring/{name}.html", context, status=400 if refused else 200
    )
    instead = _("That code was shown only once. If you have lost it, revoke it and make another.")
    return shown_once(page, instead) if code else page


def overview_notice(context: Context) -> str:
    """What is wrong, and the hand-back after a move: nobody looks at the mirror's page."""
    tournament = context["tournament"]
    mirrors = status.sending(tournament)
    troubled = [one for one in mirrors if one.tone == "warning"]
    due = [one.mirror for one in mirrors if one.hand_back_due]
    facts = {"tournament": tournament, "mirrors": troubled, "hand_back_to": due}
    return render_to_string("mirroring/overview.html", facts) if troubled or due else ""


def public_notice(context: Context) -> str:
    site = status.frozen_since_move(context["tournament"].slug)
    return render_to_string("mirroring/frozen.html", {"site": site}) if site else ""


def deletion_notice(context: Context) -> str:
    """Pages on other hosts outlast the tournament, and the means to remove them go with it."""
    tournament = context["tournament"]
    facts = {
        "tournament": tournament,
        "uploaded": WebSpace.objects.filter(tournament=tournament).exists(),
        "mirrors": Mirror.objects.filter(tournament=tournament, state=Mirror.State.SENDING),
    }
    return render_to_string("mirroring/deletion.html", facts)
