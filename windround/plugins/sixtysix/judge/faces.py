"""The cards as a page draws and names them, in French or German suits."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from games.sixtysix.cards import RANK_NAMES, SUIT_NAMES, Card, Rank

# Each suit has a whole phrase, because some languages inflect its name.
_CARD_NAMES = {
    "Clubs": gettext_noop("%(rank)s of Clubs"),
    "Spades": gettext_noop("%(rank)s of Spades"),
    "Hearts": gettext_noop("%(rank)s of Hearts"),
    "Diamonds": gettext_noop("%(rank)s of Diamonds"),
    "Acorns": gettext_noop("%(rank)s of Acorns"),
    "Leaves": gettext_noop("%(rank)s of Leaves"),
    "Bells": gettext_noop("%(rank)s of Bells"),
}


@dataclass(frozen=True)
class Face:
    code: str
    suit: str  # names its sign in the sprite
    letter: str
    name: str
    figure: str  # which picture it has


def face(card: Card, suits: str) -> Face:
    german = suits == "german"
    letters = {
        Rank.ACE: pgettext("an ace’s letter", "A"),
        Rank.KING: pgettext("a king’s letter", "K"),
        Rank.QUEEN: "O" if german else pgettext("a queen’s letter", "Q"),
        Rank.JACK: "U" if german else pgettext("a jack’s letter", "J"),
    }
    figures = {
        Rank.KING: "king",
        Rank.QUEEN: "ober" if german else "queen",
        Rank.JACK: "unter" if german else "jack",
    }
    return Face(
        str(card),
        f"{suits}-{card.suit}",
        letters.get(card.rank, card.rank),
        _(_CARD_NAMES[SUIT_NAMES[suits][card.suit]]) % {"rank": _(RANK_NAMES[suits][card.rank])},
        figures.get(card.rank, ""),
    )
