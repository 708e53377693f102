"""Phones that go offline and send their queues later, and the desk that gets what is left."""

from copy import deepcopy
from functools import cached_property

from scoring.models import Referral as ReferralRow
from scoring.read_model import record_of
from scoring.services.referrals import dismiss_referral, take_referral
from tests.stateful.comparing import stored_rows
from tests.stateful.machine import step
from tests.stateful.model.facts import MCR, Penalty, Referral
from tests.stateful.phone import Phone, signed_in
from tests.stateful.steps.hands import Hands
from tournament.errors import Refused
from tournament.rights import CONSOLE


def waiting(machine):
    return [key for key, referral in machine.model.referrals.items() if referral.waiting]


class Phones(Hands):
    def __init__(self):
        super().__init__()
        self.offline = []

    @cached_property
    def client(self):
        return signed_in(self.referee)

    def reachable(self, table):
        return self.model.sessions[table.session].state != "draft"

    def by_players(self, table, number, result):
        seats = self.model.seats_named(result)
        return result | {name: table.player_at(seat, number) for name, seat in seats.items()}

    def by_seats(self, table, number, content):
        """None if someone whom it names does not play that hand."""
        players, named = table.players_in(number), self.model.seats_named(content)
        if set(named.values()) <= set(players):
            return content | {name: players.index(player) for name, player in named.items()}
        return None

    @step(
        "phones",
        when=lambda self: len(self.offline) < 2 and any(map(self.reachable, self.model.tables)),
        weight=6,
    )
    def work_offline(self):
        table = self.pick_table(self.reachable)
        phone = Phone(self.client, table.session, table.number, old=self.one_in(4))
        phone.saw, phone.about = deepcopy(table), None
        if phone.hands and not phone.old and self.one_in(2):
            self.queue_a_change(phone, table, self.pick(range(len(phone.hands), 0, -1)[:3]))
        else:
            for _ in range(self.pick([1, 2, 3])):
                number, result = len(phone.hands) + 1, self.new_result(draws=False)
                if None not in table.players_in(number):
                    phone.enter(self.by_players(table, number, result))
        self.story.append(f"offline: {table}, {[brief(entry) for entry in phone.queue]}")
        self.offline += [phone] if phone.queue else []

    def queue_a_change(self, phone, table, number):
        hand, phone.about = phone.hands[number - 1], table.hand_id(number)
        naming, seen = {"hand": hand["id"], "was": hand["content"]}, hand["version"]
        kind = self.pick(["result", "remove", "penalty"])
        if kind == "penalty":
            foul = {"offence": "late-claim" if self.game == MCR else "warning", "hand": number}
            foul |= {"player": self.pick(table.players)}
            phone.add(kind, {"hand": hand["id"]}, foul=foul)
        elif kind == "remove":
            phone.add(kind, naming, number=number, seen=seen)
        elif None not in table.players_in(number):
            content = self.by_players(table, number, self.new_result(draws=False))
            phone.add(kind, naming, number=number, seen=seen, content=content)

    @step("phones", when=lambda self: self.offline, weight=8)
    def send_an_entry(self):
        phone = self.pick(self.offline)
        if foul := phone.queue[0].get("foul"):
            foul["note"] = str(next(self.keys))
        entry, table = phone.queue[0], self.model.table(*phone.place.values())
        quiet = table is not None and table == phone.saw and not self.model.final
        answer, word = phone.send(), None
        if answer["outcome"] == "stop":
            assert stored_rows() == self.rows, "An entry that was stopped changed something"
            choices = [] if phone.old else answer.get("clash", {}).get("choices", [])
            choice = self.pick(choices or [{"word": "to_desk", "changes": {"give_up": "desk"}}])
            word, answer = choice["word"], phone.send(choice["changes"])
            self.reach(f"clash: {word}")
            if answer["outcome"] == "stop":
                assert answer["code"] != "conflict", f"The choice {word} led to the same clash"
                answer = phone.send({"give_up": "desk"})
        self.story.append(f"send: {brief(entry)}, {word}: {answer['outcome']} {answer.get('code')}")
        if answer["outcome"] == "desk" or word == "keep_theirs":
            if quiet and entry["kind"] == "result":
                self.check_not_ordinary(table, entry)
            self.refer(entry, waiting=answer["outcome"] == "desk")
            name = "send an entry to the desk"
        else:
            name = self.save(phone, table, entry, answer, word)
            assert not self.model.final or self.model == self.agreed, "Saved while final"
        self.agree(name)
        assert phone.post(entry)["outcome"] == answer["outcome"], "A repeat was answered otherwise"
        assert stored_rows() == self.rows, "An entry that was sent twice was taken twice"
        phone.saw = deepcopy(table) if quiet and name == "send a hand" else None
        self.offline = [phone for phone in self.offline if phone.queue]

    def check_not_ordinary(self, table, entry):
        """Nobody else has touched the table, so only the rules can be against this hand."""
        number = entry["number"]
        if result := self.by_seats(table, number, entry["content"]):
            verdict = self.judge(table, number, result, *self.lines(table)[number - 1 : number])
            assert any(verdict.values()), "An ordinary hand from a phone was not saved"

    def refer(self, entry, waiting):
        pk = ReferralRow.objects.latest("id").pk
        self.model.referrals[pk] = Referral(
            entry["session"], entry["table"], entry.get("content"), waiting
        )

    def save(self, phone, table, entry, answer, word):
        """A change must reach the hand that the phone meant, wherever that is now."""
        meant = table.hands.get(phone.about)
        if entry["kind"] == "penalty":
            foul = entry["foul"]
            assert meant, "A penalty was put on another hand than the one that was meant"
            penalty = Penalty(foul["offence"], foul["player"], table.session, meant.number)
            self.model.penalties[int(foul["note"])] = penalty
            return "send a penalty"
        if entry["kind"] == "remove":
            assert not (meant and self.take_out(table, meant.number)["barred"])
            return "send a removal"
        number = [hand["id"] for hand in answer["tables"][0]["hands"]].index(answer["hand"]) + 1
        if phone.about:
            assert meant and meant.number == number, "Another hand than the one meant was corrected"
        self.place(table, number, entry["content"], replaces=phone.about or word == "use_mine")
        return "send a correction" if phone.about else "send a hand"

    def place(self, table, number, content, replaces):
        result = self.by_seats(table, number, content)
        assert result, "A result was given to someone else than the players that it names"
        if replaces or number > len(self.lines(table)):
            verdict = self.write_line(table, number, result)
        else:
            verdict = self.put_in(table, number, result)
        assert not verdict["barred"], "A result was taken against the rules"

    @step("phones", "closing", when=waiting, weight=4)
    def settle_a_referral(self):
        key = self.pick(waiting(self))
        referral, row = self.model.referrals[key], ReferralRow.objects.get(pk=key)
        referral.waiting = False
        if referral.content is None or self.one_in(3):
            self.write("dismiss a referral", referral, dismiss_referral, row)
            return
        beside = self.one_in(2)
        self.story.append(f"take a referral: {referral}, beside {beside}")
        try:
            take_referral(row, by=CONSOLE, beside=beside)
        except Refused as refusal:
            self.story[-1] += f" (refused: {refusal.code})"
            assert stored_rows() == self.rows, "A referral that was refused changed something"
            referral.waiting = True
            return
        # The desk is shown the line before it takes the entry, so any line will do.
        table = self.model.table(referral.session, referral.table)
        shown = record_of(self.tournament).table(table.session, table.number).play.results
        [number] = [
            n for n, one in enumerate(shown, 1) if one == self.by_seats(table, n, referral.content)
        ]
        self.place(table, number, referral.content, replaces=not beside)
        self.agree("take a referral")


def brief(entry):
    told = ("kind", "number", "content", "foul", "hand", "follows")
    return [entry[name] for name in told if name in entry]
