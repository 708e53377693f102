"""The rules of following, which bind the second player once the stock is used up or closed."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.messages import Breach, gettext_noop
from games.sixtysix.cards import Card, Suit

FREE, TRUMP, FOLLOW, WIN = range(4)

_RULES = {
    "must-follow": gettext_noop(
        "With the stock used up or closed, a player must follow suit: "
        "%(card)s was played to %(led)s while holding %(held)s."
    ),
    "must-win": gettext_noop(
        "With the stock used up or closed, a player must win the trick if they can: "
        "%(card)s was played to %(led)s while holding %(held)s."
    ),
    "must-trump": gettext_noop(
        "With the stock used up or closed, a player without the suit must trump: "
        "%(card)s was played to %(led)s while holding %(held)s."
    ),
}


def duty(card: Card, led: Card, trumps: Suit) -> int:
    """A player must answer with a card of the highest duty that they hold."""
    if card.suit is led.suit:
        return WIN if card.beats(led, trumps) else FOLLOW
    return TRUMP if card.suit is trumps else FREE


def answers(hand: Iterable[Card], led: Card, trumps: Suit) -> list[Card]:
    duties = {card: duty(card, led, trumps) for card in hand}
    return [card for card in duties if duties[card] == max(duties.values())]


@dataclass
class Answer:
    """A card played under these rules. `held` grows as the player's hand comes to light."""

    move: int
    seat: int
    led: Card
    card: Card
    held: list[Card]

    def broken_rule(self, trumps: Suit) -> Breach | None:
        allowed = answers([self.card, *self.held], self.led, trumps)
        if self.card in allowed:
            return None
        if allowed[0].suit is not self.led.suit:
            code = "must-trump"
        else:
            code = "must-win" if self.card.suit is self.led.suit else "must-follow"
        return Breach(
            code, _RULES[code], card=str(self.card), led=str(self.led), held=str(allowed[0])
        )
