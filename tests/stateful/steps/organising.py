"""The organiser's writes: the clock, sessions, the field, the rulebook, and making final."""

from fractions import Fraction

from organising.services import clock, entrants, programme, setup
from scoring.services.finals import reopen
from tests import factories as make
from tests.stateful.machine import Machine, step
from tests.stateful.model.arithmetic import figures, read_out
from tests.stateful.model.facts import MCR, Player, Session
from tests.stateful.model.queries import queries
from tests.stateful.model.rulings import RULEBOOKS
from tests.stateful.model.standings import standings
from tests.stateful.steps.seating import seats_the_gone

MCR_SETTINGS = [
    {"base": 10},
    {"table_points": (6, 3, 1, 0)},
    {"bye": Fraction(2)},
    {"ladder_paid": False},
    {"ladder_together": True},
]
CARD_SETTINGS = [{"match_points": 3}, {"match_points": 9}, {"draws_carry": False}]


def running(machine):
    return [n for n, session in machine.model.sessions.items() if session.state == "running"]


def published_tables(model):
    return [table for table in model.tables if model.sessions[table.session].state != "draft"]


class Organising(Machine):
    @step("clock", weight=6)
    def start_clock(self):
        number, session, row = self.pick_session(lambda one: one.state == "published")
        barred = session.state in ("draft", "ended")
        barred |= not session.started and seats_the_gone(self.model, session)
        session.state, session.clock_ran = "running", True
        self.write("start the clock", number, clock.start, row, barred=barred)

    @step("clock", when=running)
    def pause_or_resume_clock(self):
        [number] = running(self)
        session, row = self.model.sessions[number], make.session(self.tournament, number)
        session.paused = not session.paused
        self.write("pause or resume", number, clock.pause if session.paused else clock.resume, row)

    @step("clock", when=running, weight=6)
    def end_session(self):
        [number] = running(self)
        session = self.model.sessions[number]
        session.state, session.paused = "ended", False
        self.write("end a session", number, clock.end, make.session(self.tournament, number))

    @step("clock", when=lambda self: len(self.model.sessions) < 4)
    def add_session(self):
        number = len(self.model.sessions) + 1
        self.model.sessions[number] = Session()
        self.write("add a session", number, programme.add_session, self.tournament)

    @step("clock")
    def remove_session(self):
        number = len(self.model.sessions)
        barred = self.model.sessions.pop(number).started or number == 1
        call = programme.remove_session, make.session(self.tournament, number)
        self.write("remove a session", number, *call, barred=barred)

    @step("seating")
    def withdraw_or_reinstate(self):
        players = self.model.players
        number = self.pick(n for n, player in players.items() if player.status != "substitute")
        row, strike = self.player_row(number), self.one_in(3)
        if players[number].status:
            players[number] = Player()
            self.write("reinstate", number, entrants.reinstate, row)
        else:
            players[number] = Player("withdrawn", strike)
            self.write("withdraw", f"{number}, {strike=}", entrants.withdraw, row, strike=strike)

    @step("closing", "rulings", weight=1)
    def change_rulebook(self):
        model = self.model
        if self.game == MCR and self.one_in(2):
            change, service = self.pick(["ema", "green-book", "club"]), setup.take_rulebook
            model.rules = RULEBOOKS[change]
        else:
            change = self.pick(MCR_SETTINGS if self.game == MCR else CARD_SETTINGS)
            model.rules, service = model.rules | change, setup.change_rules
        name = "change the rulebook"
        for table in model.tables:
            if table.confirmed and table.confirmed != read_out(model, table):
                name, table.confirmed = "reopen by changing the rulebook", None
        self.write(name, change, service, self.tournament, change)

    @step("closing", "clock", when=lambda self: not self.model.final)
    def make_final(self):
        if not self.one_in(4):
            for table in published_tables(self.model):
                if not figures(self.model, table).finished:
                    self.set_ended(self.model.table(table.session, table.number), True)
        model, tables = self.model, published_tables(self.model)
        barred = not tables or any(
            not figures(model, table).finished or "open" in table.protests.values()
            for table in tables
        )
        barred |= any(queries(model, table).sure for table in model.tables)
        doubtful = any(queries(model, table).possible for table in model.tables)
        # Penalties and entries that a reseating has left without a table are queries too.
        doubtful |= any(p.session and not model.table_of(p) for p in model.standing_penalties)
        barred |= any(referral.waiting for referral in model.referrals.values())
        for number in running(self):
            model.sessions[number].state, model.sessions[number].paused = "ended", False
        model.final = standings(model)
        call = clock.close_tournament, self.tournament
        self.write("make final", "", *call, barred=barred, doubtful=doubtful)

    @step(when=lambda self: self.model.final, weight=20)
    def reopen_tournament(self):
        self.model.final = None
        self.write("reopen the tournament", "", reopen, self.tournament, reason="A late protest.")
