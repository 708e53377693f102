"""What the judge is told. All of it is in the page's address, so a case can be passed on."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.sixtysix.cards import SUIT_NAMES, Card, Suit, read_card, read_cards, split
from games.sixtysix.count import Pile
from games.sixtysix.rulebook import Rulebook
from windround.plugins.sixtysix.judge.faces import Face, face

LONGEST_MOVES = 1000  # characters


@dataclass(frozen=True)
class Case:
    """Seats are 1 and 2 in the address. A choice that is not on offer counts as not made."""

    query: QueryDict
    rules: Rulebook
    names: Sequence[str]
    usual_leader: int = 0

    @property
    def replaying(self) -> bool:
        return self.query.get("mode") == "replay"

    @property
    def suits(self) -> str:
        return "german" if self.query.get("suits") == "german" else "french"

    def seat(self, name: str) -> int | None:
        return {"1": 0, "2": 1}.get(self.query.get(name, ""))

    @property
    def leader(self) -> int:
        chosen = self.seat("leader")
        return self.usual_leader if chosen is None else chosen

    @property
    def trumps(self) -> Suit | None:
        return self._suit("trumps")

    @property
    def shown_last(self) -> Suit | None:
        """The marriage that, by the referee's word, was shown just as the deal stopped."""
        return self._suit("shown")

    def _suit(self, name: str) -> Suit | None:
        return next((suit for suit in Suit if suit == self.query.get(name)), None)

    def cards(self, name: str) -> tuple[Card, ...]:
        return read_cards(" ".join(self.query.getlist(name)))

    def pile(self, name: str) -> Pile:
        shown = self.query.getlist(f"{name}-marriages")
        return Pile(self.cards(name), [suit for suit in Suit if suit in shown])

    @property
    def face_up(self) -> Card | None:
        return read_card(text) if (text := self.query.get("face-up")) else None

    @cached_property
    def moves(self) -> str:
        """With the key that was just pressed, where no script has added it already."""
        words = split(self.query.get("moves", "")[:LONGEST_MOVES])
        pressed = self.query.get("add", "")[:20]
        if pressed == "back":
            return " ".join(words[:-1])
        if self.query.get("marry") and pressed[:1] in ("K", "Q"):
            pressed = f"marry-{pressed}"
        return " ".join([*words, pressed]).strip()

    @cached_property
    def pack(self) -> list[list[Face]]:
        by_suit = groupby(self.rules.deck.cards, lambda card: card.suit)
        return [[face(card, self.suits) for card in cards] for _suit, cards in by_suit]

    @property
    def suit_names(self) -> list[tuple[str, str]]:
        return [(suit.value, _(name)) for suit, name in SUIT_NAMES[self.suits].items()]

    @property
    def counts_at_close(self) -> bool:
        return self.rules.count_after_close == "closing"

    def _group(self, name: str, seat: int = 0) -> dict[str, object]:
        return {
            "field": name,
            "seat": str(seat + 1),
            "name": self.names[seat],
            "cards": split(" ".join(self.query.getlist(name)).upper()),
            "marriages": self.query.getlist(f"{name}-marriages"),
        }

    @property
    def groups(self) -> dict[str, object]:
        """What is ticked in each of the form's packs."""
        return {
            "tricks": [self._group(f"tricks{seat + 1}", seat) for seat in (0, 1)],
            "left": [self._group(f"left{seat + 1}", seat) for seat in (0, 1)],
            "at_close": self._group("at-close"),
            "face_up": self._group("face-up"),
        }
