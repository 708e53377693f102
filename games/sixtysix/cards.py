"""The cards, the two packs, and how cards are written: AH, 10S, QD."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from games.messages import Breach, gettext_noop


class Suit(StrEnum):
    CLUBS = "C"
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"


class Rank(StrEnum):
    ACE = "A"
    TEN = "10"
    KING = "K"
    QUEEN = "Q"
    JACK = "J"
    NINE = "9"


POINTS = dict(zip(Rank, (11, 10, 4, 3, 2, 0), strict=True))

SUIT_NAMES = {
    "french": {
        Suit.CLUBS: gettext_noop("Clubs"),
        Suit.SPADES: gettext_noop("Spades"),
        Suit.HEARTS: gettext_noop("Hearts"),
        Suit.DIAMONDS: gettext_noop("Diamonds"),
    },
    "german": {
        Suit.CLUBS: gettext_noop("Acorns"),
        Suit.SPADES: gettext_noop("Leaves"),
        Suit.HEARTS: gettext_noop("Hearts"),
        Suit.DIAMONDS: gettext_noop("Bells"),
    },
}
_FRENCH_RANKS = {
    Rank.ACE: gettext_noop("Ace"),
    Rank.TEN: gettext_noop("Ten"),
    Rank.KING: gettext_noop("King"),
    Rank.QUEEN: gettext_noop("Queen"),
    Rank.JACK: gettext_noop("Jack"),
    Rank.NINE: gettext_noop("Nine"),
}
RANK_NAMES = {
    "french": _FRENCH_RANKS,
    "german": _FRENCH_RANKS | {Rank.QUEEN: gettext_noop("Ober"), Rank.JACK: gettext_noop("Unter")},
}


@dataclass(frozen=True)
class Card:
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    @property
    def points(self) -> int:
        return POINTS[self.rank]

    @property
    def spouse(self) -> "Card | None":
        """The other half of a marriage, for a king or a queen."""
        other = {Rank.KING: Rank.QUEEN, Rank.QUEEN: Rank.KING}.get(self.rank)
        return Card(other, self.suit) if other else None

    def beats(self, led: "Card", trumps: Suit) -> bool:
        # Within a suit, the cards rank in the order of their points.
        return self.points > led.points if self.suit is led.suit else self.suit is trumps


@dataclass(frozen=True)
class Pack:
    lowest: Rank  # in trumps, the card that may be exchanged
    hand: int
    last_trick: int
    last_trick_wins: bool

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        ranks = [rank for rank in Rank if POINTS[rank] >= POINTS[self.lowest]]
        return tuple(Card(rank, suit) for suit in Suit for rank in ranks)

    @property
    def tricks(self) -> int:
        return 2 * self.hand

    @property
    def points(self) -> int:
        """What a deal that was never closed holds, marriages aside."""
        return len(Suit) * sum(POINTS.values()) + self.last_trick

    def check(self, cards: Iterable[Card]) -> None:
        """Refuse cards that cannot all have come from one pack."""
        seen = set()
        for card in cards:
            if card.points < POINTS[self.lowest]:
                text = gettext_noop("%(card)s is not in this pack, which has no nines.")
                raise Breach("not-in-pack", text, card=str(card))
            if card in seen:
                text = gettext_noop("%(card)s appears twice, but the pack has only one.")
                raise Breach("card-twice", text, card=str(card))
            seen.add(card)


PACKS = {
    "sixty-six": Pack(Rank.NINE, hand=6, last_trick=10, last_trick_wins=False),
    "schnapsen": Pack(Rank.JACK, hand=5, last_trick=0, last_trick_wins=True),
}

# T is a ten, and O and U are the Ober and Unter. Phones add a selector to the suit signs.
_SPELLINGS = str.maketrans(
    dict(zip("♣♧♠♤♥♡♦♢OU", "CCSSHHDDQJ", strict=True)) | {"T": "10", "\ufe0f": "", "\ufe0e": ""}
)
_CARDS = {
    spelling: card
    for card in PACKS["sixty-six"].cards
    for spelling in (str(card), f"{card.suit}{card.rank}")
}


def read_card(text: str) -> Card:
    card = _CARDS.get(text.strip().upper().translate(_SPELLINGS))
    if card is None:
        message = gettext_noop(
            "“%(text)s” is not a card. Write A, 10, K, Q, J or 9, then C, S, H or D, as in 10H."
        )
        raise Breach("unknown-card", message, text=text[:20])
    return card


def split(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def read_cards(text: str) -> tuple[Card, ...]:
    return tuple(read_card(word) for word in split(text))


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
