"""Any game's rulebook as a form, and rulebooks side by side."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from games import rulebooks
from games.messages import Breach
from games.rulebooks import Setting
from organising.forms.fields import EditForm
from tournament.formatting import say
from tournament.rulebook_words import as_typed, in_words


class Difference(NamedTuple):
    group: str
    label: str
    values: list[str]


def differences(books: Sequence[Any]) -> list[Difference]:
    """The settings on which these rulebooks of one game do not all agree."""
    rows = zip(*map(rulebooks.settings, books), strict=True)
    return [
        Difference(row[0].group and _(row[0].group), _(row[0].label), [in_words(s) for s in row])
        for row in rows
        if len({setting.value for setting in row}) > 1
    ]


class Numbers(forms.CharField):
    def clean(self, value: Any) -> list[int]:
        parts = re.split(r"[\s,;]+", super().clean(value).strip(" ,;"))
        if not all(part.isdecimal() for part in parts):
            raise forms.ValidationError(_("Give whole numbers with commas between them."))
        return [int(part) for part in parts]


class Fractions(forms.CharField):
    """The rulebook reads each one. Between spaces, 0,5 is a half, as most of Europe writes it."""

    def clean(self, value: Any) -> list[str]:
        text = super().clean(value)
        if ", " in text:
            text = re.sub(r"(\d) ([½¼¾])", r"\1\2", text)
        if " " in text or ";" in text:
            text = re.sub(r"(?<![^\s;])(\d+),(5|25|75)(?=,?(?:[\s;]|$))", r"\1.\2", text)
        return re.split(r"[\s,;]+", text.strip(" ,;"))


def _field(setting: Setting) -> forms.Field:
    common: dict[str, Any] = {"label": _(setting.label), "initial": as_typed(setting.value)}
    if setting.choices is not None:
        by_text = {str(value): value for value in setting.choices}
        choices = [(str(value), _(name)) for value, name in setting.choices.items()]
        return forms.TypedChoiceField(
            choices=choices, coerce=lambda v: by_text.get(str(v)), **common
        )
    if isinstance(setting.value, bool):
        return forms.BooleanField(required=False, **common)
    if isinstance(setting.value, tuple):
        return (Fractions if setting.fractions else Numbers)(max_length=200, **common)
    if isinstance(setting.value, int):
        return forms.IntegerField(min_value=setting.range[0], max_value=setting.range[1], **common)
    return forms.CharField(max_length=20, **common)


class RulebookForm(EditForm):
    # A browser cannot point at an empty field in a folded part, and would do nothing.
    use_required_attribute = False

    def __init__(self, data: Any, rules: Any) -> None:
        super().__init__(data)
        self.rules = rules
        self.settings = list(rulebooks.settings(rules))
        self.fields.update({setting.path: _field(setting) for setting in self.settings})

    def clean(self) -> None:
        try:
            rulebooks.changed(self.rules, self.cleaned_data)
        except Breach as breach:
            self.add_error(None, say(breach.phrase))

    def parts(self) -> Iterator[tuple[str, list[forms.BoundField], bool]]:
        """A heading, its fields, and whether one has an error."""
        for group, settings in groupby(self.settings, lambda setting: setting.group):
            bound = [self[setting.path] for setting in settings]
            yield group and _(group), bound, any(field.errors for field in bound)
