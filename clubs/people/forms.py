from django import forms
from django.utils.translation import gettext_lazy as _

from organising.forms import fields


class PersonForm(fields.EditForm):
    name = forms.CharField(label=_("Name"), max_length=120)
    first_name = forms.CharField(label=_("First name"), max_length=120, required=False)
    last_name = forms.CharField(label=_("Last name"), max_length=120, required=False)
    country = fields.country()
    ema_ids = forms.CharField(
        label=_("EMA numbers"),
        help_text=_("Someone who has moved to another country has several. Put spaces between."),
        max_length=200,
        required=False,
    )
