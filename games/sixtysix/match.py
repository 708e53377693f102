"""A match: deals add up until one player has enough game points."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.messages import Breach, Phrase, gettext_noop
from games.sixtysix.deals import Deal, award
from games.sixtysix.rulebook import Rulebook


@dataclass(frozen=True)
class ScoredDeal:
    """One deal as the match sheet shows it."""

    number: int
    dealer: int
    winner: int | None
    points: int  # with what was carried
    carried: int
    totals: tuple[int, int]
    reason: Phrase


@dataclass(frozen=True)
class Match:
    lines: tuple[ScoredDeal, ...]  # the deals that count
    totals: tuple[int, int]
    winner: int | None
    carry: int  # what waits for the next deal that is won
    void: tuple[int, ...]  # the numbers of deals that come after the match was won

    @property
    def void_notice(self) -> Phrase | None:
        if not self.void:
            return None
        if len(self.void) == 1:
            text = gettext_noop("The match ends with deal %(end)s. Deal %(last)s no longer counts.")
        else:
            text = gettext_noop(
                "The match ends with deal %(end)s. Deals %(first)s to %(last)s no longer count."
            )
        return Phrase(text, {"end": len(self.lines), "first": self.void[0], "last": self.void[-1]})


def dealer(number: int) -> int:
    return (number - 1) % 2


def score_match(deals: Sequence[Deal], rules: Rulebook) -> Match:
    """Add up the deals. A correction may leave some past the end: those are named, not scored."""
    lines = []
    totals = [0, 0]
    carry = 0
    winner = None
    for number, deal in enumerate(deals, 1):
        won = award(deal, rules)
        carried, reason = 0, won.reason
        if won.winner is None:
            carry += rules.draws_carry
        else:
            carried, carry = carry, 0
            totals[won.winner] += won.points + carried
        points = won.points + carried
        if carried:
            text = gettext_noop(
                "%(reason)s With %(carried)s carried forward, that makes %(points)s."
            )
            reason = Phrase(text, {"reason": reason, "carried": carried, "points": points})
        score = (totals[0], totals[1])
        lines.append(ScoredDeal(number, dealer(number), won.winner, points, carried, score, reason))
        if max(totals) >= rules.match_points:
            winner = won.winner
            break
    void = tuple(range(len(lines) + 1, len(deals) + 1))
    return Match(tuple(lines), (totals[0], totals[1]), winner, carry, void)


def check_open(match: Match) -> None:
    """Refuse a deal after the match was won."""
    if match.winner is not None:
        text = gettext_noop(
            "The match was won %(won)s to %(lost)s with deal %(number)s, so no deal can follow."
        )
        won, lost = max(match.totals), min(match.totals)
        raise Breach("match-won", text, won=won, lost=lost, number=len(match.lines))
