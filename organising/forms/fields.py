"""Fields that several of the organiser's forms need."""

from datetime import date, datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from organising.importing.parsers import cells
from tournament import countries

LONGEST_MINUTES = 24 * 60
YEARS = range(1970, 2200)


def _check_year(value: date | datetime) -> None:
    if value.year not in YEARS:
        raise forms.ValidationError(_("Check the year."))


def day(label: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, required=False, widget=widget, validators=[_check_year])


def moment(label: Any, **more: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, widget=widget, validators=[_check_year], **more)


def minutes(label: Any, least: int = 1, **more: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=LONGEST_MINUTES, **more)


def clean_ema_number(typed: str) -> str:
    try:
        return cells.ema_number(typed)
    except cells.BadCell as error:
        raise forms.ValidationError(str(error)) from error


def country() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Country"), required=False, choices=lambda: [("", "–"), *countries.by_name()]
    )


@cache
def time_zones() -> list[tuple[str, str]]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone)
    return [("UTC", "UTC"), *((zone, zone.replace("_", " ")) for zone in zones)]


def offer(form: forms.BaseForm, name: str, choices: Any) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


class EditForm(forms.Form):
    """Knows what it first showed, so that saving it leaves someone else's newer changes alone."""

    def full_clean(self) -> None:
        self._remember()
        super().full_clean()

    def __getitem__(self, name: str) -> forms.BoundField:
        self._remember()
        return super().__getitem__(name)

    def _remember(self) -> None:
        for field in self.fields.values():
            field.show_hidden_initial = True

    def changes(self) -> dict[str, Any]:
        def edited(name: str) -> bool:
            return self.add_initial_prefix(name) not in self.data or name in self.changed_data

        return {name: value for name, value in self.cleaned_data.items() if edited(name)}
