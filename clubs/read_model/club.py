"""A club at one revision: its games in the order of play, its ratings and its ladders."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple, TypeVar, cast

from django.utils.functional import cached_property

from clubs.models import Season
from clubs.read_model.games import GameRecord
from games.clubs.ladder import Ladder, ladder
from games.clubs.played import Played
from games.clubs.ratings import Formula, Rated, formula_for, replay
from scoring.read_model import PlayerRecord, Record
from tournament.formatting import alphabetical

T = TypeVar("T")


class RatingLine(NamedTuple):
    rank: int | None  # None for a guest
    player: PlayerRecord
    rating: float
    games: int
    last_day: date
    change: float | None  # on the list's last evening, if they played then
    moved: int  # places gained on that evening


@dataclass(frozen=True, eq=False)
class Club:
    record: Record
    games: Sequence[GameRecord]  # unfinished ones too
    main: Mapping[int, int]  # see clubs.members.main_players
    guests: frozenset[int]
    present: Mapping[date, set[int]]  # who was ticked
    seasons: Sequence[Season]
    # Ratings and ladders, once worked out. Most changes are hands, which leave them as they are.
    figures: dict[Hashable, Any] = field(default_factory=dict)

    def has_figures_of(self, other: "Club") -> bool:
        def basis(club: Club) -> tuple[object, ...]:
            return club.played, club.guests, club.present, club.record.players

        return basis(self) == basis(other)

    def _once(self, name: Hashable, work_out: Callable[[], T]) -> T:
        if name not in self.figures:
            self.figures[name] = work_out()
        return cast(T, self.figures[name])

    @cached_property
    def played(self) -> Sequence[Played]:
        return [game.played for game in self.games if game.played]

    @cached_property
    def formula(self) -> Formula:
        return formula_for(self.record.game)

    @cached_property
    def by_number(self) -> Mapping[int, GameRecord]:
        return {game.number: game for game in self.games}

    @cached_property
    def by_day(self) -> Mapping[date, list[GameRecord]]:
        """The earliest first."""
        found = defaultdict(list)
        for game in self.games:
            found[game.day].append(game)
        return dict(found)

    @property
    def rated(self) -> Mapping[int, Rated]:
        """The games that count, by number and in the order of play."""
        return self._once(
            "rated", lambda: {one.game.number: one for one in replay(self.played, self.formula)}
        )

    @cached_property
    def people(self) -> Sequence[PlayerRecord]:
        """One player for each person, by name."""
        players = (p for p in self.record.players.values() if p.id not in self.main)
        return sorted(players, key=lambda player: (alphabetical(player.name), player.number))

    @cached_property
    def _names(self) -> Counter[str]:
        return Counter(player.name.casefold() for player in self.people)

    def person(self, player: int) -> PlayerRecord:
        return self.record.players[self.main.get(player, player)]

    def name(self, player: int) -> str:
        """With the member's number where they have a namesake."""
        one = self.person(player)
        return f"{one.name} ({one.number})" if self._names[one.name.casefold()] > 1 else one.name

    @property
    def ratings(self) -> list[RatingLine]:
        return self._once("ratings", lambda: self.ratings_on(date.max))

    def ratings_on(self, day: date, since: date = date.min) -> list[RatingLine]:
        """Once that day's games are played, of those who have played `since`. The best first."""
        games = [one for one in self.rated.values() if one.game.day <= day]
        last_day = games[-1].game.day if games else day
        now: dict[int, float] = {}
        before: dict[int, float] = {}
        played: Counter[int] = Counter()
        seen: dict[int, date] = {}
        for game, _old, new in games:
            for score, rating in zip(game.scores, new, strict=True):
                now[score.player], seen[score.player] = rating, game.day
                played[score.player] += 1
                if game.day < last_day:
                    before[score.player] = rating
        listed = sorted((p for p in now if seen[p] >= since), key=lambda p: (-now[p], p))
        ranks = self._ranks({player: now[player] for player in listed})
        were = self._ranks({player: before[player] for player in listed if player in before})
        start = self.formula.start
        return [
            RatingLine(
                ranks.get(player),
                self.record.players[player],
                now[player],
                played[player],
                seen[player],
                now[player] - before.get(player, start) if seen[player] == last_day else None,
                were[player] - ranks[player] if player in were else 0,
            )
            for player in listed
        ]

    def _ranks(self, ratings: Mapping[int, float]) -> dict[int, int]:
        members = {p: rating for p, rating in ratings.items() if p not in self.guests}
        firsts: dict[float, int] = {}
        for place, rating in enumerate(sorted(members.values(), reverse=True), 1):
            firsts.setdefault(rating, place)
        return {player: firsts[rating] for player, rating in members.items()}

    @cached_property
    def last_day(self) -> date | None:
        """Of the last game that counts."""
        return self.played[-1].day if self.played else None

    def season_on(self, day: date | None) -> Season | None:
        """Of those that hold the day, the last to begin. Else the last that began before it."""
        day = day or date.max
        begun = [s for s in self.seasons if (s.first_day or date.min) <= day] or self.seasons

        def fit(season: Season) -> tuple[bool, date, int]:
            return day <= (season.last_day or date.max), season.first_day or date.min, season.pk

        return max(begun, key=fit, default=None)

    def ladder(self, season: Season, on: date = date.max) -> Ladder:
        first, last = season.first_day or date.min, min(season.last_day or date.max, on)

        def work_out() -> Ladder:
            games = (game for game in self.played if first <= game.day <= last)
            return ladder(games, season.settings, self.present, self.guests)

        # Anyone may ask for any day, so those ladders are not kept.
        return work_out() if on < date.max else self._once((first, last, season.settings), work_out)
