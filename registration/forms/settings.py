"""The organiser's forms."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from organising.forms import fields
from registration import roll, validators
from registration.models import SignUp
from registration.models.sign_up import LARGEST_TEAM, LONGEST_TEXT, MOST_KEEP_DAYS
from registration.places import GUESTS
from registration.services.writing import AUDIENCES, LONGEST_SUBJECT
from tournament import countries
from tournament.models.tournament import MOST_PLAYERS


def _switch(label: Any, about: Any = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, help_text=about)


def _paragraphs(label: Any, about: Any = "", *, required: bool = False) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=about,
        max_length=LONGEST_TEXT,
        required=required,
        widget=forms.Textarea({"rows": 9 if required else 4}),
    )


def _places(**more: Any) -> forms.IntegerField:
    return forms.IntegerField(label=_("Places"), max_value=MOST_PLAYERS, **more)


class SettingsForm(fields.EditForm):
    open = _switch(_("Take entries"), _("Between the two times, if you give them."))
    opens_at = fields.moment(_("Opens at"), required=False)
    closes_at = fields.moment(_("Closes at"), required=False)
    places = _places(
        min_value=0, required=False, help_text=_("Players whom you add yourself count too.")
    )
    whole_tables = _switch(
        _("Take entries in whole tables"), _("People wait until enough have come to fill a table.")
    )
    approval = _switch(_("Approve each entry by hand"))
    held_until = fields.moment(
        _("Held until"), required=False, help_text=_("Those not taken then go to the waiting list.")
    )
    team_size = forms.IntegerField(
        label=_("Players in a team"),
        min_value=0,
        max_value=LARGEST_TEAM,
        help_text=_("With 0, the form does not ask for a team."),
    )
    about = _paragraphs(_("About the event"))
    fee = forms.DecimalField(
        label=_("Fee"), min_value=0, max_digits=9, decimal_places=2, required=False
    )
    currency = forms.CharField(label=_("Currency"), max_length=8, required=False)
    payment = _paragraphs(
        _("How to pay"), _("Your bank account, any reduced fees, and whether to pay at the door.")
    )
    contact = forms.EmailField(
        label=_("Your e-mail address"),
        required=False,
        help_text=_("It is public, and entrants’ replies go to it."),
    )
    keep_days = forms.IntegerField(
        label=_("Days after the event until addresses and answers are erased"),
        min_value=1,
        max_value=MOST_KEEP_DAYS,
    )
    back_up_addresses = _switch(
        _("Put addresses and answers in backups and mirrors"),
        _("Choose this to have them on another computer. Erasing cannot reach a backup file."),
    )

    def __init__(self, sign_up: SignUp, data: QueryDict | None) -> None:
        super().__init__(data, initial={name: getattr(sign_up, name) for name in self.base_fields})


class HeldForm(forms.Form):
    country = forms.ChoiceField(
        label=_("For"),
        required=False,
        choices=lambda: [("", "–"), (GUESTS, _("Guests")), *countries.by_name()],
    )
    places = _places(min_value=0, required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("places") and not self.cleaned_data.get("country"):
            self.add_error("country", _("Say for whom these places are."))


class QuestionForm(forms.Form):
    key = forms.CharField(required=False, widget=forms.HiddenInput)
    label = forms.CharField(label=_("Question"), max_length=validators.LONGEST_LABEL)
    kind = forms.ChoiceField(
        label=_("Answer"),
        initial=validators.CHOICE,
        choices=[
            (validators.CHOICE, _("One of several choices")),
            (validators.YES_NO, _("A box to tick")),
            (validators.TEXT, _("A line of text")),
        ],
    )
    choices = forms.CharField(
        label=_("Its choices, if it has any: one on each line"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    required = _switch(_("Must be answered"))

    def clean_choices(self) -> list[str]:
        return [line.strip() for line in self.cleaned_data["choices"].splitlines() if line.strip()]


def _formset(form: type[forms.Form], most: int, **more: Any) -> Any:
    return forms.formset_factory(form, max_num=most, absolute_max=most, validate_max=True, **more)


def held_forms(sign_up: SignUp, data: QueryDict | None) -> Any:
    rows = [{"country": whom, "places": places} for whom, places in sorted(sign_up.held.items())]
    return _formset(HeldForm, 300, extra=3)(data, initial=rows, prefix="held")


def held_in(formset: Any) -> dict[str, int]:
    held: dict[str, int] = {}
    for row in formset.cleaned_data:
        if row.get("places"):
            held[row["country"]] = held.get(row["country"], 0) + row["places"]
    return held


def question_forms(sign_up: SignUp, data: QueryDict | None) -> Any:
    rows = [one | {"choices": "\n".join(one["choices"])} for one in sign_up.questions]
    shape = _formset(
        QuestionForm, validators.MOST_QUESTIONS, can_delete=True, can_delete_extra=False
    )
    return shape(data, initial=rows)


def questions_in(formset: Any) -> list[dict[str, Any]]:
    kept = (form for form in formset if form not in formset.deleted_forms)
    return [form.cleaned_data for form in kept if form.cleaned_data]


class LetterForm(forms.Form):
    to = forms.ChoiceField(choices=[(name, roll.FILTERS[name][0]) for name in AUDIENCES])
    subject = forms.CharField(label=_("Subject"), max_length=LONGEST_SUBJECT)
    text = _paragraphs(
        _("Message"),
        _("Below it, each gets their private link, and what they still owe."),
        required=True,
    )
