"""Who sits where: seatings, byes and mended seats."""

from organising.seating.services import clear
from organising.services.byes import give_bye, take_bye
from organising.services.clock import unpublish
from organising.services.seats import publish_session, seat_session
from scoring.services.seats import mend_seats
from tests import factories as make
from tests.stateful.machine import Machine, some_table, step
from tests.stateful.model.facts import Sitter, Table
from tests.stateful.model.rulings import disqualified


def gone(model):
    withdrawn = {n for n, player in model.players.items() if player.status == "withdrawn"}
    return withdrawn | disqualified(model)


def seats_the_gone(model, session):
    return bool(gone(model) & {*session.byes, *(sitter.player for sitter in session.sitters)})


class Seating(Machine):
    @step("seating", "clock")
    def seat_session(self):
        number = self.pick(sorted(self.model.sessions))
        self.seat(number, self.pick(range(4)), self.pick([1, 0, 2]), publish=not self.one_in(3))

    def seat(self, number, turn, byes, publish):
        """The field sits down in order of number, starting `turn` places on."""
        model, size = self.model, len(self.model.seats)
        session = model.sessions[number]
        field = [n for n, p in model.players.items() if not p.status and n not in gone(model)]
        field = field[turn:] + field[:turn]
        count = min(self.most_tables, len(field) // size)
        chairs = [field[size * n : size * (n + 1)] for n in range(count)]
        barred, old = session.started, session.tables
        session.tables = {n: old.get(n) or Table(number, n) for n in range(1, count + 1)}
        for table, players in zip(session.tables.values(), chairs, strict=True):
            table.sitters = {(seat, 1): Sitter(player) for seat, player in enumerate(players)}
        session.byes = frozenset(field[size * count :][:byes])
        session.state = "published" if publish and chairs else "draft"
        self.write(
            "seat a session",
            f"{number}, {chairs}, byes {sorted(session.byes)}, {session.state}",
            seat_session,
            make.session(self.tournament, number),
            [[self.ids[player] for player in players] for players in chairs],
            byes=[self.ids[player] for player in session.byes],
            publish=publish,
            barred=barred,
        )

    @step("seating", "clock")
    def publish_or_unpublish(self):
        number, session, row = self.pick_session(lambda one: one.tables and not one.started)
        if session.state == "draft":
            session.state, barred = "published", seats_the_gone(self.model, session)
            self.write("publish", number, publish_session, row, barred=barred)
        else:
            session.state = "draft"
            self.write("unpublish", number, unpublish, row, barred=session.started)

    @step("seating", "clock")
    def clear_seating(self):
        number, session, _ = self.pick_session(lambda one: one.tables and not one.started)
        barred = session.started
        session.state, session.tables, session.byes = "draft", {}, frozenset()
        self.write("clear a seating", number, clear, self.tournament, number, barred=barred)

    @step("seating")
    def give_bye(self):
        number, session, row = self.pick_session()
        free = [n for n in self.model.players if not session.table_of(n)]
        player = self.pick([*free, 1])
        barred = bool(self.model.players[player].status or session.table_of(player))
        session.byes |= {player}
        call = give_bye, row, self.player_row(player)
        self.write("give a bye", f"session {number}, player {player}", *call, barred=barred)

    @step("seating", when=lambda self: any(s.byes for s in self.model.sessions.values()))
    def take_bye(self):
        sessions = sorted(self.model.sessions.items())
        number, player = self.pick((n, p) for n, session in sessions for p in sorted(session.byes))
        self.model.sessions[number].byes -= {player}
        call = take_bye, make.session(self.tournament, number), self.player_row(player)
        self.write("take back a bye", f"session {number}, player {player}", *call)

    @step("seating", "sheet", when=some_table())
    def mend_seats(self):
        """Two players sat in each other's chairs."""
        model, table, with_people = self.model, self.pick_table(), not self.one_in(2)
        other = self.pick(model.seats[1:])
        moved = {seat: seat for seat in model.seats} | {0: other, other: 0}
        one, two = table.player_at(0, 1), table.player_at(other, 1)
        table.sitters = {(moved[seat], n): sitter for (seat, n), sitter in table.sitters.items()}
        if with_people:
            for hand in table.hands.values():
                hand.result, *displaced = (
                    result | {name: moved[seat] for name, seat in model.seats_named(result).items()}
                    for result in (hand.result, *hand.displaced)
                )
                hand.displaced = tuple(displaced)
            if totals := table.totals:
                totals.points = tuple(totals.points[moved[seat]] for seat in model.seats)
                totals.shares = tuple(sorted((moved[s], *rest) for s, *rest in totals.shares))
        elif one and two:
            really = {one: two, two: one}
            for penalty in model.penalties.values():
                if penalty.hand and penalty.session == table.session:
                    penalty.player = really.get(penalty.player, penalty.player)
                    penalty.victim = really.get(penalty.victim, penalty.victim)
        players = [table.player_at(seat, 1) for seat in model.seats]
        call, barred = (mend_seats, self.row(table), players), not model.is_open(table)
        about = f"{table}, {players}, with the {'people' if with_people else 'chairs'}"
        self.write("mend seats", about, *call, with_people=with_people, barred=barred)
