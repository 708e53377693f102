from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from organising.forms import fields
from scoring.read_model.records import SessionRecord


class TimesForm(fields.EditForm):
    def __init__(
        self, data: Any, sessions: Sequence[SessionRecord], wind_rounds: Sequence[int] = ()
    ) -> None:
        super().__init__(data)
        self.numbers = [session.number for session in sessions]
        for session in sessions:
            n = {"session": session.number}
            self.fields[f"planned_at-{session.number}"] = fields.moment(
                _("Session %(session)s") % n, required=False, initial=session.planned_at
            )
            length = fields.minutes(_("Minutes"), initial=session.minutes)
            length.widget.attrs["aria-label"] = _("Minutes of session %(session)s") % n
            self.fields[f"minutes-{session.number}"] = length
            if wind_rounds:
                self.fields[f"wind_rounds-{session.number}"] = forms.TypedChoiceField(
                    label=_("Wind rounds"),
                    choices=[(count, str(count)) for count in wind_rounds],
                    coerce=int,
                    initial=session.wind_rounds,
                    required=False,
                    widget=forms.Select(
                        {"aria-label": _("Wind rounds of session %(session)s") % n}
                    ),
                )

    def rows(self) -> Iterator[tuple[forms.BoundField, forms.BoundField]]:
        return ((self[f"planned_at-{n}"], self[f"minutes-{n}"]) for n in self.numbers)

    def fields_by_session(self) -> Iterator[list[forms.BoundField]]:
        for number, row in zip(self.numbers, self.rows(), strict=True):
            name = f"wind_rounds-{number}"
            yield [*row, self[name]] if name in self.fields else [*row]

    def times(self) -> dict[int, dict[str, Any]]:
        times: dict[int, dict[str, Any]] = {}
        for key, value in self.changes().items():
            name, number = key.split("-")
            if value or name != "wind_rounds":
                times.setdefault(int(number), {})[name] = value
        return times


class PatternForm(forms.Form):
    starts_at = fields.moment(_("The next session starts"))
    per_day = forms.IntegerField(label=_("Sessions a day"), min_value=1, max_value=99, initial=4)
    gap = fields.minutes(_("Minutes between"), least=0, initial=15)
    lunch_after = forms.IntegerField(
        label=_("Sessions before lunch"), min_value=1, max_value=99, required=False, initial=2
    )
    lunch = fields.minutes(_("Minutes for lunch"), least=0, required=False, initial=60)


class BreakForm(forms.Form):
    title = forms.CharField(label=_("What"), max_length=80)
    starts_at = fields.moment(_("Starts at"))
    minutes = fields.minutes(_("Minutes"), initial=30)
