"""Where the cards are, as far as anybody knows. A card not yet seen is None."""

from collections.abc import Sequence

from games.messages import Breach, gettext_noop
from games.sixtysix.cards import Card, Pack
from games.sixtysix.deals import SEATS, other

Hands = tuple[Sequence[Card], Sequence[Card]]


def _padded(cards: Sequence[Card], size: int) -> list[Card | None]:
    if len(cards) > size:
        text = gettext_noop("%(given)s cards are given where only %(size)s are dealt.")
        raise Breach("too-many-cards", text, given=len(cards), size=size)
    return [*cards, *[None] * (size - len(cards))]


class Layout:
    def __init__(self, pack: Pack, face_up: Card, hands: Hands, stock: Sequence[Card]) -> None:
        pack.check([face_up, *hands[0], *hands[1], *stock])
        self.hands = [_padded(hand, pack.hand) for hand in hands]
        # From the top down, so the face-up card is drawn last.
        self.stock = [*_padded(stock, pack.tricks - 1), face_up]
        placed = {face_up, *hands[0], *hands[1], *stock}
        self.unseen = [card for card in pack.cards if card not in placed]

    def known(self, seat: int) -> list[Card]:
        return [card for card in self.hands[seat] if card]

    def may_hold(self, seat: int, card: Card) -> bool:
        return card in self.hands[seat] or (card in self.unseen and None in self.hands[seat])

    def show(self, seat: int, card: Card) -> None:
        """The card turns out to be in this hand."""
        if not self.may_hold(seat, card):
            text = gettext_noop("%(card)s cannot be in that player's hand at this point.")
            raise Breach("not-in-hand", text, card=str(card))
        if card in self.unseen:
            self.unseen.remove(card)
            self.hands[seat][self.hands[seat].index(None)] = card

    def deduced(self) -> list[tuple[int, Card]]:
        """With the stock gone and one hand known, the other holds all that is unseen."""
        return [
            (other(seat), card)
            for seat in SEATS
            if not self.stock and None not in self.hands[seat]
            for card in self.unseen
        ]

    def draw(self, first: int) -> None:
        for seat in (first, other(first)):
            self.hands[seat].append(self.stock.pop(0))

    def exchange(self, seat: int, card: Card) -> None:
        self.show(seat, card)
        hand = self.hands[seat]
        hand[hand.index(card)], self.stock[-1] = self.stock[-1], card
