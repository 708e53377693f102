import re

from django import forms
from django.utils.translation import gettext as _

from publishing.printouts.rendering.geometry import PAPERS
from tournament.errors import Refused


def read_numbers(text: str) -> tuple[int, ...]:
    """Numbers of tables or players, as in "3, 7"."""
    parts = text.replace(",", " ").split()
    if not all(re.fullmatch("[0-9]{1,6}", part) for part in parts):
        raise Refused("bad-numbers", _("Give numbers of tables or players, such as 3,7."))
    return tuple(sorted({int(part) for part in parts}))


class OrderForm(forms.Form):
    session = forms.IntegerField(required=False)
    only = forms.CharField(required=False)
    paper = forms.ChoiceField(choices=[(slug, slug) for slug in PAPERS], required=False)
    format = forms.ChoiceField(choices=[("pdf", "pdf"), ("html", "html")], required=False)
