"""A rulebook's settings as people type and read them."""

from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from games import rulebooks
from games.rulebooks import Setting
from tournament.formatting import figure


def as_typed(value: Any) -> Any:
    if isinstance(value, Fraction):
        return figure(value) if 100 % value.denominator == 0 else str(value)
    return rulebooks.listed(value) if isinstance(value, tuple) else value


def in_words(setting: Setting) -> str:
    if setting.choices is not None:
        return _(setting.choices[setting.value])
    if isinstance(setting.value, bool):
        return _("Yes") if setting.value else _("No")
    return str(as_typed(setting.value))
