"""A table's way to being confirmed and back: totals, the gong, protests."""

from penalties.models import Protest
from penalties.services.protests import lodge_protest
from scoring.integrity import key_of, verify
from scoring.models import Totals as TotalsRow
from scoring.read_model import record_of
from scoring.services.rulings import rule_on_protest
from scoring.services.settling import leave_query
from scoring.services.sheets import let_lines_count
from scoring.services.tables import confirm_table, end_table, reopen_table
from scoring.services.totals import remove_totals, rule_on_totals, save_totals
from tests.stateful.machine import Machine, some_table, step
from tests.stateful.model.arithmetic import (
    balances,
    can_be,
    figures,
    hand_sums,
    read_out,
    totals_count,
)
from tests.stateful.model.facts import MCR, Totals
from tests.stateful.model.queries import ABOUT_TOTALS, at_issue, contested, queries


def has_totals(table):
    return bool(table.totals)


def is_confirmed(table):
    return bool(table.confirmed)


def under_protest(table):
    return "open" in table.protests.values()


class Tables(Machine):
    def new_totals(self, table):
        n = next(self.keys)
        agreeing = hand_sums(self.model, table)
        if self.game != MCR:
            won = self.model.rules["match_points"]
            possible = [(won, n % won), (n % won, won + 2), (won + 4, 0), (1, 1)]
            return self.pick([agreeing, agreeing, *possible, (won, won), (won, -1), (won + 6, 0)])
        return self.pick([agreeing, (n, 10, -10, -n), (n, n, n, -3 * n), (n, 0, 0, 0)])

    @step("closing", "sheet", when=some_table())
    def enter_totals(self):
        table = self.pick_table()
        points, barred = self.new_totals(table), not self.model.is_open(table)
        taken_over = sorted(key for key in table.sitters if key[1] > 1)
        shares = tuple((*key, 7 if self.game == MCR else 1) for key in taken_over if self.one_in(2))
        if not table.totals or (table.totals.points, table.totals.shares) != (points, shares):
            table.totals = Totals(points, shares)
            barred |= not can_be(self.model, table.totals)
        call, about = (save_totals, self.row(table), points), f"{table}, {points}, {shares}"
        self.write("enter totals", about, *call, shares=shares, barred=barred)

    @step("closing", "sheet", when=some_table(has_totals))
    def rule_on_totals(self):
        table = self.pick_table(has_totals)
        accepted, stands = self.pick([(False, True), (True, False), (False, False)])
        table.totals.stands = stands
        table.totals.accepted = (accepted or stands) and not balances(table.totals.points)
        ruling = {"accepted": accepted, "stands": stands}
        call = rule_on_totals, TotalsRow.objects.get(table=self.row(table))
        barred = not self.model.is_open(table)
        self.write("rule on totals", f"{table}, {ruling}", *call, **ruling, barred=barred)

    @step("closing", when=some_table(has_totals))
    def remove_totals(self):
        table = self.pick_table(has_totals)
        table.totals = None
        call = remove_totals, TotalsRow.objects.get(table=self.row(table))
        self.write("remove totals", table, *call, barred=not self.model.is_open(table))

    @step("closing", "sheet", "seating", "clock", when=some_table())
    def end_or_resume_table(self):
        table = self.pick_table()
        self.set_ended(table, not table.ended)

    def set_ended(self, table, ended):
        table.ended, barred = ended, not self.model.is_open(table)
        name = "end a table" if ended else "resume a table"
        self.write(name, table, end_table, self.row(table), ended=ended, barred=barred)

    @step("closing", "rulings", "phones", when=some_table(lambda table: not table.confirmed))
    def confirm_table(self):
        table = self.pick_table(lambda table: not table.confirmed)
        if not figures(self.model, table).finished and not self.one_in(4):
            self.set_ended(table, True)
            table = self.model.table(table.session, table.number)
        # Whoever confirms an empty table has read its figures out, which answers that query.
        table.confirmed = read_out(self.model, table)
        sure, possible = queries(self.model, table)
        verdict = {"barred": bool(sure) or not self.was_open(table), "doubtful": bool(possible)}
        self.write("confirm a table", table, confirm_table, self.row(table), **verdict)

    def was_open(self, table):
        return self.agreed.is_open(self.agreed.table(table.session, table.number))

    def raised(self, table):
        return sorted(queries(self.model, table).sure - {"waiting"})

    @step(when=lambda self: any(map(self.raised, self.model.tables)))
    def leave_query(self):
        table = self.pick_table(self.raised)
        kind = self.pick(self.raised(table))
        self.leave(table, kind)
        shown = verify(record_of(self.tournament))
        place = table.session, table.number, kind
        key = next(key_of(one) for one in shown if (one.session, one.table, one.code) == place)
        self.write("leave a query", f"{table}, {kind}", leave_query, self.tournament, key)

    def leave(self, table, kind):
        self.model.left |= {(table.session, table.number, kind, at_issue(self.model, table, kind))}

    def totals_differ(self, table):
        return "totals-differ" in self.raised(table) and not table.confirmed

    @step(when=lambda self: any(map(self.totals_differ, self.model.tables)))
    def let_the_hands_count(self):
        table = self.pick_table(self.totals_differ)
        if totals_count(self.model, table) or not figures(self.model, table).finished:
            table.ended = True
        table.totals.accepted = False
        for kind in set(self.raised(table)) & set(ABOUT_TOTALS):
            self.leave(table, kind)
        table.confirmed = read_out(self.model, table)
        sure, possible = queries(self.model, table)
        verdict = {"barred": bool(sure), "doubtful": bool(possible)}
        self.write("let the hands count", table, let_lines_count, self.row(table), **verdict)

    @step(when=some_table(is_confirmed), weight=8)
    def reopen_table(self):
        table = self.pick_table(is_confirmed)
        table.confirmed = None
        # What was said of the totals was said of the result that is now taken back.
        for kind in ABOUT_TOTALS if table.totals else ():
            at = at_issue(self.model, table, kind)
            self.model.left -= {(table.session, table.number, kind, at)}
        self.write("reopen a table", table, reopen_table, self.row(table))

    @step("closing", when=some_table())
    def lodge_protest(self):
        table, key = self.pick_table(), next(self.keys)
        table.protests[key] = "open"
        barred = self.model.sessions[table.session].state == "draft"
        self.write("protest", table, lodge_protest, self.row(table), str(key), barred=barred)

    @step("closing", when=some_table(under_protest))
    def decide_protest(self):
        table, upheld = self.pick_table(under_protest), self.one_in(2)
        key = min(key for key, state in table.protests.items() if state == "open")
        table.protests[key] = contested(self.model, table) if upheld else "rejected"
        call = rule_on_protest, Protest.objects.get(grounds=str(key))
        about = f"{table}, upheld {upheld}"
        self.write("decide a protest", about, *call, upheld=upheld, outcome="Heard.")
