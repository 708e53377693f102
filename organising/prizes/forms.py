from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.prizes import Kind
from organising.forms import fields
from organising.prizes.services import MOST_PRIZES
from scoring.read_model import Record
from scoring.read_model.prizes import game_categories
from tournament import countries
from tournament.formatting import alphabetical
from tournament.models import Tournament
from tournament.models.tournament import MOST_SESSIONS

SUBJECTS: dict[str, Any] = {
    Kind.SESSION: _("Session"),
    Kind.DAY: _("Day"),
    Kind.COUNTRY: _("Country"),
    Kind.CLUB: _("Club"),
    Kind.TAG: _("Tag"),
}


class CategoryForm(forms.Form):
    """It has only the fields that its kind uses."""

    def __init__(self, data: Any, record: Record, kind: str, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        players = record.players.values()
        known = {
            Kind.CLUB: {player.club for player in players},
            Kind.TAG: {tag for player in players for tag in player.tags},
        }
        self.suggestions = sorted(known.get(kind, set()) - {""}, key=alphabetical)  # type: ignore[call-overload]
        if kind in SUBJECTS:
            self.fields["subject"] = _subject(kind)
        named = kind == Kind.NAMED
        if not named:
            self.fields["places"] = forms.IntegerField(
                label=_("How many places get a prize?"), min_value=1, max_value=MOST_PRIZES
            )
        self.fields["title"] = forms.CharField(
            label=_("Title"),
            max_length=80,
            required=named,
            help_text="" if named else _("Leave it empty for the usual one, which is translated."),
        )
        if (own := game_categories(record.game).get(kind)) and own.needs_results:
            self.fields["skip_totals"] = forms.BooleanField(
                label=_("Leave out tables that were entered by totals"),
                required=False,
                help_text=_("Otherwise one such table leaves this prize undecided."),
            )


def _subject(kind: str) -> forms.Field:
    label = SUBJECTS[kind]
    if kind == Kind.COUNTRY:
        choices = [("", _("Each country")), *countries.by_name()]
        return forms.ChoiceField(label=label, required=False, choices=choices)
    widget: forms.Widget = forms.TextInput({"list": "subjects", "autocomplete": "off"})
    if kind in (Kind.SESSION, Kind.DAY):
        widget = forms.NumberInput({"min": 1, "max": MOST_SESSIONS})
    each = _("Leave it empty for a prize for each.")
    return forms.CharField(
        label=label, max_length=120, required=False, widget=widget, help_text=each
    )


class SettingsForm(fields.EditForm):
    ties = forms.ChoiceField(
        label=_("Those who are level"),
        widget=forms.RadioSelect,
        choices=Tournament.choice_labels["prize_ties"].items(),
    )
    one_prize = forms.BooleanField(
        label=_("One prize a person"),
        required=False,
        help_text=_("The overall places count first, then the list from the top."),
    )
