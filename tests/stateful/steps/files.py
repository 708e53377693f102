"""Importing small files of results, totals and penalties."""

from organising.importing.services import Upload, import_file
from tests.stateful.machine import some_table, step
from tests.stateful.model.arithmetic import (
    balances,
    can_be,
    deals_scored,
    forfeited,
    is_won,
    played_out,
)
from tests.stateful.model.facts import MCR, Penalty, Totals
from tests.stateful.steps.hands import Hands


def as_csv(rows):
    lines = [rows[0].keys(), *(row.values() for row in rows)]
    return "\n".join(",".join("" if cell is None else str(cell) for cell in line) for line in lines)


def fully_seated(table):
    return all(sitter.player for sitter in table.sitters.values())


class Files(Hands):
    def load(self, kind, table, rows, *, finish=False, **verdict):
        text = as_csv([{"session": table.session, "table": table.number} | row for row in rows])
        upload = Upload(kind, f"{kind}.csv", text.encode(), finish=finish)
        call = import_file, self.tournament, upload
        about = f"{text!r}, finish {finish}"
        self.write(
            f"import {kind.replace('deals', 'hands')}", about, *call, back_up=False, **verdict
        )

    @step("sheet", "closing", "rulings", when=some_table(fully_seated))
    def import_a_result(self):
        model, table = self.model, self.pick_table(fully_seated)
        lines, result = self.lines(table), self.new_result(draws=False)
        number = self.pick([len(lines) + 1, len(lines) or 1])
        verdict = self.judge(table, number, result)
        # A file may tell of a win that should not have counted. It is kept with a warning.
        if self.game == MCR and verdict["barred"] and self.model.is_open(table) and number <= 16:
            return
        # Nor does it say whether its deals came before a forfeit or after.
        if self.game != MCR and model.is_open(table) and forfeited(model, table):
            won = is_won(model, deals_scored(model, lines[: number - 1]))
            verdict = {"barred": False, "doubtful": won}
        self.write_line(table, number, result)
        if finish := self.one_in(3):
            over = played_out(model, table) or (self.game != MCR and forfeited(model, table))
            table.ended |= not over
        named = {name: table.player_at(s, number) for name, s in model.seats_named(result).items()}
        word = "hand" if self.game == MCR else "deal"
        self.load(f"{word}s", table, [{word: number} | result | named], finish=finish, **verdict)

    @step("sheet", "closing", when=some_table(fully_seated))
    def import_totals(self):
        table, n = self.pick_table(fully_seated), next(self.keys)
        if self.game == MCR:
            points = self.pick([(n, 5, -5, -n), (n, 5, -5, -n), (n, 5, 0, 0)])
        else:
            points = self.pick([(self.model.rules["match_points"], 0), (1, 2), (n + 20, n + 20)])
        same = table.totals and (table.totals.points, table.totals.shares) == (points, ())
        if same:
            return
        table.totals = Totals(points)
        rows = [{"player": table.player_at(s, 1), "points": points[s]} for s in self.model.seats]
        sound = balances(points) and can_be(self.model, table.totals)
        self.load("totals", table, rows, barred=not (sound and self.model.is_open(table)))

    @step("rulings", "closing", when=some_table(), weight=1)
    def import_a_penalty(self):
        table, key = self.pick_table(), next(self.keys)
        offence = "other" if self.game == MCR else "deduction"
        row = {"offence": offence, "player": self.pick(table.players), "points": 4}
        self.model.penalties[key] = Penalty(session=table.session, **row)
        draft = self.model.sessions[table.session].state == "draft"
        verdict = {"barred": bool(table.confirmed), "doubtful": draft}
        self.load("penalties", table, [row | {"note": key}], **verdict)
