"""Handing a seat over, and every second thought about it."""

from organising.services.hand_overs import hand_over
from tests.stateful.machine import Machine, some_table, step
from tests.stateful.model.facts import Sitter
from tests.stateful.steps.seating import gone


def changed_hands(table):
    return any(first > 1 for _, first in table.sitters)


def stints(table, seat):
    return {first: sitter for (at, first), sitter in sorted(table.sitters.items()) if at == seat}


def spans(stints):
    return set(zip(stints, [*list(stints)[1:], None], strict=True))


class HandOvers(Machine):
    @step("seating", "sheet", "closing", when=some_table())
    def hand_a_seat_over(self):
        model, table, seat = self.model, self.pick_table(), self.pick(self.model.seats)
        session, now = model.sessions[table.session], stints(table, seat)
        first = self.pick([1, *range(min(len(table.hands) + 1, 16), 1, -1)][:4])
        owner = now[1].for_player or now[1].player
        free = [n for n in model.players if not session.table_of(n) and n not in gone(model)]
        empty = [None] if all(sitter.player for sitter in now.values()) else []
        if not (newcomers := [n for n in [*free, *empty] if n != owner or first == 1]):
            return
        to = self.pick(newcomers)
        stands_in = owner not in (None, to)
        substitute = bool(to) and (stands_in or model.players[to].status == "substitute")
        if not substitute:
            session.byes -= {to}
        new = {n: sitter for n, sitter in now.items() if n < first}
        new[first] = Sitter(to, owner if stands_in else None, substitute)
        self.hand_over("hand a seat over", table, seat, to, first, new)

    @step("seating", "sheet", "closing", when=some_table(changed_hands), weight=4)
    def change_a_hand_over(self):
        table = self.pick_table(changed_hands)
        seat = self.pick(sorted(seat for seat, first in table.sitters if first > 1))
        now = stints(table, seat)
        *_, before, last = now
        kept = {first: sitter for first, sitter in now.items() if first != last}
        way, first = self.pick(["move", "take back", "return"]), last + self.pick([1, 2, -1])
        if way == "take back":
            self.hand_over("take back a hand-over", table, seat, now[before].player, last, kept)
        elif way == "move" and before < first <= 16:
            new = kept | {first: now[last]}
            self.hand_over("move a hand-over", table, seat, now[last].player, first, new)
        elif last < first <= 16 and now[1].player not in (None, now[last].player):
            new = now | {first: now[1]}
            self.hand_over("return to a seat", table, seat, now[1].player, first, new)

    def hand_over(self, name, table, seat, to, first, new):
        """`new` is who then has the seat from which hand."""
        same = {start for start, _ in spans(new) & spans(stints(table, seat))}
        table.sitters = {key: sitter for key, sitter in table.sitters.items() if key[0] != seat}
        table.sitters |= {(seat, start): sitter for start, sitter in new.items()}
        # A share of the totals was added up over certain hands, and is void for any others.
        if totals := table.totals:
            totals.shares = tuple(s for s in totals.shares if s[0] != seat or s[1] in same)
        call = hand_over, self.row(table), seat, self.player_row(to)
        about = f"{table}, seat {seat} to {to} from hand {first}"
        self.write(name, about, *call, from_hand=first, barred=bool(table.confirmed))
