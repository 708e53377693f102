"""The judge's form at a table, which knows the players, the winds and the rulebook."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.mcr import rotation, sheet, winds
from games.mcr.judge.choices import FanChoices
from games.mcr.judge.ticks import implies_self_drawn
from games.messages import Breach, gettext_noop
from scoring.read_model.records import TableRecord
from scoring.read_model.tournament import Record
from windround.plugins.mcr.judge.forms import HandForm

WALL = "wall"


class TableForm(HandForm):
    next = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Mapping[str, Any], record: Record, table: TableRecord) -> None:
        open_hand = len(table.hands) + (not table.finished)
        last = min(len(table.hands) + 1, sheet.hands_at(table.play))
        super().__init__({"hand": str(max(1, min(open_hand, last))), **data})
        self.record, self.table = record, table
        numbers = [str(number) for number in range(1, last + 1)]
        self.number = int(self.data["hand"]) if self.data["hand"] in numbers else last
        self.fields["hand"] = forms.ChoiceField(
            label=_("Hand"), choices=[(number, number) for number in numbers]
        )
        self.by_wind = rotation.by_wind(self.number, sheet.players_at(table.play))
        self.prevalent = winds.prevalent_wind(self.number, sheet.players_at(table.play))
        self.seats = [seat for seat in self.by_wind if table.player_at(seat, self.number)]
        people = [(str(seat), self.name(seat)) for seat in self.seats]
        self.fields["player"] = forms.ChoiceField(
            label=_("Who called Hu?"), choices=people, required=False
        )
        self.fields["source"] = forms.ChoiceField(
            label=_("Where did the winning tile come from?"),
            choices=[(WALL, _("Self-drawn")), *people],
            required=False,
        )

    def name(self, seat: int) -> str:
        player = self.table.player_at(seat, self.number)
        return "–" if player is None else self.record.players[player].name

    @property
    def people(self) -> list[dict[str, Any]]:
        return [
            {
                "seat": str(seat),
                "name": self.name(seat),
                "wind": gettext(winds.LETTERS[self.by_wind.index(seat)]),
            }
            for seat in self.seats
        ]

    @property
    def prevalent_name(self) -> str:
        return gettext(winds.NAMES[self.prevalent])

    @property
    def caller(self) -> int | None:
        chosen = self.cleaned_data.get("player")
        return int(chosen) if chosen else None

    @property
    def came_from(self) -> str:
        """WALL, the discarder's seat, or nothing as yet."""
        return str(self.cleaned_data.get("source") or "")

    def clean(self) -> None:
        if self.came_from and self.came_from == self.cleaned_data.get("player"):
            self.add_error("source", _("Nobody wins on their own discard."))

    def rules_in_force(self) -> tuple[FanChoices, int]:
        return self.record.rules.fans, self.record.rules.minimum

    def circumstances(self) -> dict[str, Any]:
        wind = 0 if self.caller is None else self.by_wind.index(self.caller)
        return super().circumstances() | {
            "self_drawn": self.came_from == WALL,
            "seat": winds.Wind(wind).letter,
            "prevalent": self.prevalent.letter,
        }

    def public_query(self) -> dict[str, Any]:
        return super().public_query() | {"t": self.record.tournament.slug}

    def ticked(self) -> dict[str, int]:
        ticked = super().ticked()
        drawn = implies_self_drawn(ticked)
        if self.came_from and drawn is not None and drawn != (self.came_from == WALL):
            text = gettext_noop("The ticked fans do not fit where the winning tile came from.")
            raise Breach("fans-contradict", text)
        if ticked and self.came_from == WALL and not drawn:
            ticked["self-drawn"] = 1
        return ticked
