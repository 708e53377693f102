from typing import Any

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from organising.forms import fields
from tournament.models import Tournament
from tournament.models.tournament import MOST_SESSIONS
from tournament.registry import GAMES

USUAL_SESSIONS = 4


class FactsForm(forms.Form):
    name = forms.CharField(label=pgettext_lazy("of a tournament", "Name"), max_length=120)
    first_day = fields.day(_("First day"))
    last_day = fields.day(_("Last day"))
    venue = forms.CharField(label=_("Venue"), max_length=120, required=False)
    city = forms.CharField(label=_("City"), max_length=80, required=False)
    country = fields.country()
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=fields.time_zones)
    private = forms.BooleanField(
        label=_("Private"),
        required=False,
        help_text=_("Only its staff can see it. Players cannot follow it on their phones."),
    )


class SettingsForm(fields.EditForm, FactsForm):
    self_scoring = forms.BooleanField(
        label=_("Tables keep their own score"),
        required=False,
        help_text=_("Players enter results on a phone, with their table’s code."),
    )
    second_check = forms.BooleanField(
        label=_("A second person checks each sheet"),
        required=False,
        help_text=_("Whoever typed a sheet at the desk cannot also confirm it."),
    )
    qualifying = forms.BooleanField(
        label=_("Players had to qualify"),
        required=False,
        help_text=_("This counts in the report to the federation."),
    )


class NewForm(FactsForm):
    slug = forms.SlugField(
        label=_("Short name"),
        max_length=50,
        required=False,
        help_text=_("For its web address. Left empty, it is made from the name."),
    )
    rulebook = forms.ChoiceField(
        label=_("Game and rulebook"),
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose the rulebook that your referees will follow.")},
    )
    sessions = forms.IntegerField(
        label=_("Sessions"), min_value=1, max_value=MOST_SESSIONS, initial=USUAL_SESSIONS
    )
    minutes = fields.minutes(_("Minutes each"), required=False)
    # Named as on the import page, which is handed the form if the list needs a look.
    text = forms.CharField(
        label=_("Players"),
        required=False,
        strip=False,
        help_text=_("Type or paste one name a line, or add them later."),
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )
    with_players = forms.BooleanField(label=_("Copy the players too"), required=False)

    def __init__(self, data: Any, like: Tournament | None) -> None:
        kept = ("name", "venue", "city", "country", "time_zone", "private")
        super().__init__(data, initial={name: getattr(like, name) for name in kept if like})
        books = [f"{game.slug}/{book}" for game in GAMES.values() for book in game.rulebooks]
        fields.offer(self, "rulebook", [(book, book) for book in books])
        for name in ("rulebook", "sessions", "minutes", "text") if like else ("with_players",):
            del self.fields[name]
        self.fields["name"].widget.attrs["autofocus"] = data is None
        if not like and data is None:
            self.fields["time_zone"].widget.attrs["data-own-zone"] = True

    def facts(self) -> dict[str, Any]:
        facts = dict(self.cleaned_data)
        facts.pop("text", None)
        facts["slug"] = facts["slug"].lower() or free_slug(facts["name"])
        if "rulebook" in facts:
            facts["game"], facts["rulebook"] = facts["rulebook"].split("/")
        return facts


def free_slug(name: str, otherwise: str = "tournament") -> str:
    stem = slugify(name)[:44].strip("-") or otherwise
    taken = set(Tournament.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    tries = (stem if n == 1 else f"{stem}-{n}" for n in range(1, len(taken) + 2))
    return next(slug for slug in tries if slug not in taken)


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=500)


class DeleteForm(forms.Form):
    slug = forms.CharField(max_length=100)

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data)
        self.expected = tournament.slug
        label = gettext("To confirm, type “%(slug)s”") % {"slug": tournament.slug}
        self.fields["slug"].label = label

    def clean_slug(self) -> None:
        if self.cleaned_data["slug"].lower() != self.expected.lower():
            raise forms.ValidationError(_("That is not this tournament’s short name."))


class RestoreForm(forms.Form):
    file = forms.FileField(label=_("Backup file"))
    slug = forms.SlugField(
        label=_("Short name"),
        max_length=50,
        required=False,
        help_text=_("Needed only if its own is taken on this site."),
    )


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=_("Announcement"), max_length=500, widget=forms.Textarea({"rows": 3})
    )
