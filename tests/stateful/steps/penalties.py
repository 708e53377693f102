"""Giving and cancelling penalties, with what a dead hand means for a win."""

from fractions import Fraction

from games.fouls import Foul
from penalties.models import Penalty as PenaltyRow
from penalties.services.rulings import cancel_penalty
from scoring.services.rulings import give_penalty
from tests.stateful.machine import Machine, some_table, step
from tests.stateful.model.facts import MCR, Penalty
from tests.stateful.model.rulings import dead_rulings
from tests.stateful.model.sheet import voiding


class Penalties(Machine):
    def new_penalty(self, table):
        player = self.pick(table.players)
        hand = self.pick([*range(min(len(table.hands) + 1, 16), 0, -1)][:4])
        victim = next(other for other in table.players if other != player)
        mahjong = [
            {"offence": "late-claim", "hand": hand},
            {"offence": "false-hu-under-8", "hand": hand},
            {"offence": "false-set-mended", "hand": hand},
            {"offence": "late-claim"},
            {"offence": "obstruction", "points": 15},
            {"offence": "late-arrival", "minutes": 12},
            {"offence": "late-arrival", "minutes": 20},
            {"offence": "other", "points": 3, "table_points": 1},
            {"offence": "other", "points": 3, "session": None},
            {"offence": "disqualified"},
        ]
        if self.model.rules["book"] != "ema":
            paid = {"offence": "opponent-tile-exposed", "points": 5, "victim": victim}
            mahjong.append(paid | {"hand": hand})
        cards = [
            {"offence": "deduction", "points": 2, "hand": hand},
            {"offence": "warning", "hand": hand},
            {"offence": "deduction", "points": 1, "session": None},
            {"offence": "forfeit"},
            {"offence": "disqualified"},
        ]
        given = self.pick(mahjong if self.game == MCR else cards)
        return Penalty(**{"player": player, "session": table.session} | given)

    @step("rulings", "sheet", "closing", "seating", when=some_table())
    def penalise(self):
        table = self.pick_table()
        self.give(table, self.new_penalty(table))

    @step("rulings", when=lambda self: self.game == MCR and self.model.tables, weight=5)
    def rule_a_hand_dead(self):
        """Mostly for its winner, or for someone who won a hand there once."""
        table = self.pick_table()
        wins = {
            (hand.number, hand.result["winner"])
            for model in (self.model, *(change.before for change in self.history[-3:]))
            if (then := model.table(table.session, table.number))
            for hand in then.sheet[-3:]
            if hand.result["winner"] is not None
        }
        number, seat = self.pick(sorted(wins, reverse=True) or [(1, 0)])
        if player := table.player_at(seat, number):
            offence = self.pick(["false-hu-under-8", "wrong-tile-count"])
            self.give(table, Penalty(offence, player, table.session, number))

    def give(self, table, penalty):
        key, name, win_stands = next(self.keys), "give a penalty", None
        self.model.penalties[key] = penalty
        barred = bool(table.confirmed and penalty.session)
        hand = table.hand_id(penalty.hand)
        result = table.hands[hand].result if hand else {}
        if any(one is penalty for one in dead_rulings(self.model, table, penalty.hand, result)):
            win_stands = self.pick([False, True, False, None])
            if earlier := voiding(self.model, table, hand, result):
                penalty.voids, penalty.frees = hand, earlier[0].frees
            elif win_stands:
                name, penalty.lets_stand = "let a win stand", hand
            else:
                in_play = penalty.hand == len(table.hands) and not (table.ended or table.totals)
                penalty.voids, penalty.frees = hand, in_play
                name = "void the last win" if in_play else "void a win"
                barred |= win_stands is None
        foul = Foul(
            0,
            penalty.offence,
            self.ids[penalty.player],
            session=penalty.session,
            hand=penalty.hand,
            points=penalty.points,
            table_points=penalty.table_points and Fraction(penalty.table_points),
            victim=self.ids.get(penalty.victim),
            minutes=penalty.minutes,
            note=str(key),
        )
        call = give_penalty, self.tournament, foul
        if self.write(name, describe(penalty), *call, win_stands=win_stands, barred=barred):
            self.try_out(self.cancel, key)

    @step("rulings", "sheet", "closing", when=lambda self: self.model.standing_penalties)
    def cancel_penalty(self):
        standing = [key for key, p in self.model.penalties.items() if not p.cancelled]
        self.cancel(self.pick(standing))

    def cancel(self, key):
        penalty = self.model.penalties[key]
        penalty.cancelled, table = True, self.model.table_of(penalty)
        name = "cancel a void" if penalty.voids else "cancel a penalty"
        call = cancel_penalty, PenaltyRow.objects.get(note=str(key))
        self.write(name, describe(penalty), *call, barred=bool(table and table.confirmed))


def describe(penalty):
    return ", ".join(f"{name} {value}" for name, value in vars(penalty).items() if value)
