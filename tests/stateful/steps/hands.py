"""Entering, correcting, putting in and removing hands, singly and as the desk's whole sheet."""

from scoring.models.results import version
from scoring.services.hands import hand_at, insert_hand, remove_hand, save_hand
from scoring.services.sheets import Sheet, save_sheet
from tests.stateful.machine import Machine, some_table, step
from tests.stateful.model import edits
from tests.stateful.model.arithmetic import deals_scored, forfeited, is_won
from tests.stateful.model.facts import DRAWS, MCR


def has_hands(table):
    return bool(table.hands)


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

    def no_room(self, table, number, new=True):
        """Whether the game allows no result under this number."""
        if self.game == MCR:
            return new and len(table.hands) == 16
        won = is_won(self.model, deals_scored(self.model, self.model.results(table)[: number - 1]))
        return won or (new and bool(forfeited(self.model, table)))

    @step("sheet", "rulings", "closing", "phones", when=some_table())
    def enter_hand(self):
        table, result = self.pick_table(), self.new_result()
        number = len(table.hands) + 1
        barred = not self.model.is_open(table) or self.no_room(table, number)
        edits.put_in(self.model, table, number, next(self.keys), result)
        about = f"{table}, hand {number}, {result}"
        self.write("enter a hand", about, save_hand, self.row(table), number, result, barred=barred)

    @step("sheet", "rulings", "closing", "phones", when=some_table(has_hands))
    def correct_hand(self):
        table, result = self.pick_table(has_hands), self.new_result()
        hand, row = self.pick(table.sheet[::-1]), self.row(table)
        if result == hand.result:
            return
        barred = not self.model.is_open(table) or self.no_room(table, hand.number, new=False)
        hand.result = result
        call = save_hand, row, hand.number, result
        seen = hand_at(row, hand.number).version
        about = f"{table}, hand {hand.number}, {result}"
        self.write("correct a hand", about, *call, seen=seen, barred=barred)

    @step("sheet", "rulings", "phones", when=some_table(has_hands))
    def put_in_hand(self):
        table, result = self.pick_table(has_hands), self.new_result()
        number, row = self.pick(table.sheet[::-1]).number, self.row(table)
        barred = not self.model.is_open(table) or self.no_room(table, number)
        edits.put_in(self.model, table, number, next(self.keys), result)
        call, seen = (insert_hand, row, number, result), hand_at(row, number).version
        about = f"{table}, hand {number}, {result}"
        self.write("put in a hand", about, *call, seen=seen, barred=barred)

    @step("sheet", "rulings", "closing", "phones", when=some_table(has_hands))
    def remove_hand(self):
        table = self.pick_table(has_hands)
        number, row = self.pick(table.sheet[::-1]).number, self.row(table)
        barred = not self.model.is_open(table)
        edits.take_out(self.model, table, number)
        call, seen = (remove_hand, row, number), hand_at(row, number).version
        self.write("remove a hand", f"{table}, hand {number}", *call, seen=seen, barred=barred)

    @step("sheet", "closing", "phones", when=some_table())
    def type_sheet(self):
        """The paper holds what is stored, and goes on."""
        self.type_more(self.pick_table(), self.pick([1, 2, 4]), ends=self.one_in(2))

    def type_more(self, table, lines, ends=False):
        barred, row = not self.model.is_open(table), self.row(table)
        for _ in range(lines):
            number = len(table.hands) + 1
            barred |= self.no_room(table, number)
            edits.put_in(self.model, table, number, next(self.keys), self.new_result())
        table.ended |= ends
        signed = (table.totals.points, table.totals.shares) if table.totals else (None, ())
        sheet = Sheet(tuple(self.model.results(table)), *signed, ends=ends)
        seen = version(self.tournament.mark, row.revision)
        call = save_sheet, row, sheet
        self.write("type a sheet", f"{table}, {sheet}", *call, seen=seen, barred=barred)
