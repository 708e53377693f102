"""The deal judge's count: from the cards in each player's tricks, and the marriages."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.messages import Breach, gettext_noop
from games.sixtysix.cards import Card, Rank, Suit
from games.sixtysix.deals import SEATS, check_seat, other
from games.sixtysix.rulebook import Rulebook
from games.sixtysix.verdict import Close, Count, Position, Verdict, count_of


@dataclass(frozen=True)
class Pile:
    """What one player has to show."""

    cards: Sequence[Card] = ()
    marriages: Sequence[Suit] = ()


@dataclass(frozen=True)
class Counted:
    counts: tuple[Count, Count]
    verdict: Verdict | None  # None while nobody has claimed and cards are left


def count_deal(
    rules: Rulebook,
    piles: tuple[Pile, Pile],
    *,
    trumps: Suit | None = None,
    claimant: int | None = None,
    closer: int | None = None,
    last_trick: int | None = None,
    at_close: Pile | None = None,
) -> Counted:
    """Count both piles and rule on the claim. With no claimant, a closer is held to 66.

    `last_trick` is who won it, once all cards are played. `at_close` is what the closer's
    opponent had at the moment of closing, for the rulebooks that count then.
    """
    for seat in (claimant, closer, last_trick):
        if seat is not None:
            check_seat(seat)
    _check_piles(rules, piles, trumps)
    played_out = sum(len(pile.cards) for pile in piles) == len(rules.deck.cards)
    if closer is None:
        _check_last_trick(piles, last_trick, played_out)
    elif played_out:
        text = gettext_noop("The stock was closed, so the tricks cannot hold the whole pack.")
        raise Breach("closed-but-complete", text)
    bonus = {last_trick: rules.deck.last_trick} if played_out else {}
    first, second = (
        count_of(piles[seat].cards, piles[seat].marriages, trumps, bonus.get(seat, 0))
        for seat in SEATS
    )
    close = None
    if closer is not None:
        then = _pile_at_close(rules, piles[other(closer)], at_close)
        close = Close(closer, count_of(then.cards, then.marriages, trumps))
    position = Position(rules, (first, second), close)
    if claimant is not None:
        return Counted(position.counts, position.claimed(claimant))
    over = played_out or close is not None
    return Counted(position.counts, position.played_out(last_trick) if over else None)


def unplayed_marriages(piles: Sequence[Pile]) -> list[Suit]:
    """Those with neither card in a trick. One card is led, so the deal must have stopped there."""
    married = (Rank.KING, Rank.QUEEN)
    played = {card.suit for pile in piles for card in pile.cards if card.rank in married}
    return [suit for pile in piles for suit in pile.marriages if suit not in played]


def _check_piles(rules: Rulebook, piles: Sequence[Pile], trumps: Suit | None) -> None:
    rules.deck.check(card for pile in piles for card in pile.cards)
    if any(len(pile.cards) % 2 for pile in piles):
        text = gettext_noop("A trick has two cards, so each player must have an even number.")
        raise Breach("odd-cards", text)
    marriages = [suit for pile in piles for suit in pile.marriages]
    if len(set(marriages)) < len(marriages):
        raise Breach("marriage-twice", gettext_noop("Each suit has only one marriage."))
    if marriages and trumps is None:
        text = gettext_noop("Say which suit is trumps: a marriage in trumps counts 40.")
        raise Breach("trumps-missing", text)
    if any(len(pile.marriages) > len(pile.cards) // 2 + 1 for pile in piles):
        text = gettext_noop("Each marriage needs the lead: these are too many for the tricks won.")
        raise Breach("too-many-marriages", text)


def _check_last_trick(piles: Sequence[Pile], seat: int | None, played_out: bool) -> None:
    if seat is None:
        if played_out:
            text = gettext_noop("All the cards were played. Say who won the last trick.")
            raise Breach("last-trick-missing", text)
    elif not played_out:
        text = gettext_noop("The last trick counts only when all the cards are in the tricks.")
        raise Breach("cards-missing", text)
    elif not piles[seat].cards:
        text = gettext_noop("A player with no cards cannot have won the last trick.")
        raise Breach("last-trick-without-cards", text)


def _pile_at_close(rules: Rulebook, now: Pile, then: Pile | None) -> Pile:
    if rules.count_after_close != "closing" or (then is None and not now.cards):
        return now
    if then is None:
        text = gettext_noop("Say which tricks and marriages the opponent had at the close.")
        raise Breach("close-count-missing", text)
    _check_piles(rules, [then], Suit.HEARTS)  # any trumps will do for the checks
    if not (set(then.cards) <= set(now.cards) and set(then.marriages) <= set(now.marriages)):
        text = gettext_noop("What the opponent had at the close must be part of what they have.")
        raise Breach("close-count-differs", text)
    return then
