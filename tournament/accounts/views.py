"""One's own account, and the administrator's list of organisers."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from tournament.accounts import invitations, throttle
from tournament.accounts.decorators import AccountLevel, account_page, name_of
from tournament.accounts.forms import AccountForm, InviteForm, show_refusal
from tournament.accounts.sign_in import may_recover
from tournament.accounts.staff import JOINED
from tournament.addresses import hall_url
from tournament.errors import Refused
from tournament.pages import posted


@account_page()
@sensitive_post_parameters()
def account(request: HttpRequest, user: User) -> HttpResponse:
    username = "" if user.username.startswith(JOINED) else user.username
    form = AccountForm(posted(request), user, initial={"name": name_of(user), "username": username})
    if form.is_bound:
        try:
            attempt = throttle.attempt(request, "account", browser=str(user.pk))
            if not form.has_error("current"):
                attempt.succeeded()
            if form.is_valid():
                invitations.save_account(form.filled())
                update_session_auth_hash(request, user)
                text = _("Saved. Sign in as “%(name)s” on any device.")
                messages.success(request, text % {"name": user.username})
                return redirect("dashboard")
        except throttle.Throttled as refusal:
            # The form's own errors would tell whether the guess was right.
            messages.error(request, refusal.message)
            return redirect("account")
        except Refused as refusal:
            show_refusal(form, refusal)
    status = 400 if form.is_bound else 200
    context = {"form": form, "may_recover": may_recover(request)}
    return TemplateResponse(request, "tournament/accounts/account.html", context, status=status)


@account_page(AccountLevel.ADMINISTRATOR)
def hosts(request: HttpRequest, user: User) -> HttpResponse:
    form = InviteForm(posted(request))
    if form.is_valid():
        invitations.invite_host(form.cleaned_data["name"])
        return redirect("hosts")
    waiting = invitations.host_links()
    context = {
        "form": form,
        "hosts": invitations.hosts(),
        "links": [(one, hall_url(request, invitations.path_of(one))) for one in waiting],
    }
    status = 400 if form.is_bound else 200
    return TemplateResponse(request, "tournament/accounts/hosts.html", context, status=status)


@account_page(AccountLevel.ADMINISTRATOR)
@require_POST
def cancel_invitation(request: HttpRequest, user: User, id: int) -> HttpResponse:
    invitations.cancel_host_link(id)
    messages.success(request, _("That link no longer works."))
    return redirect("hosts")


@account_page(AccountLevel.ADMINISTRATOR)
@require_POST
def bar_host(request: HttpRequest, user: User, id: int) -> HttpResponse:
    host = invitations.admit_host(id, "admit" in request.POST)
    text = _("%(name)s can sign in again.") if host.is_active else _("%(name)s is shut out.")
    messages.success(request, text % {"name": name_of(host)})
    return redirect("hosts")
