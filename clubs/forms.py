"""The forms of a club's pages. The services check what they hold against the rules."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from clubs.models import Season
from clubs.read_model import Club, GameRecord
from organising.forms import fields
from organising.importing.parsers import cells
from tournament.ids import local_id_of
from tournament.registry import GAMES


class ClubForm(forms.Form):
    name = forms.CharField(label=pgettext_lazy("of a club", "Name"), max_length=120)
    city = forms.CharField(label=_("City"), max_length=80, required=False)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=fields.time_zones,
        help_text=_("An evening lasts until six the next morning."),
    )
    private = forms.BooleanField(
        label=_("Private"),
        required=False,
        help_text=_("Only its staff, and phones with the club’s code, can see its pages."),
    )


class NewClubForm(ClubForm):
    rulebook = forms.ChoiceField(label=_("Game and rulebook"))
    field_order = ["name", "rulebook"]

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        books = [
            (f"{game.slug}/{slug}", f"{gettext(game.name)}: {gettext(book.name)}")
            for game in GAMES.values()
            for slug, book in game.rulebooks.items()
        ]
        fields.offer(self, "rulebook", books)
        if data is None:
            self.fields["time_zone"].widget.attrs["data-own-zone"] = True


class ClubSettingsForm(fields.EditForm, ClubForm):
    self_scoring = forms.BooleanField(
        label=_("Members keep their own score"),
        required=False,
        help_text=_("Without this the club’s code opens nothing, and only the staff enter games."),
    )


class MembersForm(forms.Form):
    name = forms.CharField(
        label=_("Names, one on each line"), max_length=20_000, widget=forms.Textarea({"rows": 3})
    )

    def clean_name(self) -> list[str]:
        return [line for line in self.cleaned_data["name"].splitlines() if line.strip()]


class SeasonForm(forms.Form):
    name = forms.CharField(
        label=pgettext_lazy("of a season", "Name"), max_length=60, required=False
    )
    first_day = fields.day(_("First day"))
    last_day = fields.day(_("Last day"))
    table_points = forms.CharField(
        label=_("Table points by place"),
        max_length=80,
        help_text=_("As in 4, 2, 1, ½, 0. Further places earn nothing."),
    )
    for_coming = forms.CharField(
        label=_("Points for coming"), max_length=8, help_text=_("For each evening that counts.")
    )
    best_evenings = forms.IntegerField(
        label=_("Only the best evenings count"),
        min_value=0,
        max_value=9999,
        help_text=_("How many. With 0, every game counts."),
    )
    least_games = forms.IntegerField(
        label=_("Games needed for a rank"), min_value=0, max_value=9999
    )
    least_percent = forms.IntegerField(
        label=_("Share of the evenings needed for a rank, in %"), min_value=0, max_value=100
    )
    ties = forms.ChoiceField(
        label=_("Ties"),
        choices=Season.choice_labels["ties"].items(),
    )

    def clean_table_points(self) -> list[str]:
        """A comma may part the places or be a decimal mark, as in “4, 2, 1, 0,5”."""
        typed = self.cleaned_data["table_points"]
        return re.split(r"[,;]?\s+|;" if re.search(r"[\s;]", typed) else ",", typed)


class ImportForm(forms.Form):
    file = forms.FileField(label=_("File of games"))
    sheet = forms.CharField(label=_("Sheet, if the workbook has several"), required=False)
    as_written = forms.BooleanField(
        label=_("Let points count that do not sum to zero"), required=False
    )


class PointsField(forms.CharField):
    """A phone's number pad may lack a minus sign, so this takes text."""

    def clean(self, value: Any) -> int:
        try:
            return cells.whole(cells.clean(super().clean(value)))
        except cells.BadCell as cause:
            raise forms.ValidationError(str(cause)) from None


class TotalsForm(forms.Form):
    def __init__(self, data: Any, club: Club, game: GameRecord) -> None:
        super().__init__(data, label_suffix="")
        signed = game.table.play.signed
        for seat, player in enumerate(game.players):
            self.fields[f"points_{seat}"] = PointsField(
                label=club.name(player),
                max_length=12,
                initial=signed.points[seat] if signed else None,
                widget=forms.TextInput({"autocomplete": "off"}),
            )

    @property
    def points(self) -> list[int]:
        return list(self.cleaned_data.values())


class GameForm(forms.Form):
    """A game's names and length, and for the secretary its date and its place in the order."""

    def __init__(self, data: Any, club: Club, game: GameRecord, *, dated: bool) -> None:
        super().__init__(data)
        rules, seated = club.record.game, game.players
        known = dict.fromkeys([*(p.id for p in club.people if not p.status), *seated])
        names = [("", "–"), *((local_id_of(pk), club.name(pk)) for pk in known)]
        self.seats = len(seated) if game.table.has_results else len(rules.all_seats)
        for seat in range(self.seats):
            self.fields[f"seat_{seat}"] = forms.TypedChoiceField(
                label=gettext(rules.all_seats[seat].name),
                choices=names,
                coerce=int,
                required=seat < len(rules.seats),
                initial=local_id_of(seated[seat]) if seat < len(seated) else "",
            )
        if rules.wind_rounds:
            self.fields["winds"] = forms.TypedChoiceField(
                label=gettext("Wind rounds"),
                choices=[(n, n) for n in rules.wind_rounds],
                coerce=int,
                initial=game.table.play.wind_rounds,
            )
        if dated:
            self.fields["day"] = day = fields.day(gettext("Date"))
            day.required, day.initial = True, game.day
            self.fields["place"] = forms.IntegerField(
                label=gettext("Place among that day’s games"),
                min_value=1,
                initial=club.by_day[game.day].index(game) + 1,
            )

    @property
    def players(self) -> Sequence[int]:
        """Their local ids, by seat."""
        return [n for seat in range(self.seats) if (n := self.cleaned_data[f"seat_{seat}"])]
