"""What an entrant is asked."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from organising.forms import fields
from publishing.exports.kinds import exports_of
from registration import roll, validators
from registration.models import SignUp
from registration.people import DETAILS

ANSWER = "answer_"
# More choices than this are a list that drops down.
MOST_BUTTONS = 4


def _text(label: Any, autocomplete: str = "off", *, required: bool = False) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, max_length=120, required=required, widget=widget)


def address(**more: Any) -> forms.EmailField:
    return forms.EmailField(
        label=_("E-mail address"),
        max_length=254,
        validators=[validators.plain_address],
        widget=forms.EmailInput({"autocomplete": "email"}),
        **more,
    )


def _asking(question: Mapping[str, Any], answer: Any) -> forms.Field:
    options = {"label": question["label"], "required": question["required"]}
    if question["kind"] == validators.YES_NO:
        return forms.BooleanField(**options)
    if question["kind"] == validators.TEXT:
        return forms.CharField(max_length=validators.LONGEST_ANSWER, **options)
    # An answer stays, though the organiser has reworded its choice.
    offered = dict.fromkeys(filter(None, [*question["choices"], answer]))
    choices = [(one, one) for one in offered]
    if len(choices) <= MOST_BUTTONS and question["required"]:
        return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, **options)
    return forms.ChoiceField(choices=[("", "–"), *choices], **options)


class PersonForm(forms.Form):
    name = _text(_("Name"), "name", required=True)
    country = fields.country()
    ema_id = forms.CharField(
        label=_("EMA number"),
        max_length=20,
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )
    club = _text(_("Club"))

    def __init__(self, sign_up: SignUp, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["country"].widget.attrs["autocomplete"] = "country"
        if "ema" not in exports_of(sign_up.tournament.game):
            del self.fields["ema_id"]
        for question in sign_up.questions:
            name = ANSWER + question["key"]
            self.fields[name] = _asking(question, self.initial.get(name))

    def clean_ema_id(self) -> str:
        return fields.clean_ema_number(self.cleaned_data["ema_id"])

    @property
    def questions(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(ANSWER)]

    @staticmethod
    def person(values: Mapping[str, Any]) -> dict[str, Any]:
        """As the services take it."""
        answers = {n.removeprefix(ANSWER): v for n, v in values.items() if n.startswith(ANSWER)}
        return {n: v for n, v in values.items() if not n.startswith(ANSWER)} | {"answers": answers}


class SenderForm(forms.Form):
    email = address()
    team = _text(_("Team"))
    # People do not see this field, and robots fill in all that they find.
    homepage = _text(_("Leave this field empty"))

    def __init__(self, sign_up: SignUp, data: QueryDict | None, *, team: bool) -> None:
        super().__init__(data)
        self.fields["team"].required = team
        if sign_up.team_size < 2:
            del self.fields["team"]

    def clean_homepage(self) -> None:
        if self.cleaned_data["homepage"]:
            raise forms.ValidationError(_("Empty this field, and send the form again."))


class SignUpForms:
    """The sender, and one person or a team. A team may leave its last places empty."""

    def __init__(self, sign_up: SignUp, data: QueryDict | None, *, team: bool) -> None:
        self.sender = SenderForm(sign_up, data, team=team)
        self.people = [PersonForm(sign_up, data)]
        for number in range(2, sign_up.team_size + 1 if team else 0):
            optional = {"empty_permitted": True, "use_required_attribute": False}
            self.people.append(form := PersonForm(sign_up, data, prefix=f"p{number}", **optional))
            form.fields["name"].widget.attrs["autocomplete"] = "off"

    def is_valid(self) -> bool:
        return all(form.is_valid() for form in (self.sender, *self.people))

    def entered(self) -> list[dict[str, Any]]:
        team = {"team": self.sender.cleaned_data.get("team", "")}
        return [form.person(form.cleaned_data) | team for form in self.people if form.cleaned_data]


class ChangeForm(fields.EditForm, PersonForm):
    team = _text(_("Team"))
    email = address(help_text=_("A new address gets a new private link."))
    field_order = ["name", "email", *DETAILS]

    def __init__(
        self,
        sign_up: SignUp,
        line: roll.Line,
        data: QueryDict | None,
        *,
        organiser: bool = False,
        details: bool = True,
    ) -> None:
        initial = {name: getattr(line.person, name) for name in DETAILS} | {"email": line.email}
        initial |= {ANSWER + key: answer for key, answer in line.answers.items()}
        super().__init__(sign_up, data, initial=initial, prefix=line.key[:8])
        left_out = {"email"} if not (organiser and line.entrant) else set()
        left_out |= set() if details else set(DETAILS)
        left_out |= {"team"} if sign_up.team_size < 2 else set()
        for name, field in list(self.fields.items()):
            if name in left_out or (name.startswith(ANSWER) and not line.entrant):
                del self.fields[name]
            elif organiser and name.startswith(ANSWER):
                field.required = False  # a question may have come after the entry


class AddressForm(forms.Form):
    email = address()
