"""From contests to winners: ties, those who are struck, and one prize a person."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import groupby, takewhile

from games.messages import Phrase, gettext_noop
from games.prizes.categories import Category, Kind
from games.prizes.contests import Award, Candidate, Contest, Event, contests
from games.standings import ranks


class Ties(StrEnum):
    SHARE = "share"
    STANDINGS = "standings"  # the better rank wins; those level there too still share


def decide(
    categories: Sequence[Category], event: Event, *, ties: str = Ties.SHARE, one_each: bool = False
) -> list[Contest]:
    """In the order of the categories, which is also the order in which they take their winners.

    The places take theirs first wherever they stand, so that no side prize costs anyone a title.
    Prizes for teams and those named by the organiser are outside the rule of one prize a person.
    """
    decided: dict[int, list[Contest]] = {}
    have_one: set[int] = set()
    for category in sorted(categories, key=lambda category: category.kind != Kind.PLACES):
        limited = one_each and category.kind not in (Kind.TEAMS, Kind.NAMED)
        decided[category.id] = []
        for contest in contests(category, event):
            contest = _awarded(contest, ties, have_one if limited else ())
            decided[category.id].append(contest)
            if limited:
                have_one.update(_winners(contest.awards))
    return [contest for category in categories for contest in decided[category.id]]


def _awarded(contest: Contest, ties: str, barred: Collection[int]) -> Contest:
    if contest.undecided:
        return contest
    category = contest.category
    field = [candidate for candidate in contest.candidates if candidate.id not in category.struck]
    awards = _awards([c for c in field if c.id not in barred], category.places, ties)
    otherwise = _winners(_awards(field, category.places, ties))
    text = gettext_noop("Everyone who could win it is struck or has another prize.")
    return replace(
        contest,
        awards=awards,
        passed_over=tuple(who for who in otherwise if who in barred),
        undecided=None if awards else Phrase(text),
    )


def _awards(candidates: Sequence[Candidate], places: int, ties: str) -> tuple[Award, ...]:
    by_id = {candidate.id: candidate for candidate in candidates}
    keys = {c.id: (*c.key, -c.rank) if ties == Ties.STANDINGS else c.key for c in candidates}
    placed = takewhile(lambda ranked: ranked[0] <= places, ranks(by_id, keys))
    return tuple(
        Award(place, tuple(by_id[who] for _place, who in level))
        for place, level in groupby(placed, key=lambda ranked: ranked[0])
    )


def _winners(awards: Sequence[Award]) -> list[int]:
    return [winner.id for award in awards for winner in award.winners]
