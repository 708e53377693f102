"""The page that sets a web space up and shows how it stands."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from mirroring.models import KnownHost, WebSpace
from mirroring.webspace import address, services
from tournament.access import staff_page
from tournament.accounts.forms import show_refusal
from tournament.errors import Forbidden, Refused
from tournament.models import Tournament
from tournament.rights import Actor, Right


class SecretText(forms.Textarea):
    def format_value(self, value: object) -> None:
        return None


class AddressInput(forms.TextInput):
    def format_value(self, value: object) -> str:
        return address.without_password(str(value or ""))


class WebSpaceForm(forms.Form):
    url = forms.CharField(
        label=gettext_lazy("Address"),
        help_text=gettext_lazy(
            "Such as ftps://USER@HOST/www/open or sftp://USER@HOST/~/www/open. Your provider "
            "gives the user and the host. Choose a folder that holds nothing else."
        ),
        widget=AddressInput({"autocapitalize": "none", "spellcheck": "false"}),
    )
    password = forms.CharField(
        label=gettext_lazy("Password"),
        required=False,
        strip=False,
        max_length=500,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    language = forms.ChoiceField(
        label=gettext_lazy("Language of the pages"),
        choices=settings.LANGUAGES,
        help_text=gettext_lazy("The translations are model-made and unchecked."),
    )
    key = forms.CharField(
        label=gettext_lazy("Private key"),
        help_text=gettext_lazy(
            "For SFTP only. If it has a passphrase, enter that as the password."
        ),
        required=False,
        max_length=20_000,
        widget=SecretText({"rows": 3, "spellcheck": "false"}),
    )


@staff_page(Right.MANAGE)
def webspace(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    space = WebSpace.objects.filter(tournament=tournament).first()
    initial = {"url": space.url, "language": space.language} if space else {}
    wish = request.POST.get("do")
    form = WebSpaceForm(
        request.POST if wish == "set-up" else None, initial={"language": get_language()} | initial
    )
    try:
        if form.is_valid():
            return redirect(services.set_up(tournament, user=request.user, **form.cleaned_data))
        if wish and wish != "set-up":
            return _press(request, tournament, wish)
    except Forbidden:
        raise
    except Refused as refusal:
        if form.is_bound:
            show_refusal(form, refusal)
        else:
            messages.error(request, refusal.message)
            return redirect("webspace", tournament.slug)
    context: dict[str, object] = {"space": space, "form": form}
    if space:
        origin = address.parse(space.url)[0].origin
        context["known"] = KnownHost.objects.filter(origin=origin).first()
        context["up_to_date"] = space.up_to_date(tournament)
    status = 400 if form.is_bound else 200
    return TemplateResponse(request, "mirroring/webspace.html", context, status=status)


def _press(request: HttpRequest, tournament: Tournament, button: str) -> HttpResponse:
    user = request.user
    if button == "accept":
        fingerprint = request.POST.get("fingerprint", "")
        return redirect(services.accept_host(tournament, user=user, fingerprint=fingerprint))
    if button in ("upload", "remove"):
        return redirect(services.upload_now(tournament, user=user, remove=button == "remove"))
    if button == "stop":
        services.stop(tournament, user=user)
        messages.success(request, _("Uploads have stopped. The pages stay as they are."))
    return redirect("webspace", tournament.slug)
