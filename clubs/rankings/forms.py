from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.dates import MONTHS
from django.utils.text import slugify
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from clubs.models import RankedResult, Ranking
from organising.forms import fields
from tournament.registry import GAMES


class SettingsForm(fields.EditForm):
    name = forms.CharField(label=pgettext_lazy("of a list or event", "Name"), max_length=120)
    method = forms.ChoiceField(
        label=pgettext_lazy("of a ranking", "Method"), choices=Ranking.Kind.choices
    )
    best = forms.IntegerField(
        label=_("Results that count"),
        help_text=_("For the mean of a season. A missing result counts as 0."),
        initial=3,
    )
    first_month = forms.TypedChoiceField(
        label=_("A season starts in"), choices=list(MONTHS.items()), coerce=int
    )
    members_only = forms.BooleanField(
        label=_("List only people with an EMA number"), required=False
    )
    private = forms.BooleanField(label=_("Private: only you can see it"), required=False)


class NewForm(forms.Form):
    name = SettingsForm.base_fields["name"]
    slug = forms.SlugField(
        label=_("Short name"),
        help_text=_("For its address. It is made from the name if you leave it empty."),
        max_length=50,
        required=False,
    )
    game_slug = forms.ChoiceField(
        label=_("Game"), choices=lambda: [(slug, gettext(g.name)) for slug, g in GAMES.items()]
    )
    method = SettingsForm.base_fields["method"]

    def facts(self) -> dict[str, Any]:
        given = self.cleaned_data
        return given | {"slug": given["slug"] or slugify(given["name"])[:50] or "ranking"}


class EventForm(fields.EditForm):
    name = forms.CharField(
        label=pgettext_lazy("of a list or event", "Name"), max_length=120, required=False
    )
    key = forms.CharField(
        label=_("Number or short name"), help_text=_("Files of results name it so."), max_length=80
    )
    host = fields.country()
    first_day = fields.day(_("First day"))
    last_day = fields.day(_("Last day"))
    days = forms.IntegerField(label=_("Days of play"))
    players = forms.IntegerField(label=_("Players"))
    countries = forms.IntegerField(label=_("Countries"))
    stated_weight = forms.FloatField(
        label=_("Weight"), help_text=_("Leave it empty to go by the formula."), required=False
    )
    qualification = forms.BooleanField(label=_("Players had to qualify"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["first_day"].required = self.fields["last_day"].required = True


class ResultForm(forms.Form):
    place = forms.IntegerField(label=_("Place"))
    player = forms.CharField(label=_("Name"), max_length=120)
    country = fields.country()
    ema_id = forms.CharField(label=_("EMA number"), max_length=90, required=False)


class PlacesForm(forms.Form):
    """A field for each result. Only those that were typed over count as changed."""

    def __init__(self, data: Any, results: Iterable[RankedResult]) -> None:
        super().__init__(data, prefix="place")
        self.results = {str(result.pk): result for result in results}
        for name, result in self.results.items():
            self.fields[name] = forms.IntegerField(
                label=result.person.name,
                initial=result.place,
                min_value=1,
                max_value=result.event.players,
                required=False,
                show_hidden_initial=True,
            )

    def changes(self) -> dict[int, int]:
        return {int(name): self.cleaned_data[name] or 0 for name in self.changed_data}


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_("An EMA report, a file of events or a file of results. Events come first."),
    )


class AddForm(forms.Form):
    tournament = forms.ChoiceField(label=_("Final tournament"))


class DayForm(forms.Form):
    on = fields.day(_("On"))


class SeedingForm(forms.Form):
    source = forms.ChoiceField(label=_("Seed by"))
    even = forms.BooleanField(
        label=_("In a fixed schedule, even out the strength of everybody’s opponents"),
        required=False,
        initial=True,
    )
