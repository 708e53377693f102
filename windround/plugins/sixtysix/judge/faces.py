"""The cards as a page draws and names them, in French or German suits."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.sixtysix.cards import RANK_NAMES, SUIT_NAMES, Card, Rank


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
    names = {"rank": _(RANK_NAMES[suits][card.rank]), "suit": _(SUIT_NAMES[suits][card.suit])}
    return Face(
        str(card),
        f"{suits}-{card.suit}",
        letters.get(card.rank, card.rank),
        _("%(rank)s of %(suit)s") % names,
        figures.get(card.rank, ""),
    )
