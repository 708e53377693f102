"""Signing in and out, and arriving by a link."""

import secrets
from collections.abc import Iterable
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from tournament import signals
from tournament.access import actor_for
from tournament.accounts import invitations, recovery, staff, throttle
from tournament.accounts.decorators import AccountLevel, has_standing, name_of, open_door
from tournament.accounts.forms import NameForm, RecoveryForm, SignInForm, WelcomeForm, show_refusal
from tournament.accounts.invitations import Kind
from tournament.errors import Refused
from tournament.pages import next_path, posted
from tournament.rights import RIGHTS

# Marks a browser in which someone has signed in before.
KNOWN_BROWSER = "windround-browser"
KNOWN_SECONDS = 400 * 24 * 3600
# Staff often join weeks ahead, and have no password to sign in again with.
JOINED_DAYS = 90
# Where the session holds the code of a double click.
RECOVERY_CODE = "recovery-code"


def _let_in(request: HttpRequest, user: User, response: HttpResponse) -> HttpResponse:
    auth.login(request, user)
    response.set_signed_cookie(
        KNOWN_BROWSER,
        secrets.token_hex(8),
        salt=user.username.lower(),
        max_age=KNOWN_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
    return response


@open_door
@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    onward = next_path(request.GET) or "dashboard"
    form, status = SignInForm(posted(request)), 400
    if form.is_valid():
        try:
            user = _authenticate(request, **form.cleaned_data)
            return _let_in(request, user, redirect(onward))
        except Refused as refusal:
            show_refusal(form, refusal)
            status = refusal.status
    context = {
        "form": form,
        "new_site": invitations.site_is_new(),
        "may_recover": may_recover(request),
    }
    status = status if form.is_bound else 200
    return TemplateResponse(request, "tournament/accounts/sign_in.html", context, status=status)


def _authenticate(request: HttpRequest, username: str, password: str) -> User:
    name = username.lower()
    browser = request.get_signed_cookie(KNOWN_BROWSER, "", salt=name, max_age=KNOWN_SECONDS)
    attempt = throttle.attempt(request, "sign-in", name, browser=browser or "")
    # Phones put a capital first. An account made by `createsuperuser` may really have one.
    exact = User.objects.filter(username=username).exists()
    user = auth.authenticate(request, username=username if exact else name, password=password)
    if user is None:
        given = {"username": name, "password": password, "path": next_path(request.GET)}
        answers: Iterable[tuple[object, Any]] = signals.unknown_sign_in.send(None, **given)
        user = next((found for _receiver, found in answers if found), None)
    if not isinstance(user, User):
        raise Refused("wrong", _("The name or the password is wrong."))
    attempt.succeeded()
    return user


def may_recover(request: HttpRequest) -> bool:
    code = request.session.get(RECOVERY_CODE, "")
    return bool(code) and recovery.is_valid(code)


@open_door
def opened(request: HttpRequest, code: str) -> HttpResponse:
    """Where a double click leads. With an old code it is a plain way in, as from a bookmark."""
    if recovery.is_valid(code):
        # A new key, in case somebody else knows this browser's.
        request.session.cycle_key()
        request.session[RECOVERY_CODE] = code
    host = isinstance(request.user, User) and has_standing(request.user, AccountLevel.HOST)
    return redirect("dashboard" if host else "sign-in")


@open_door
@sensitive_post_parameters()
def new_password(request: HttpRequest) -> HttpResponse:
    if not may_recover(request):
        text = _(
            "To set a new password, first double-click Windround on the computer that runs it."
        )
        messages.warning(request, text)
        return redirect("sign-in")
    form = RecoveryForm(posted(request))
    if form.is_valid():
        user = form.cleaned_data["account"]
        user.set_password(form.cleaned_data["password"])
        invitations.save_account(user)
        response = _let_in(request, user, redirect("dashboard"))
        text = _("Saved. Sign in as “%(name)s” on any device.")
        messages.success(request, text % {"name": user.username})
        return response
    page, status = "tournament/accounts/new_password.html", 400 if form.is_bound else 200
    return TemplateResponse(request, page, {"form": form}, status=status)


@open_door
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    user = request.user
    if isinstance(user, User) and not user.has_usable_password() and "anyway" not in request.POST:
        return TemplateResponse(request, "tournament/accounts/sign_out.html")
    auth.logout(request)
    # A cookie must change, or the browser would still use the pages that it cached for them.
    rotate_token(request)
    return redirect("sign-in")


def _dead_link(request: HttpRequest) -> HttpResponse:
    """A right code is never held up: with 128 bits, it was not guessed."""
    context, status = {}, 404
    try:
        throttle.attempt(request, "link")
    except throttle.Throttled as refusal:
        context, status = {"wait": refusal.message}, refusal.status
    return TemplateResponse(request, "tournament/accounts/dead_link.html", context, status=status)


@open_door
@sensitive_post_parameters()
def welcome(request: HttpRequest, code: str) -> HttpResponse:
    invitation = invitations.find(code, Kind.FIRST, Kind.HOST)
    if invitation is None:
        return _dead_link(request)
    # Someone who has only joined so far keeps their roles.
    known = request.user
    user = known if isinstance(known, User) and not known.has_usable_password() else User()
    first = invitation.kind == Kind.FIRST
    form = WelcomeForm(posted(request), user, first=first, initial={"name": invitation.name})
    if form.is_valid():
        try:
            invitations.accept(invitation, form.filled())
            text = _("Saved. Sign in as “%(name)s” on any device.")
            messages.success(request, text % {"name": user.username})
            return _let_in(request, user, redirect("dashboard"))
        except Refused as refusal:
            show_refusal(form, refusal)
    context = {"form": form, "first": first}
    status = 400 if form.is_bound else 200
    return TemplateResponse(request, "tournament/accounts/welcome.html", context, status=status)


@open_door
def join(request: HttpRequest, code: str) -> HttpResponse:
    invitation = invitations.find(code, Kind.STAFF)
    if invitation is None or invitation.tournament is None:
        return _dead_link(request)
    onward = redirect("staff-home", invitation.tournament.slug)
    actor = actor_for(request, invitation.tournament)
    if actor and RIGHTS[actor.role] >= RIGHTS[invitation.role]:
        return onward
    user = request.user if isinstance(request.user, User) else None
    form = NameForm(posted(request), initial={"name": name_of(user) if user else ""})
    if form.is_valid():
        try:
            auth.login(request, staff.join(invitation, form.cleaned_data["name"], user))
            request.session.set_expiry(JOINED_DAYS * 24 * 3600)
            return onward
        except Refused as refusal:
            show_refusal(form, refusal)
    context = {"form": form, "invitation": invitation}
    status = 400 if form.is_bound else 200
    return TemplateResponse(request, "tournament/accounts/join.html", context, status=status)
