"""Prizes in words, the same on a page, on the hall's screen and on paper."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django_countries import countries

from games.game import Game
from games.messages import Phrase
from games.prizes import Category, Kind
from publishing.pages.figures import decimal, signed
from scoring.read_model import PlayerRecord, Record
from scoring.read_model.prizes import Prize, Winner, game_categories
from tournament.formatting import say


class KindWords(NamedTuple):
    name: str
    description: str
    one: str = ""  # the title of one session, day or group


KINDS: dict[str, KindWords] = {
    Kind.PLACES: KindWords(
        gettext_noop("Overall standings"), gettext_noop("The first places in the standings.")
    ),
    Kind.TEAMS: KindWords(
        gettext_noop("Team standings"), gettext_noop("The first places among the teams.")
    ),
    Kind.SESSION: KindWords(
        gettext_noop("Best of a session"),
        gettext_noop("The best result in each session, or in one."),
        gettext_noop("Best of session %(part)s"),
    ),
    Kind.DAY: KindWords(
        gettext_noop("Best of a day"),
        gettext_noop("The best sum over a day’s sessions, by the timetable."),
        gettext_noop("Best of day %(part)s"),
    ),
    Kind.COUNTRY: KindWords(
        gettext_noop("Best of a country"),
        gettext_noop("The highest in the standings from one country, or from each."),
        gettext_noop("Best of %(part)s"),
    ),
    Kind.CLUB: KindWords(
        gettext_noop("Best of a club"),
        gettext_noop("The highest in the standings from one club, or from each."),
        gettext_noop("Best of %(part)s"),
    ),
    Kind.TAG: KindWords(
        gettext_noop("Best with a tag"),
        gettext_noop("The highest in the standings with a tag, such as newcomer or junior."),
        gettext_noop("Best %(part)s"),
    ),
    Kind.NAMED: KindWords(
        gettext_noop("Named by you"),
        gettext_noop("For what no figure here decides, such as fair play."),
    ),
}


def kinds(game: Game[Any]) -> dict[str, KindWords]:
    own = game_categories(game)
    return KINDS | {slug: KindWords(own[slug].name, own[slug].description) for slug in own}


def title(game: Game[Any], category: Category, part: str | None = None) -> Phrase | str:
    """Of one of the category's contests or, with no `part`, of the whole category."""
    words, part = kinds(game).get(category.kind), part or category.subject
    if category.kind == Kind.COUNTRY:
        part = str(countries.name(part)) or part
    if words is None or (category.title and (category.subject or not part)):
        return category.title or category.kind
    usual = Phrase(words.one, {"part": part}) if part and words.one else Phrase(words.name)
    if category.title:
        return Phrase(
            gettext_noop("%(title)s: %(usual)s"), {"title": category.title, "usual": usual}
        )
    return usual


@dataclass(frozen=True)
class ShownWinner:
    local_id: int
    name: str
    player: PlayerRecord | None  # None for a team
    players: tuple[PlayerRecord, ...]
    detail: str  # a player's country, or a team's players
    figures: tuple[tuple[str, str], ...]  # each with its name

    @property
    def result(self) -> str:
        return " · ".join(f"{name}:\N{NO-BREAK SPACE}{figure}" for name, figure in self.figures)


@dataclass(frozen=True)
class ShownPrize:
    prize: Prize
    title: str
    winners: tuple[ShownWinner, ...]

    @property
    def numbered(self) -> bool:
        """A category's only prize is not called a place."""
        category = self.prize.category
        return category.places > 1 or category.kind in (Kind.PLACES, Kind.TEAMS)

    @property
    def result(self) -> str:
        """Empty if its winners' figures differ, as they can after groups."""
        results = {winner.result for winner in self.winners}
        return results.pop() if len(results) == 1 else ""

    @property
    def caveat(self) -> str:
        text = _("Tables left out, because they were entered by totals: %(count)s.")
        return text % {"count": self.prize.left_out} if self.prize.left_out else ""

    @property
    def placing(self) -> str:
        shared = len(self.winners) > 1
        if not self.numbered:
            return _("Shared") if shared else ""
        text = _("Place %(rank)s, shared") if shared else _("Place %(rank)s")
        return text % {"rank": self.prize.place}


def shown(record: Record, prize: Prize) -> ShownPrize:
    winners = tuple(_winner(record, prize, winner) for winner in prize.winners)
    return ShownPrize(prize, say(title(record.game, prize.category, prize.part)), winners)


def by_contest(record: Record, prizes: Iterable[Prize]) -> list[list[ShownPrize]]:
    runs = groupby(prizes, key=lambda prize: (prize.category.id, prize.part))
    return [[shown(record, prize) for prize in run] for _contest, run in runs]


def _winner(record: Record, prize: Prize, winner: Winner) -> ShownWinner:
    who, words = winner.who, record.game.words
    figures: tuple[tuple[str, str], ...] = ()
    if own := game_categories(record.game).get(prize.category.kind):
        figures = tuple((_(own.measure), decimal(figure)) for figure in winner.figures)
    elif winner.figures:
        table_points, points = winner.figures
        figures = (_(words.table_points), decimal(table_points)), (_(words.points), signed(points))
    if isinstance(who, PlayerRecord):
        country = str(countries.name(who.country))
        return ShownWinner(who.local_id, who.name, who, winner.players, country, figures)
    members = ", ".join(player.name for player in winner.players)
    return ShownWinner(who.local_id, who.name, None, winner.players, members, figures)
