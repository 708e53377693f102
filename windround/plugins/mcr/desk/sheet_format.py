"""MCR's score sheet at the desk: three cells a hand."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.mcr import hands, rotation, sheet
from games.mcr.rulebook import Rulebook
from games.table import WIND_ROUNDS, Play, Result
from scoring.desk.sheet_format import Column, Offer, SheetFormat
from scoring.read_model import Record, TableRecord
from tournament.errors import Refused
from tournament.models import Table
from tournament.rights import Actor
from windround.plugins.mcr.desk import offers


class ScoreSheet(SheetFormat):
    keys = "mcr/desk/keys.html"

    def columns(self) -> Sequence[Column]:
        return (
            Column(
                "value",
                _("Value"),
                words={"0": pgettext("mahjong: a hand that nobody won", "Draw")},
            ),
            Column("winner", _("Winner"), names_player=True),
            Column("discarder", _("Discarder"), True, dict.fromkeys(("", "0"), _("Self-drawn"))),
        )

    def lines(self, rules: Rulebook, filled: int) -> int:
        return rotation.MOST_PLAYERS * WIND_ROUNDS

    def heading_at(self, play: Play, line: int) -> str:
        names = (_("East round"), _("South round"), _("West round"), _("North round"))
        wind_round, within = divmod(line - 1, sheet.players_at(play))
        return "" if within else names[wind_round]

    def write(self, result: Result) -> Mapping[str, int | None]:
        cells = {name: result.get(name) for name in hands.DRAW}
        return cells | {"value": cells["value"] or 0}

    def read(self, cells: Mapping[str, int | None], was: Result | None, rules: Rulebook) -> Result:
        if cells["value"] and cells["winner"] is None:
            raise Refused("no-winner", _("Name the winner, or type 0 for a draw."), "winner")
        if cells["winner"] is not None and cells["winner"] == cells["discarder"]:
            message = _("The winner is also the discarder. A self-drawn win has no discarder.")
            raise Refused("winner-is-discarder", message, "discarder")
        return offers.amended(was, cells, rules)

    def doubt(self, so_far: Sequence[Result], rules: Rulebook) -> str:
        result = so_far[-1]
        if result["value"] < hands.DOUBTFUL_VALUE:
            return ""
        return _("A value of %(value)s is rare. Is it right?") % {"value": result["value"]}

    def offers(self, record: Record, table: TableRecord) -> list[Offer]:
        return offers.offers(record, table)

    def apply(self, table: Table, key: str, line: int | None, *, by: Actor) -> None:
        offers.apply(table, key, line, by=by)
