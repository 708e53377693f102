"""Entering, correcting, putting in and removing hands, singly and as the desk's whole sheet."""

from scoring.models.results import version
from scoring.services.hands import hand_at, insert_hand, remove_hand, save_hand
from scoring.services.sheets import TypedSheet, save_sheet
from tests.stateful.machine import Machine, some_lines, some_table, step
from tests.stateful.model import edits
from tests.stateful.model.arithmetic import deals_scored, forfeited, is_won
from tests.stateful.model.facts import DRAWS, MCR
from tests.stateful.model.rulings import dead_rulings, disqualified, is_out


class Hands(Machine):
    def new_result(self, draws=True):
        """No two wins are alike, so a hand that is lost, doubled or moved shows."""
        if draws and self.one_in(6):
            return DRAWS[self.game]
        seat, serial = self.pick(self.model.seats), next(self.keys)
        if self.game == MCR:
            discarder = self.pick([(seat + 1) % 4, None, (seat + 2) % 4, (seat + 3) % 4])
            return {"value": 7 + serial, "winner": seat, "discarder": discarder}
        ending, points = self.pick([("out", 1), ("out", 33), ("failed-close", 1), ("revoke", 33)])
        return {"ending": ending, "player": seat, "opponent_points": points + serial % 32}

    def pick_line(self):
        table = self.pick_table(self.lines)
        return table, self.pick(range(len(self.lines(table)), 0, -1)[:4])

    def judge(self, table, number, result, replacing=None):
        """What the rules say to this result on this line, as options of `write`."""
        model, lines = self.model, self.lines(table)
        barred, doubtful = not model.is_open(table), False
        if self.game != MCR:
            barred |= is_won(model, deals_scored(model, lines[: number - 1]))
            # A forgotten deal may have come before the forfeit.
            barred |= number > len(lines) and bool(forfeited(model, table))
            doubtful = not replacing and bool(forfeited(model, table))
        elif result["winner"] not in (None, replacing and replacing["winner"]):
            winner = table.player_at(result["winner"], number)
            barred |= bool(dead_rulings(model, table, number, result))
            barred |= is_out(model, table, winner)
            doubtful = winner in disqualified(model)
        return {"barred": barred or (self.game == MCR and number > 16), "doubtful": doubtful}

    def write_line(self, table, number, result):
        """In the model: the next hand, or a correction."""
        verdict = self.judge(table, number, result, *self.lines(table)[number - 1 : number])
        edits.write_line(self.model, table, number, next(self.keys), result)
        return verdict

    def put_in(self, table, number, result):
        kept = edits.put_in(self.model, table, number, next(self.keys), result)
        verdict = self.judge(table, number, result)
        verdict["barred"] |= not kept or (self.game == MCR and len(table.hands) > 16)
        return verdict

    def take_out(self, table, number):
        kept = edits.take_out(self.model, table, number)
        return {"barred": not (kept and self.model.is_open(table)), "doubtful": False}

    @step("sheet", "rulings", "closing", "phones", when=some_table(), weight=3)
    def enter_hand(self):
        table, result = self.pick_table(), self.new_result()
        number = len(self.lines(table)) + 1
        name = "play on after a void win" if table.hand_id(number) else "enter a hand"
        verdict = self.write_line(table, number, result)
        about = f"{table}, hand {number}, {result}"
        self.write(name, about, save_hand, self.row(table), number, result, **verdict)

    @step("sheet", "rulings", "closing", "phones", when=some_lines)
    def correct_hand(self):
        (table, number), result = self.pick_line(), self.new_result()
        if result != self.lines(table)[number - 1]:
            verdict, row = self.write_line(table, number, result), self.row(table)
            call, seen = (save_hand, row, number, result), hand_at(row, number).version
            about = f"{table}, hand {number}, {result}"
            self.write("correct a hand", about, *call, seen=seen, **verdict)

    @step("sheet", "rulings", "phones", when=some_lines)
    def put_in_hand(self):
        (table, number), result = self.pick_line(), self.new_result()
        verdict, row = self.put_in(table, number, result), self.row(table)
        call, seen = (insert_hand, row, number, result), hand_at(row, number).version
        about = f"{table}, hand {number}, {result}"
        self.write("put in a hand", about, *call, seen=seen, **verdict)

    @step("sheet", "rulings", "closing", "phones", when=some_lines)
    def remove_hand(self):
        table, number = self.pick_line()
        verdict, row = self.take_out(table, number), self.row(table)
        call, seen = (remove_hand, row, number), hand_at(row, number).version
        self.write("remove a hand", f"{table}, hand {number}", *call, seen=seen, **verdict)

    @step("sheet", "closing", "phones", when=some_table())
    def type_a_longer_sheet(self):
        self.type_more(self.pick_table(), self.pick([1, 2, 4]), ends=self.one_in(3))

    def type_more(self, table, count, ends=False):
        paper, verdicts = self.lines(table), []
        for _ in range(count):
            paper.append(self.new_result())
            verdicts.append(self.write_line(table, len(paper), paper[-1]))
        verdict = {name: any(one[name] for one in verdicts) for name in verdicts[0]}
        self.type_sheet("type a sheet", table, paper, verdict, ends)

    @step("sheet", "rulings", when=some_lines)
    def retype_a_sheet(self):
        """The paper has a hand more, a hand less, or a hand otherwise."""
        (table, number), result = self.pick_line(), self.new_result(draws=False)
        paper, slip = self.lines(table), self.pick(["more", "less", "otherwise"])
        # Of two equal lines, nobody could say which one is meant.
        if paper.count(paper[number - 1]) > 1 or result in paper:
            return
        if slip == "more":
            paper.insert(number - 1, result)
            verdict = self.put_in(table, number, result)
        elif slip == "less":
            del paper[number - 1]
            verdict = self.take_out(table, number)
        else:
            paper[number - 1] = result
            verdict = self.write_line(table, number, result)
        self.type_sheet(f"retype a sheet with a hand {slip}", table, paper, verdict)

    def type_sheet(self, name, table, paper, verdict, ends=False):
        table.ended |= ends
        signed = (table.totals.points, table.totals.shares) if table.totals else (None, ())
        sheet, row = TypedSheet(tuple(paper), *signed, ends=ends), self.row(table)
        seen = version(self.tournament.mark, row.revision)
        about = f"{table}, {[tuple(line.values()) for line in paper]}, ends {ends}"
        self.write(name, about, save_sheet, row, sheet, seen=seen, **verdict)
