"""What the desk types of a round."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from scoring.desk.sheet_format import Column, SheetFormat
from windround_ramsch.game import Rulebook


class RamschSheet(SheetFormat):
    def columns(self) -> Sequence[Column]:
        return Column("loser", _("Loser"), names_player=True), Column("points", _("Card points"))

    def lines(self, rules: Rulebook, filled: int) -> int:
        return max(rules.rounds, filled)
