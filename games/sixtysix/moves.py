"""What a player can do in a deal, and how it is written: `AH 9H exchange marry-KS 10S 2:out`."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from games.messages import Breach, gettext_noop
from games.sixtysix.cards import Card, read_card, split

MAX_MOVES = 60  # twice what a deal can hold


class Action(StrEnum):
    PLAY = "play"
    MARRY = "marry"  # show the pair, and lead this card of it
    EXCHANGE = "exchange"
    CLOSE = "close"
    CLOSE_EARLY = "close-early"  # before both draw
    OUT = "out"


@dataclass(frozen=True)
class Move:
    """With no seat, the move is made by whoever's turn it is."""

    action: Action
    card: Card | None = None
    seat: int | None = None

    def __post_init__(self) -> None:
        if (self.card is not None) != (self.action in (Action.PLAY, Action.MARRY)):
            text = gettext_noop("A play or a marriage names its card, and no other move does.")
            raise Breach("unknown-move", text)

    def __str__(self) -> str:
        who = "" if self.seat is None else f"{self.seat + 1}:"
        if self.action is Action.PLAY:
            return f"{who}{self.card}"
        return f"{who}{self.action}-{self.card}" if self.card else f"{who}{self.action}"


def read_move(word: str) -> Move:
    seat = {"1:": 0, "2:": 1}.get(word[:2])
    word = word if seat is None else word[2:]
    if word.lower().startswith("marry-"):
        return Move(Action.MARRY, read_card(word[len("marry-") :]), seat)
    if word.lower() in list(Action):
        return Move(Action(word.lower()), seat=seat)
    return Move(Action.PLAY, read_card(word), seat)


def read_moves(text: str) -> tuple[Move, ...]:
    words = split(text)
    if len(words) > MAX_MOVES:
        message = gettext_noop("A deal cannot have more than %(most)s moves.")
        raise Breach("too-many-moves", message, most=MAX_MOVES)
    return tuple(read_move(word) for word in words)


def write_moves(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
