"""The deal judge's replay: it keeps the count, and finds the first play that broke a rule."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from games.messages import Breach, Phrase, gettext_noop
from games.sixtysix.cards import Card
from games.sixtysix.layout import Hands
from games.sixtysix.moves import Action, Move
from games.sixtysix.play import Foul, Play
from games.sixtysix.rulebook import Rulebook
from games.sixtysix.verdict import Count, Verdict


@dataclass(frozen=True)
class Step:
    number: int
    move: Move  # with its seat
    trick_winner: int | None  # where this move ended a trick
    counts: tuple[Count, Count]


@dataclass(frozen=True)
class Fault:
    number: int
    move: Move  # with its seat
    code: str
    rule: Phrase


@dataclass(frozen=True)
class Replay:
    """The deal up to its first fault. Of all faults, only a revoke has a set verdict."""

    steps: tuple[Step, ...]
    counts: tuple[Count, Count]
    fault: Fault | None
    verdict: Verdict | None
    turn: int
    stock_open: bool  # for the next card played


def replay(
    rules: Rulebook,
    face_up: Card,
    moves: Sequence[Move],
    *,
    leader: int,
    hands: Hands = ((), ()),
    stock: Sequence[Card] = (),
    left: Hands = ((), ()),
) -> Replay:
    """Replay from the first lead. Raises Breach for a deal that cannot have happened.

    The first face-up card and the moves are enough. `hands` and `stock` (as dealt, top card
    first) and `left` (still in hand after the last move) may prove more, and may be partial.
    """
    played = [move.card for move in moves if move.card]
    rules.deck.check([*played, *left[0], *left[1]])

    # A late card can expose an early revoke, so the whole deal is read before it is counted.
    evidence = Play(rules, face_up, leader=leader, hands=hands, stock=stock)
    faults = _fouls(evidence, moves)
    if evidence.answers and len(evidence.moves) == len(moves):
        evidence.show_hands(left)
    revokes = [
        Fault(answer.move, evidence.moves[answer.move - 1], broken.code, broken.phrase)
        for answer in evidence.answers
        if (broken := answer.broken_rule(evidence.trumps))
    ]
    fault = min(faults + revokes, key=lambda fault: fault.number, default=None)

    play = Play(rules, face_up, leader=leader, hands=hands, stock=stock)
    steps = []
    for number, move in enumerate(moves[: fault.number - 1] if fault else moves, 1):
        play.make(move)
        winner = play.leader if move.card and play.led is None else None
        steps.append(Step(number, play.moves[-1], winner, play.position.counts))
    verdict = None if fault else play.verdict
    if fault and fault not in faults:
        verdict = play.position.revoked(play.turn)
    play.draw()
    return Replay(tuple(steps), play.position.counts, fault, verdict, play.turn, play.stock_open)


def _fouls(play: Play, moves: Sequence[Move]) -> list[Fault]:
    """Make the moves, for as long as it is clear where the cards went."""
    faults = []
    for number, move in enumerate(moves, 1):
        try:
            play.make(move)
        except Foul as foul:
            made = Move(move.action, move.card, play.mover(move))
            faults.append(Fault(number, made, foul.code, foul.phrase))
            if move.card:
                # A forbidden marriage still put its card on the table.
                with suppress(Breach):
                    play.make(Move(Action.PLAY, move.card, move.seat))
            elif move.action is not Action.EXCHANGE:
                play.moves.append(made)
            if len(play.moves) < number:
                break
        except Breach as breach:
            text = gettext_noop("Move %(number)s: %(reason)s")
            raise Breach(breach.code, text, number=number, reason=breach.phrase) from breach
    return faults
