"""The organiser's settings, questions and letters."""

from django.conf import settings as site_settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from organising.views.shared import act
from registration import roll
from registration.forms import settings as forms
from registration.mail import outbox
from registration.models import SignUp
from registration.queries import sign_up_of
from registration.services import settings, writing
from registration.views.entries import page, sign_up_or_404
from tournament.access import staff_page
from tournament.models import Tournament
from tournament.pages import posted
from tournament.rights import Actor, Right


@staff_page(Right.MANAGE)
def edit(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    if posted(request, "remove"):
        removed = act(request, tournament, actor, lambda: settings.remove(tournament, by=actor))
        return redirect("manage" if removed else "sign-up-settings", tournament.slug)
    stored = sign_up_of(tournament.pk)
    sign_up = stored or SignUp(open=True)
    form = forms.SettingsForm(sign_up, posted(request))
    held = forms.held_forms(sign_up, posted(request))
    if form.is_valid() and held.is_valid():
        values = form.changes() if stored else form.cleaned_data
        values |= {"held": forms.held_in(held)} if held.has_changed() else {}
        late = values.keys() <= settings.PRIVACY

        def save() -> None:
            settings.configure(tournament, values, by=actor)

        if act(request, tournament, actor, save, form, even_if_final=late):
            return redirect("sign-up-list", tournament.slug)
    return page(
        request,
        "settings",
        sign_up=stored,
        form=form,
        held=held,
        unused=stored and not roll.everybody(stored),
        mails=outbox.enabled(),
        guessed_url=outbox.enabled() and not site_settings.PUBLIC_URL and outbox.site_url(),
    )


@staff_page(Right.MANAGE)
def questions(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    sign_up = sign_up_or_404(tournament)
    formset = forms.question_forms(sign_up, posted(request))

    def save() -> None:
        settings.configure(tournament, {"questions": forms.questions_in(formset)}, by=actor)

    if formset.is_valid() and act(request, tournament, actor, save):
        return redirect(request.path)
    return page(request, "questions", sign_up=sign_up, formset=formset)


@staff_page(Right.MANAGE)
def write(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    sign_up = sign_up_or_404(tournament)
    if posted(request, "again"):
        if act(
            request,
            tournament,
            actor,
            lambda: writing.send_again(tournament, by=actor),
            even_if_final=True,
        ):
            messages.success(request, _("The messages are on their way."))
        return redirect("sign-up-list", tournament.slug)
    form, sent = forms.LetterForm(posted(request)), []

    def send() -> None:
        sent.append(writing.write(tournament, by=actor, **form.cleaned_data))

    if form.is_bound and act(request, tournament, actor, send, form, even_if_final=True):
        text = ngettext(
            "%(count)s message is on its way.", "%(count)s messages are on their way.", sent[0]
        )
        messages.success(request, text % {"count": sent[0]})
        return redirect("sign-up-list", tournament.slug)
    lines = roll.everybody(sign_up)
    audiences = [
        (name, roll.FILTERS[name][0], sorted(set(writing.recipients(lines, name).values())))
        for name in writing.AUDIENCES
    ]
    to = request.POST.get("to") or request.GET.get("to")
    return page(
        request,
        "write",
        sign_up=sign_up,
        form=form,
        audiences=audiences,
        debts=[(party[0], sign_up.price(len(party))) for party in roll.owing_together(lines)],
        to=to if to in writing.AUDIENCES else "all",
        mails=outbox.enabled(),
    )
