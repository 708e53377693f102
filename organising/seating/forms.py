from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from organising.forms.fields import offer
from organising.models import SeatingChoices
from organising.seating import formats, planning
from organising.seating.state import Choice, State
from organising.seating.wishes import HIGHEST_TABLE
from scoring.read_model import SessionRecord
from tournament.models import Player, Session, Tournament
from tournament.models.sessions import MOST_GROUPS
from tournament.searching import matcher


def remainder_choices(state: State) -> list[tuple[str, str]]:
    missing, extra = state.missing, state.size - state.missing
    found = [
        (
            Choice.SUBSTITUTES,
            ngettext("%(count)s substitute", "%(count)s substitutes", missing) % {"count": missing},
        ),
        (
            Choice.BYES,
            ngettext("%(count)s bye a session", "%(count)s byes a session", extra)
            % {"count": extra},
        ),
    ]
    if state.choosing(Choice.EMPTY).field.empty_chairs:
        label = ngettext("%(count)s empty chair", "%(count)s empty chairs", missing)
        found.append((Choice.EMPTY, label % {"count": missing}))
    return [(choice.value, label) for choice, label in found]


class SearchForm(forms.Form):
    """Asks only what this field leaves open."""

    remainder = forms.ChoiceField(
        label=_("The tables are not full. What makes up for it?"),
        help_text=_(
            "Substitutes are not ranked, and are added to the players if there are too few. "
            "Byes go round."
        ),
        widget=forms.RadioSelect,
        required=False,
    )
    spread = forms.ChoiceField(
        label=_("Who should seldom meet?"), choices=SeatingChoices.Spread.choices, required=False
    )
    publish = forms.BooleanField(label=_("Publish at once, without a draft"), required=False)
    seed = forms.IntegerField(
        label=_("Seed"),
        help_text=_("The same seed gives the same seating."),
        min_value=0,
        max_value=planning.HIGHEST_SEED,
        required=False,
    )
    seconds = forms.IntegerField(
        label=_("Seconds to search, at most"),
        min_value=1,
        max_value=planning.MOST_SECONDS,
        required=False,
    )

    def __init__(self, state: State, data: Any = None) -> None:
        super().__init__(data, initial={"remainder": state.filling, "spread": state.spread})
        if state.missing:
            offer(self, "remainder", remainder_choices(state))
        else:
            del self.fields["remainder"]
        if not any(player.country or player.club for player in state.record.active):
            del self.fields["spread"]

    def request(self, **more: Any) -> planning.Request:
        values: dict[str, Any] = self.cleaned_data | {
            "publish": self.cleaned_data["publish"] or None
        }
        return planning.Request(**values, **more)


def _either(label: Any, *choices: tuple[bool, Any]) -> forms.TypedChoiceField:
    """A choice, unlike a box, tells "no" from a form that did not ask."""
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce="True".__eq__, empty_value=None, required=False
    )


def _count(label: Any, least: int, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=least, max_value=MOST_GROUPS, required=False
    )


class SessionForm(SearchForm):
    method = forms.ChoiceField(label=_("Method"))
    finalists = forms.IntegerField(
        label=_("How many take part?"),
        min_value=2,
        max_value=HIGHEST_TABLE,
        required=False,
        widget=forms.NumberInput({"placeholder": _("As the format has it")}),
    )
    carry = forms.ChoiceField(
        label=_("Their figures so far are"),
        choices=Session.Carry.choices,
        required=False,
    )
    groups = _count(pgettext_lazy("how many", "Groups"), 2)
    seeded = _either(_("The groups are"), (False, _("Drawn by lot")), (True, _("Seeded")))
    advance = _count(_("Go on from each"), 0)
    runners_up = _count(_("Best runners-up"), 0)
    third_place = _either(_("Match for third place"), (True, _("Yes")), (False, _("No")))

    def __init__(self, state: State, session: SessionRecord, data: Any = None) -> None:
        super().__init__(state, data)
        self.methods = state.record.game.methods
        offer(self, "method", [(method.slug, gettext(method.name)) for method in self.methods])
        self.initial = {
            **self.initial,
            "method": session.method,
            "finalists": session.finalists or None,
            "carry": session.carry,
            "groups": formats.USUAL_GROUPS,
            "advance": formats.USUAL_ADVANCE,
        }
        for other in state.record.sessions:
            self.initial |= {name: getattr(other, name) for name in state.method(other).asks}
        self.initial["runners_up"] = self.initial.get("runners_up") or None


class PlayerField(forms.CharField):
    """A number, a name or part of one, or both as the page suggests them: "17 Mei Lin"."""

    tournament: Tournament

    def clean(self, value: Any) -> Player | None:
        text = " ".join(super().clean(value).split())
        if not text:
            return None
        players = list(self.tournament.player_set.all())
        number, _space, name = text.partition(" ")
        found = [p for p in players if str(p.number) == number]
        named = [p for p in players if " ".join(p.name.split()) == name]
        if number.isdecimal() and named and not set(found) & set(named):
            found = named  # the page suggested it before numbers were drawn
        found = found or [p for p in players if p.name.casefold() == text.casefold()]
        if not found and any(map(str.isalpha, text)):
            matches = matcher(text)
            found = [p for p in players if matches(p.name)]
        if len(found) > 1:
            raise forms.ValidationError(_("Several players have this name. Give the number."))
        if not found:
            raise forms.ValidationError(_("No player has this number or name."))
        return found[0]


def _player(label: Any, required: bool = True) -> PlayerField:
    widget = forms.TextInput({"list": "seating-players", "autocomplete": "off"})
    return PlayerField(label=label, widget=widget, max_length=200, required=required)


class WishForm(forms.Form):
    player = _player(_("Player"))

    def __init__(self, tournament: Tournament, data: Any = None) -> None:
        super().__init__(data)
        for field in self.fields.values():
            if isinstance(field, PlayerField):
                field.tournament = tournament


class PinForm(WishForm):
    prefix = "pin"
    table = forms.IntegerField(label=_("Always at table"), min_value=1, max_value=HIGHEST_TABLE)


class ApartForm(WishForm):
    prefix = "apart"
    other = _player(_("Never with"))


class MoveForm(WishForm):
    group = forms.ChoiceField(label=_("To group"))
    exchange = _player(_("In exchange for (optional)"), required=False)

    def __init__(self, tournament: Tournament, groups: Sequence[str], data: Any = None) -> None:
        super().__init__(tournament, data)
        offer(self, "group", [(name, name) for name in groups])
