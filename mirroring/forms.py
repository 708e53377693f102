"""The forms of the mirror's pages."""

from django import forms
from django.utils.translation import gettext_lazy as _

_VERBATIM = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code from the other site"), max_length=400, widget=forms.TextInput(_VERBATIM)
    )
    url = forms.CharField(
        label=_("Its address"),
        max_length=400,
        required=False,
        help_text=_("Needed only if the code does not begin with it."),
        widget=forms.TextInput(_VERBATIM | {"inputmode": "url"}),
    )


class StartForm(CodeForm):
    passwords = forms.BooleanField(
        label=_("Let the staff sign in there with their passwords, should it take over"),
        help_text=_("Their hashes are then sent to that site, and the administrator’s too."),
        required=False,
        initial=True,
    )


class InviteForm(forms.Form):
    slug = forms.SlugField(
        label=_("The tournament’s short name"),
        max_length=50,
        help_text=_("As on the site that runs it, where it stands after /t/ in the address."),
        widget=forms.TextInput(_VERBATIM),
    )
