"""Making and revoking tokens in a browser. A new one is in its answer alone, never in a message."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from organising.views.shared import act, number_in
from scoring.services import tokens
from tournament.access import staff_page
from tournament.accounts.decorators import account_page
from tournament.accounts.forms import show_refusal
from tournament.accounts.staff import revoke
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.pages import posted
from tournament.rights import Actor, Right, Role
from tournament.submissions import shown_once


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=120, help_text=_("What will use it?"))


class RoleForm(NameForm):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices[::-1])


@staff_page(Right.MANAGE)
def of_tournament(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    def take_back() -> None:
        revoke(tokens.find_token(tournament, number_in(request, "revoke")), by=actor)

    if posted(request, "revoke"):
        act(request, tournament, actor, take_back, even_if_final=True, undo=False)
        return redirect(request.path)
    form, token = RoleForm(posted(request)), ""
    if form.is_valid():
        try:
            token, form = tokens.issue_token(tournament, by=actor, **form.cleaned_data), RoleForm()
        except Refused as refusal:
            show_refusal(form, refusal)
    rows = [(t.local_id, t.name, t.get_role_display()) for t in tokens.tokens_of(tournament)]
    return _page(request, "staff/base.html", form, token, rows)


@account_page()
def of_account(request: HttpRequest, user: User) -> HttpResponse:
    if posted(request, "revoke"):
        try:
            tokens.revoke_account_token(user, number_in(request, "revoke"))
            messages.success(request, gettext("That token no longer works."))
        except Refused as refusal:
            messages.error(request, refusal.message)
        return redirect(request.path)
    form, token = NameForm(posted(request)), ""
    if form.is_valid():
        try:
            token, form = tokens.issue_account_token(user, **form.cleaned_data), NameForm()
        except Refused as refusal:
            show_refusal(form, refusal)
    rows = [(t.pk, t.name, t.made_at.date()) for t in tokens.account_tokens_of(user)]
    return _page(request, "base.html", form, token, rows)


def _page(
    request: HttpRequest, frame: str, form: forms.Form, token: str, rows: list[Any]
) -> HttpResponse:
    context = {"frame": frame, "form": form, "token": token, "rows": rows}
    status = 400 if form.is_bound else 200
    page = TemplateResponse(request, "organising/tokens.html", context, status=status)
    instead = gettext(
        "That token was made already, and is shown only once. "
        "If you have not copied it, revoke it and make another."
    )
    return shown_once(page, instead) if token else page
