"""One deal, move by move. It works with open cards, and with hands that nobody wrote down."""

from collections.abc import Sequence

from games.messages import Breach, gettext_noop
from games.sixtysix.cards import Card, Suit
from games.sixtysix.deals import SEATS, check_seat, other
from games.sixtysix.following import Answer, answers
from games.sixtysix.layout import Hands, Layout
from games.sixtysix.moves import Action, Move
from games.sixtysix.rulebook import Rulebook
from games.sixtysix.verdict import Close, Count, Position, Verdict, count_of

_FOULS = {
    "out-of-turn": gettext_noop("It was the other player's turn."),
    "not-on-lead": gettext_noop(
        "Only the player on lead may exchange, marry or close, and only between tricks."
    ),
    "stock-not-open": gettext_noop(
        "Nobody may exchange or close once the stock is gone or closed."
    ),
    "exchange-without-trick": gettext_noop("A player must have won a trick to exchange."),
    "exchange-without-card": gettext_noop("The exchange needs the lowest trump in hand."),
    "late-marriage": gettext_noop("No marriage is made after the stock is used up or closed."),
    "marriage-without-pair": gettext_noop("A marriage needs the king and queen of a suit in hand."),
    "already-drawn": gettext_noop("A close before the draw must come straight after a trick."),
}


class Foul(Breach):
    """A move that could be made at a table, but that the rules forbid."""


class Play:
    """A revoke is let through and kept in `answers`, as it often shows only tricks later."""

    def __init__(
        self,
        rules: Rulebook,
        face_up: Card,
        *,
        leader: int,
        hands: Hands = ((), ()),
        stock: Sequence[Card] = (),
    ) -> None:
        check_seat(leader)
        self.rules = rules
        self.layout = Layout(rules.deck, face_up, hands, stock)
        self.trumps = face_up.suit
        self.lowest_trump = Card(rules.deck.lowest, self.trumps)
        self.leader = leader
        self.led: Card | None = None
        self.won: tuple[list[Card], list[Card]] = ([], [])
        self.marriages: tuple[list[Suit], list[Suit]] = ([], [])
        self.close: Close | None = None
        self.claimant: int | None = None
        self.answers: list[Answer] = []
        self.moves: list[Move] = []  # each with its seat
        # The draw waits for the next move, since the trick's winner may close before it.
        self.draw_due = False

    @property
    def turn(self) -> int:
        return other(self.leader) if self.led else self.leader

    @property
    def stock_open(self) -> bool:
        return bool(self.layout.stock) and not self.close

    @property
    def played_out(self) -> bool:
        return not any(self.layout.hands)

    @property
    def position(self) -> Position:
        return Position(self.rules, (self.count(0), self.count(1)), self.close)

    @property
    def verdict(self) -> Verdict | None:
        if self.claimant is not None:
            return self.position.claimed(self.claimant)
        return self.position.played_out(self.leader) if self.played_out else None

    def count(self, seat: int) -> Count:
        last = self.played_out and not self.close and seat == self.leader
        bonus = self.rules.deck.last_trick if last else 0
        return count_of(self.won[seat], self.marriages[seat], self.trumps, bonus)

    def mover(self, move: Move) -> int:
        if move.seat is not None:
            return move.seat
        return self.turn if move.card else self.leader

    def draw(self) -> None:
        if self.draw_due:
            self.layout.draw(self.leader)
            self.draw_due = False

    def show(self, seat: int, card: Card) -> None:
        """Nobody draws after a bound answer, so a card seen now was held at each of them."""
        self.layout.show(seat, card)
        for answer in self.answers:
            if answer.seat == seat and card not in answer.held:
                answer.held.append(card)

    def allowed_cards(self) -> list[Card]:
        """The known cards that the player in turn may play, once the draw is made."""
        hand = self.layout.known(self.turn)
        return answers(hand, self.led, self.trumps) if self.led and not self.stock_open else hand

    def foul(self, move: Move) -> str | None:
        """The code of the rule that forbids this move now, the rules of following aside."""
        seat = self.mover(move)
        if move.action is Action.OUT:
            return None
        if move.action is Action.PLAY:
            return None if seat == self.turn else "out-of-turn"
        if self.led or seat != self.leader:
            return "not-on-lead"
        if move.card:
            if not (self.stock_open or self.rules.late_marriages):
                return "late-marriage"
            spouse = move.card.spouse
            return (
                None if spouse and self.layout.may_hold(seat, spouse) else "marriage-without-pair"
            )
        if not self.stock_open:
            return "stock-not-open"
        if move.action is Action.EXCHANGE:
            if not self.won[seat]:
                return "exchange-without-trick"
            if not self.layout.may_hold(seat, self.lowest_trump):
                return "exchange-without-card"
        return "already-drawn" if move.action is Action.CLOSE_EARLY and not self.draw_due else None

    def make(self, move: Move) -> None:
        """Raises Foul for a forbidden move, and Breach for one that cannot have happened."""
        seat = self.mover(move)
        check_seat(seat)
        if self.claimant is not None or (self.played_out and move.action is not Action.OUT):
            raise Breach("deal-over", gettext_noop("The deal is already over."))
        if move.action not in (Action.CLOSE_EARLY, Action.OUT):
            self.draw()
        if code := self.foul(move):
            raise Foul(code, _FOULS[code])
        if move.card:
            self.show(seat, move.card)
            if move.action is Action.MARRY and move.card.spouse:
                self.show(seat, move.card.spouse)
                self.marriages[seat].append(move.card.suit)
            self._play(seat, move.card)
        elif move.action is Action.EXCHANGE:
            self.layout.exchange(seat, self.lowest_trump)
        elif move.action is Action.OUT:
            self.claimant = seat
        else:
            self.close = Close(seat, self.count(other(seat)))
            self.draw_due = False
        self.moves.append(Move(move.action, move.card, seat))

    def _play(self, seat: int, card: Card) -> None:
        self.layout.hands[seat].remove(card)
        if self.led is None:
            self.led = card
            return
        if not self.stock_open:
            held = self.layout.known(seat)
            self.answers.append(Answer(len(self.moves) + 1, seat, self.led, card, held))
        if card.beats(self.led, self.trumps):
            self.leader = seat
        self.won[self.leader].extend((self.led, card))
        self.led = None
        self.draw_due = self.stock_open

    def show_hands(self, hands: Hands) -> None:
        """The players lay down what they still hold."""
        for seat in SEATS:
            for card in hands[seat]:
                self.show(seat, card)
        for seat, card in self.layout.deduced():
            self.show(seat, card)
