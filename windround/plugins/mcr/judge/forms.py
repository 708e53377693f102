"""What the judge's page asks. It all travels in the address, so every hand has a link."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.mcr.judge.choices import READY_SETS, FanChoices
from games.mcr.judge.fans import TABLE
from games.mcr.judge.hand import MAX_FLOWERS
from games.mcr.judge.tiles import MAX_TEXT
from games.mcr.judge.verdict import MINIMUM

WINDS = [("E", _("East")), ("S", _("South")), ("W", _("West")), ("N", _("North"))]
TICKED_FANS = [fan for fan in TABLE if fan.slug != "flower-tiles"]


def count_field(label: Any, most: int, least: int = 0) -> forms.TypedChoiceField:
    choices = [(n, n) for n in range(least, most + 1)]
    field = forms.TypedChoiceField(label=label, choices=choices, coerce=int, required=False)
    field.empty_value = least  # type: ignore[assignment]
    return field


class HandForm(forms.Form):
    """The hand, as tiles or as ticked fans. Subclasses say who won it, and under which rules."""

    mode = forms.CharField(required=False, widget=forms.HiddenInput)
    tiles = forms.CharField(
        label=_("Or type the tiles"),
        help_text=_("m characters, p dots, s bamboo, z honours. [ ] melded, ( ) concealed kong."),
        required=False,
        max_length=MAX_TEXT,
        widget=forms.TextInput(
            {
                "placeholder": "[123m] 456p789s1122z +2z",
                "autocomplete": "off",
                "autocapitalize": "none",
                "spellcheck": "false",
            }
        ),
    )
    flowers = count_field(_("Flowers"), MAX_FLOWERS)
    last_of_kind = forms.BooleanField(label=_("Its three fellows lie face up"), required=False)
    last_of_wall = forms.BooleanField(label=_("The last tile, or the last discard"), required=False)
    kong = forms.BooleanField(label=_("A kong’s replacement, or a robbed kong"), required=False)

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data, label_suffix="")
        self.ticking = data.get("mode") == "fans"
        for fan in TICKED_FANS if self.ticking else ():
            once = forms.BooleanField(label=_(fan.name), required=False)
            self.fields[fan.slug] = once if fan.most == 1 else count_field(once.label, fan.most)

    def rules_in_force(self) -> tuple[FanChoices, int]:
        """The rulebook's choices and its minimum."""
        raise NotImplementedError

    def circumstances(self) -> dict[str, Any]:
        names = ("flowers", "last_of_kind", "last_of_wall", "kong")
        return {name: self.cleaned_data[name] for name in names}

    def circumstances_in_words(self) -> list[str]:
        """What has been said about the win. A plain win on a discard needs no words."""
        given = self.circumstances()
        words: list[Any] = []
        if not self.ticking:
            drawn = given["self_drawn"]
            words += [
                drawn and _("Self-drawn"),
                given["last_of_kind"] and _("Last tile of its kind"),
                given["last_of_wall"]
                and (_("Last tile of the wall") if drawn else _("Last discard")),
                given["kong"] and (_("A kong’s replacement") if drawn else _("A robbed kong")),
            ]
        if flowers := given["flowers"]:
            words.append(_("Flowers: %(count)s") % {"count": flowers})
        return [str(word) for word in words if word]

    def winds_in_words(self) -> list[str]:
        if self.ticking:
            return []
        given, names = self.circumstances(), dict(WINDS)
        return [
            _("Seat wind: %(wind)s") % {"wind": names[given["seat"]]},
            _("Prevalent wind: %(wind)s") % {"wind": names[given["prevalent"]]},
        ]

    def ticked(self) -> dict[str, int]:
        counts = {fan.slug: int(self.cleaned_data[fan.slug]) for fan in TICKED_FANS}
        return {slug: count for slug, count in counts.items() if count}

    def public_query(self) -> dict[str, Any]:
        """This hand as anyone may open it on the public judge."""
        names = ("mode", "tiles", "rules", "t")
        query = {name: self.cleaned_data.get(name) for name in names} | self.circumstances()
        if self.ticking:
            query |= self.ticked()
        return {name: value for name, value in query.items() if value}


class OpenForm(HandForm):
    """Away from any table, the reader gives the winds."""

    self_drawn = forms.BooleanField(label=_("Self-drawn"), required=False)
    seat = forms.ChoiceField(label=_("Seat wind"), choices=WINDS, required=False)
    prevalent = forms.ChoiceField(label=_("Prevalent wind"), choices=WINDS, required=False)
    t = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, data: Mapping[str, Any], tournament: tuple[str, FanChoices, int] | None = None
    ) -> None:
        super().__init__(data)
        self.rulebooks = {
            "green-book": (str(_("Green Book")), READY_SETS["green-book"], MINIMUM),
            "chinese": (str(_("Chinese practice")), READY_SETS["chinese"], MINIMUM),
        }
        if tournament:
            self.rulebooks = {"tournament": tournament} | self.rulebooks
        choices = [(slug, name) for slug, (name, *_rest) in self.rulebooks.items()]
        self.fields["rules"] = forms.ChoiceField(
            label=_("Rulebook"), choices=choices, required=False
        )

    def rules_in_force(self) -> tuple[FanChoices, int]:
        return self.rulebooks[self.cleaned_data["rules"] or next(iter(self.rulebooks))][1:]

    def circumstances(self) -> dict[str, Any]:
        winds = {name: self.cleaned_data[name] or "E" for name in ("seat", "prevalent")}
        return super().circumstances() | winds | {"self_drawn": self.cleaned_data["self_drawn"]}


class WallForm(forms.Form):
    first = count_field(_("East’s throw"), 12, least=2)
    second = count_field(_("The second throw"), 12, least=2)
