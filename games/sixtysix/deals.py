"""How a deal ended, and the game points that this earns."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from games.messages import Breach, Phrase, gettext_noop
from games.sixtysix.rulebook import Rulebook

SEATS = (0, 1)  # seat 0 deals first
GOAL = 66
HALFWAY = 33
MARRIAGE = 20
TRUMP_MARRIAGE = 40
ALL_MARRIAGES = TRUMP_MARRIAGE + 3 * MARRIAGE


def other(seat: int) -> int:
    return 1 - seat


def check_seat(seat: int) -> None:
    if seat not in SEATS:
        raise Breach("unknown-seat", gettext_noop("A table has only two seats."))


class Ending(StrEnum):
    OUT = "out"
    FAILED_CLOSE = "failed-close"
    FALSE_CLAIM = "false-claim"
    REVOKE = "revoke"
    DRAW = "draw"


ENDING_NAMES = {
    Ending.OUT: gettext_noop("Went out"),
    Ending.FAILED_CLOSE: gettext_noop("Closed and failed"),
    Ending.FALSE_CLAIM: gettext_noop("Claimed with less than 66"),
    Ending.REVOKE: gettext_noop("Broke the rules of following"),
    Ending.DRAW: gettext_noop("Draw"),
}

# By the digit that stands for each on a match sheet, and at the desk.
ENDINGS = (Ending.DRAW, Ending.OUT, Ending.FAILED_CLOSE, Ending.FALSE_CLAIM, Ending.REVOKE)

# Every way to win a deal, by its ending and what it pays.
REASONS = {
    (Ending.OUT, 1): gettext_noop("Went out, and the opponent has 33 or more: 1 game point."),
    (Ending.OUT, 2): gettext_noop("Went out, and the opponent is under 33: 2 game points."),
    (Ending.OUT, 3): gettext_noop("Went out, and the opponent has no trick: 3 game points."),
    (Ending.FAILED_CLOSE, 2): gettext_noop("Closed and failed: 2 game points to the opponent."),
    (Ending.FAILED_CLOSE, 3): gettext_noop(
        "Closed and failed: 3 game points to the opponent, who had no trick."
    ),
    (Ending.FALSE_CLAIM, 2): gettext_noop(
        "Claimed with less than 66: 2 game points to the opponent."
    ),
    (Ending.FALSE_CLAIM, 3): gettext_noop(
        "Claimed with less than 66: 3 game points to the opponent, who had no trick."
    ),
    (Ending.REVOKE, 2): gettext_noop(
        "Broke the rules of following: 2 game points to the opponent."
    ),
    (Ending.REVOKE, 3): gettext_noop(
        "Broke the rules of following: 3 game points to the opponent, who had no trick."
    ),
}


@dataclass(frozen=True)
class Deal:
    """`player` is the seat that went out, closed, claimed or revoked; None in a draw.

    `game_points` is the deal's own 1 to 3, and may stand in for the opponent's figures.
    """

    ending: Ending
    player: int | None = None
    opponent_points: int | None = None
    opponent_tricks: int | None = None
    game_points: int | None = None


@dataclass(frozen=True)
class Award:
    """What a deal pays by itself, before anything carried from draws."""

    winner: int | None
    points: int
    reason: Phrase


@lru_cache(maxsize=4096)
def award(deal: Deal, rules: Rulebook) -> Award:
    """Score a deal. Raises Breach where it is impossible, or says too little to be scored."""
    _check_figures(deal, rules)
    if deal.ending is Ending.DRAW:
        return _draw(deal, rules)
    if deal.player is None:
        text = gettext_noop("Say which player went out, closed, claimed or revoked.")
        raise Breach("player-missing", text)
    check_seat(deal.player)
    points = _game_points(deal, rules)
    winner = deal.player if deal.ending is Ending.OUT else other(deal.player)
    return Award(winner, points, Phrase(REASONS[deal.ending, points]))


def _check_figures(deal: Deal, rules: Rulebook) -> None:
    points, tricks = deal.opponent_points, deal.opponent_tricks
    most = rules.deck.points + ALL_MARRIAGES
    if points is not None and not 0 <= points <= most:
        text = gettext_noop("The opponent's points must be from 0 to %(most)s, not %(points)s.")
        raise Breach("points-range", text, most=most, points=points)
    # Nobody goes out without a trick of their own.
    most = rules.deck.tricks - (deal.ending is Ending.OUT)
    if tricks is not None and not 0 <= tricks <= most:
        text = gettext_noop("The opponent's tricks must be from 0 to %(most)s, not %(tricks)s.")
        raise Breach("tricks-range", text, most=most, tricks=tricks)
    if points and tricks == 0:
        text = gettext_noop(
            "The opponent cannot have points with no trick. "
            "Even a marriage counts only once its player has won a trick."
        )
        raise Breach("points-without-trick", text)
    if points == 0 and tricks is not None and tricks > _empty_tricks(rules):
        text = gettext_noop("With this pack, the opponent's tricks cannot be worth 0 points.")
        raise Breach("tricks-without-points", text)


def _empty_tricks(rules: Rulebook) -> int:
    """How many tricks can be worth nothing: the pairs of nines."""
    return sum(card.points == 0 for card in rules.deck.cards) // 2


def _draw(deal: Deal, rules: Rulebook) -> Award:
    if rules.deck.last_trick_wins:
        text = gettext_noop("Schnapsen has no draw: the last trick wins a deal nobody claimed.")
        raise Breach("no-draws", text)
    if deal.player is not None or deal.game_points:
        raise Breach("draw-with-winner", gettext_noop("A draw has no player and no game points."))
    if rules.draws_carry:
        text = gettext_noop("A draw: nobody scores, and the next deal that is won pays 1 more.")
    else:
        text = gettext_noop("A draw: nobody scores.")
    return Award(None, 0, Phrase(text))


def _game_points(deal: Deal, rules: Rulebook) -> int:
    """Each figure that is given rules out some answers. Exactly one must be left."""
    possible = {points for ending, points in REASONS if ending is deal.ending}
    if deal.game_points is not None and deal.game_points not in possible:
        text = gettext_noop("This ending pays from %(least)s to 3 game points, not %(points)s.")
        raise Breach("game-points-range", text, least=min(possible), points=deal.game_points)
    points, tricks = deal.opponent_points, deal.opponent_tricks
    if points or tricks:
        possible -= {3}
    elif tricks == 0 or (points == 0 and not _empty_tricks(rules)):
        possible &= {3}
    if points is not None and deal.ending is Ending.OUT:
        possible &= {1} if points >= HALFWAY else {2, 3}
    if deal.game_points is not None:
        if deal.game_points not in possible:
            text = gettext_noop(
                "Game points of %(points)s do not fit the opponent's points and tricks."
            )
            raise Breach("game-points-differ", text, points=deal.game_points)
        return deal.game_points
    if len(possible) == 1:
        return possible.pop()
    if 1 in possible:
        text = gettext_noop("Does the opponent have 33? Give their points, or the game points.")
        raise Breach("points-missing", text)
    text = gettext_noop("Did the opponent win a trick? Give their tricks, or the game points.")
    raise Breach("tricks-missing", text)
