"""A result sheet's column of penalties. Each becomes a deduction, unless it is already there."""

from collections import defaultdict
from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.fouls import Foul
from games.messages import Breach
from organising.importing.parsers import cells
from organising.importing.parsers.cells import quoted
from organising.importing.rows import Row, Source
from scoring.read_model import TableRecord
from tournament.formatting import say


class SheetPenalties:
    def __init__(self, source: Source) -> None:
        self.source, self.new = source, list[Foul]()
        self.penalised = defaultdict[int | None, set[int | None]](set)
        # Such as an earlier version of the sheet gave, by session and player.
        self.unexplained: dict[tuple[int | None, int | None], int] = {}
        for penalty in source.record.penalties:
            foul = penalty.foul
            self.penalised[foul.session].add(foul.player)
            if foul.offence == "other" and foul.points and not (penalty.note or penalty.cancelled):
                self.unexplained[foul.session, foul.player] = foul.points

    @staticmethod
    def amounts(rows: Mapping[int, Row]) -> dict[int, int]:
        """What each player gains or loses. Where all have one sign, they are all lost."""
        found = {player: row.get("penalty", cells.whole) or 0 for player, row in rows.items()}
        lost = min(found.values(), default=0) >= 0
        return {player: -n if lost else n for player, n in found.items() if n}

    def take(self, table: TableRecord, rows: Mapping[int, Row]) -> list[Foul]:
        record, amounts, fouls = self.source.record, self.amounts(rows), list[Foul]()
        for player, row in rows.items():
            stays = self.unexplained.get((table.session, player))
            if stays and "penalty" in row.places and amounts.get(player, 0) >= 0:
                text = _(
                    "%(column)s has no penalty for %(name)s, but the one of %(points)s in this "
                    "session stays. Cancel it if it was a mistake."
                )
                column = quoted(row.title("penalty"))
                row.warn(text, column=column, name=self.source.name(player), points=stays)
        for player, amount in amounts.items():
            row, name = rows[player], self.source.name(player)
            facts = {"column": quoted(row.title("penalty")), "name": name, "points": -amount}
            if amount > 0:
                continue
            if player in self.penalised[table.session]:
                text = _(
                    "%(name)s already has a penalty in this session, so the %(points)s in "
                    "%(column)s were not added."
                )
                row.warn(text, **facts)
            elif max(amounts.values()) > 0:
                text = _(
                    "%(column)s has %(name)s pay %(points)s to others, which was not imported. "
                    "Import it under Penalties, with its offence."
                )
                row.warn(text, **facts)
            else:
                foul = Foul(
                    -row.number - len(fouls), "other", player, None, table.session, points=-amount
                )
                try:
                    fouls.append(record.game.check_foul(foul, record.rules))
                except Breach as breach:
                    row.refuse(say(breach.phrase))
                text = _("%(column)s gives %(name)s a penalty of %(points)s, paid to nobody.")
                row.warn(text, **facts)
                if player in self.penalised[None]:
                    text = _(
                        "%(name)s also has a penalty that belongs to no session. If it is the "
                        "same one, it would count twice."
                    )
                    row.warn(text, name=name)
        self.new += fouls
        return fouls
