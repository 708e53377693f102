"""The judge's answer to a case, in words."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.messages import Breach, Phrase
from games.sixtysix.cards import PACKS, Card, Suit
from games.sixtysix.count import Counted, count_deal, unplayed_marriages
from games.sixtysix.deals import Ending
from games.sixtysix.moves import Action, Move, read_moves
from games.sixtysix.replay import Replay, replay
from games.sixtysix.results import describe, to_result
from games.sixtysix.verdict import Count, Verdict
from tournament.formatting import say
from windround.plugins.sixtysix.judge.case import Case
from windround.plugins.sixtysix.judge.faces import Face, face

# These say that the referee has not finished tapping, and not that the deal is impossible.
UNFINISHED = ("odd-cards", "trumps-missing", "last-trick-missing", "close-count-missing")
CARDS: dict[object, Card] = {str(card): card for card in PACKS["sixty-six"].cards}


@dataclass(frozen=True)
class Step:
    """One move of a replay."""

    number: int
    text: str
    card: Face | None
    outcome: str = ""
    fault: bool = False


@dataclass(frozen=True)
class DealEvaluation:
    headline: str
    tone: str = "info"
    detail: str = ""
    counts: tuple[Count, ...] = ()
    verdict: Verdict | None = None
    moves: list[Step] = field(default_factory=list)
    played: frozenset[str] = frozenset()
    doubted: Suit | None = None  # a marriage that waits for the referee's word


def hear(case: Case) -> DealEvaluation:
    try:
        return _replay(case) if case.replaying else _count(case)
    except Breach as breach:
        return DealEvaluation(
            say(_named(case, breach.phrase)), "info" if breach.code in UNFINISHED else "error"
        )


def _named(case: Case, phrase: Phrase) -> Phrase:
    """The rules write a card as AH, which tells little to someone who plays with acorns."""

    def name(value: object) -> object:
        if isinstance(value, Phrase):
            return _named(case, value)
        return face(CARDS[value], case.suits).name if value in CARDS else value

    return Phrase(phrase.text, {key: name(value) for key, value in phrase.values.items()})


def _sentence(case: Case, verdict: Verdict) -> str:
    if verdict.award.winner is None:
        return say(verdict.award.reason)
    return say(describe(to_result(verdict.deal), case.names)) + "."


def _why_three(case: Case, verdict: Verdict, counts: tuple[Count, Count]) -> str:
    """Empty unless a fault costs 3 game points. Going out says why in its own sentence."""
    winner = verdict.award.winner
    if winner is None or verdict.deal.ending is Ending.OUT or verdict.deal.opponent_tricks:
        return ""
    if counts[winner].tricks:
        text = _("It costs 3 game points and not 2, because %(name)s had no trick at the close.")
    else:
        text = _("It costs 3 game points and not 2, because %(name)s has no trick.")
    return text % {"name": case.names[winner]}


def _tally(case: Case, counts: tuple[Count, Count]) -> str:
    return " · ".join(f"{n} {count.points}" for n, count in zip(case.names, counts, strict=True))


def _count(case: Case) -> DealEvaluation:
    piles, at_close = (case.pile("tricks1"), case.pile("tricks2")), case.pile("at-close")
    if not any(pile.cards or pile.marriages for pile in piles):
        return DealEvaluation(_("Tap the cards in each player’s tricks."))
    counted = count_deal(
        case.rules,
        piles,
        trumps=case.trumps,
        claimant=case.seat("claimant"),
        closer=case.seat("closer"),
        last_trick=case.seat("last"),
        at_close=at_close if at_close.cards or case.query.get("none-at-close") else None,
    )
    if (unplayed := unplayed_marriages(piles)) and unplayed != [case.shown_last]:
        return _doubt_marriages(case, counted, unplayed)
    if counted.verdict is None:
        detail = _("Say who claimed 66, or who closed, to get the game points.")
        return DealEvaluation(_tally(case, counted.counts), "info", detail, counted.counts)
    why = _why_three(case, counted.verdict, counted.counts)
    return DealEvaluation(
        _sentence(case, counted.verdict), "success", why, counted.counts, counted.verdict
    )


def _doubt_marriages(case: Case, counted: Counted, unplayed: list[Suit]) -> DealEvaluation:
    suits = ", ".join(name for code, name in case.suit_names if code in unplayed)
    headline = _("Marriage in %(suits)s: neither king nor queen is in a trick.") % {"suits": suits}
    if len(unplayed) > 1:
        detail = _("Only the last marriage can be unplayed. Check the cards and the marriages.")
        return DealEvaluation(headline, "error", detail)
    detail = _(
        "One of the two is led when a marriage is shown. Did the deal stop before that trick "
        "was taken? If not, check the cards and the marriages."
    )
    return DealEvaluation(headline, "warning", detail, counted.counts, doubted=unplayed[0])


def _replay(case: Case) -> DealEvaluation:
    if (face_up := case.face_up) is None:
        return DealEvaluation(_("Tap the card that was turned up for trumps."))
    moves = read_moves(case.moves)
    left = (case.cards("left1"), case.cards("left2"))
    deal = replay(case.rules, face_up, moves, leader=case.leader, left=left)
    played = frozenset(str(move.card) for move in moves if move.card)
    told = _steps(case, deal)
    if fault := deal.fault:
        rule = say(_named(case, fault.rule))
        told.append(_tell(case, fault.number, fault.move, rule, fault=True))
        facts = {"number": fault.number, "move": told[-1].text, "rule": rule}
        headline = _("Move %(number)s breaks a rule: %(move)s. %(rule)s") % facts
        if deal.verdict:
            why = _why_three(case, deal.verdict, deal.counts)
            detail = f"{_sentence(case, deal.verdict)} {why}".strip()
        else:
            detail = _("The rules set no game points for this. The referee decides.")
        return DealEvaluation(headline, "error", detail, deal.counts, deal.verdict, told, played)
    if deal.verdict:
        headline, why = _sentence(case, deal.verdict), _why_three(case, deal.verdict, deal.counts)
        detail = " ".join(filter(None, [why, _("No move broke a rule.")]))
        return DealEvaluation(headline, "success", detail, deal.counts, deal.verdict, told, played)
    turn = _("%(name)s to play.") % {"name": case.names[deal.turn]}
    detail = _("The stock is open.") if deal.stock_open else _("The rules of following apply.")
    headline = f"{turn} {_tally(case, deal.counts)}"
    return DealEvaluation(headline, "info", detail, deal.counts, None, told, played)


def _steps(case: Case, deal: Replay) -> list[Step]:
    told = []
    for step in deal.steps:
        outcome = ""
        if (seat := step.trick_winner) is not None:
            facts = {"name": case.names[seat], "points": step.counts[seat].points}
            outcome = _("%(name)s takes the trick, and has %(points)s.") % facts
        told.append(_tell(case, step.number, step.move, outcome))
    return told


def _tell(case: Case, number: int, move: Move, outcome: str, fault: bool = False) -> Step:
    text = {
        Action.PLAY: _("%(name)s plays the %(card)s"),
        Action.MARRY: _("%(name)s shows a marriage, and leads the %(card)s"),
        Action.EXCHANGE: _("%(name)s exchanges"),
        Action.CLOSE: _("%(name)s closes"),
        Action.CLOSE_EARLY: _("%(name)s closes before the draw"),
        Action.OUT: _("%(name)s claims 66"),
    }[move.action]
    card = face(move.card, case.suits) if move.card else None
    facts = {"name": case.names[move.seat or 0], "card": card.name if card else ""}
    return Step(number, text % facts, card, outcome, fault)
