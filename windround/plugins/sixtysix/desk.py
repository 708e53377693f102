"""Sixty-Six's match sheet at the desk: how a deal ended, by whom, and its game points."""

from collections.abc import Mapping, Sequence
from typing import Literal

from django.utils.translation import gettext as _

from games.messages import Breach
from games.sixtysix import results
from games.sixtysix.deals import ENDING_NAMES, ENDINGS, award
from games.sixtysix.rulebook import SIXTY_SIX, Rulebook
from games.table import Result
from scoring.desk.sheet_format import Column, SheetFormat
from scoring.read_model import Record, TableRecord
from tournament.errors import Refused
from tournament.formatting import say

SPARE_LINES = 3


class MatchSheet(SheetFormat):
    keys = "sixtysix/desk/keys.html"

    def columns(self) -> Sequence[Column]:
        endings = {str(digit): _(ENDING_NAMES[ending]) for digit, ending in enumerate(ENDINGS)}
        return (
            Column("ending", _("Ending"), words=endings),
            Column("player", _("Player"), names_player=True),
            Column("game_points", _("Game points")),
        )

    def lines(self, rules: Rulebook, filled: int) -> int:
        return max(2 * rules.match_points - 1, filled) + SPARE_LINES

    def write(self, result: Result) -> Mapping[str, int | None]:
        ending, points = result.get("ending"), result.get("game_points")
        if points is None and result.get("player") is not None:
            # A phone may have sent the opponent's figures instead. Any seat will do to score them.
            try:
                deal = results.to_deal(results.check({**result, "player": 0}, SIXTY_SIX))
                points = award(deal, SIXTY_SIX).points
            except Breach:
                points = None
        digit = ENDINGS.index(ending) if ending in ENDINGS else None
        return {"ending": digit, "player": result.get("player"), "game_points": points}

    def read(self, cells: Mapping[str, int | None], was: Result | None, rules: Rulebook) -> Result:
        digit = cells["ending"]
        if digit is None or not 0 <= digit < len(ENDINGS):
            raise Refused("unknown-ending", _("An ending is a digit from 0 to 4."), "ending")
        if digit and cells["player"] is None:
            message = _("Say which player went out, closed, claimed or revoked.")
            raise Refused("player-missing", message, "player")
        if digit and cells["game_points"] is None:
            raise Refused("points-missing", _("Give the deal’s game points."), "game_points")
        return {**cells, "ending": ENDINGS[digit].value}

    def doubt(self, so_far: Sequence[Result], rules: Rulebook) -> str:
        """Players may have written a deal's points with the carry, which would then count twice."""
        match = results.match_of(so_far, rules)
        last = match.lines[-1]
        if match.void or not last.carried:
            return ""
        message = _("With %(carried)s carried from draws, this pays %(points)s. Is that right?")
        return message % {"carried": last.carried, "points": last.points}

    def starts_in(self, record: Record, table: TableRecord) -> Literal["signed", "lines"]:
        """An empty sheet is taken to be like most of those that have come in."""
        everywhere = [other for session in record.published for other in session.tables]
        alike = [table] if table.hands or table.play.signed else everywhere
        scores = sum(one.outcome.by_totals and not one.hands for one in alike)
        return "signed" if scores > sum(bool(one.hands) for one in alike) else "lines"

    def notes(self, record: Record, table: TableRecord) -> list[str]:
        notice = results.match_of(table.play.results, record.rules).void_notice
        return [say(notice)] if notice else []


PAPER = MatchSheet()
