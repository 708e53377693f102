from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from organising.forms import fields
from tournament.models import Player
from tournament.models.people import HIGHEST_NUMBER
from tournament.tags import LONGEST_TAGS


def _text(label: Any, **more: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=120, required=False, **more)


class PlayerForm(fields.EditForm):
    name = _text(_("Name"), widget=forms.TextInput({"autocomplete": "off"}))
    first_name = _text(_("First name"))
    last_name = _text(_("Last name"))
    number = forms.IntegerField(
        label=_("Number"),
        min_value=1,
        max_value=HIGHEST_NUMBER,
        widget=forms.NumberInput({"data-when": "open"}),
    )
    country = fields.country()
    team = _text(_("Team"), widget=forms.TextInput({"list": "teams", "data-when": "open"}))
    club = _text(_("Club"))
    ema_id = forms.CharField(label=_("EMA number"), max_length=20, required=False)
    tags = forms.CharField(
        label=_("Tags"),
        max_length=LONGEST_TAGS,
        required=False,
        help_text=_("For prizes, such as “newcomer, junior”. The public does not see them."),
    )

    def clean_ema_id(self) -> str:
        return fields.clean_ema_number(self.cleaned_data["ema_id"])

    def clean(self) -> None:
        typed = self.cleaned_data
        if typed.get("name") == "" and not (typed.get("first_name") or typed.get("last_name")):
            self.add_error("name", _("Give the player’s name."))

    @staticmethod
    def initial_of(player: Player) -> dict[str, Any]:
        values = {name: getattr(player, name) for name in PlayerForm.base_fields}
        return values | {"team": player.team.name if player.team else ""}


class NewPlayerForm(PlayerForm):
    substitute = forms.BooleanField(
        label=_("A substitute"),
        required=False,
        help_text=_("Plays only when a seat needs filling, and is never ranked."),
    )
    checked_in = forms.BooleanField(label=_("Is here, so check in"), required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["name"].widget.attrs["autofocus"] = True
        self.fields["number"].required = False
        self.fields["number"].widget.attrs["placeholder"] = _("next free")

    def person(self) -> dict[str, Any]:
        person = dict(self.cleaned_data)
        person["status"] = Player.Status.SUBSTITUTE if person.pop("substitute") else ""
        return person
