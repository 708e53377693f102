"""What is wrong with a seating, by name and by gravity.

A swap, a repair and a fresh schedule are all judged by comparing this before and after.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from games.messages import Phrase, gettext_noop
from seating.costs import SeatCosts
from seating.field import Pair, Seating

Names = Mapping[int, str]
Sessions = Mapping[int, Seating]  # by number
# A table's ranks are near while they span no more than this many tables.
NEAR_TABLES = 2


class Kind(StrEnum):
    """The gravest first. One drawback outweighs any number of a later kind."""

    FINAL = "final"
    WISHES = "wishes"
    TEAM_MATES = "team-mates"
    REPEATS = "repeats"
    BYES = "byes"
    RANKS = "ranks"
    COMPATRIOTS = "compatriots"
    SEATS = "wind-spread"
    RETURNS = "returns"


GRAVITY = {kind: place for place, kind in enumerate(Kind)}
SERIOUS = tuple(Kind)[: GRAVITY[Kind.COMPATRIOTS]]

# Each drawback, as it comes and as it goes.
APART = (
    gettext_noop("%(one)s and %(other)s would meet, though they are to be kept apart."),
    gettext_noop("%(one)s and %(other)s would be apart, as wished."),
)
TEAM_MATES = (
    gettext_noop("Team-mates %(one)s and %(other)s would meet."),
    gettext_noop("Team-mates %(one)s and %(other)s would no longer meet."),
)
TWICE = (
    gettext_noop("%(one)s and %(other)s would meet twice."),
    gettext_noop("%(one)s and %(other)s would no longer meet twice."),
)
OFTEN = (
    gettext_noop("%(one)s and %(other)s would meet %(times)s times."),
    gettext_noop("%(one)s and %(other)s would no longer meet %(times)s times."),
)
GROUP = (
    gettext_noop("%(one)s and %(other)s, both from %(group)s, would meet."),
    gettext_noop("%(one)s and %(other)s, both from %(group)s, would no longer meet."),
)
PINNED = (
    gettext_noop("%(player)s would leave table %(table)s, to which they are pinned."),
    gettext_noop("%(player)s would be at table %(table)s, to which they are pinned."),
)
SEATS = (
    gettext_noop("The starting seats of %(player)s would be less even."),
    gettext_noop("The starting seats of %(player)s would be more even."),
)
FAR = (
    gettext_noop("%(one)s and %(other)s would meet, though ranked %(high)s and %(low)s."),
    gettext_noop("%(one)s and %(other)s, ranked %(high)s and %(low)s, would no longer meet."),
)
# These are named only as they come.
RETURN = gettext_noop("%(player)s would sit at table %(table)s again.")
BYE = gettext_noop("%(player)s would have another bye.")
EARLY_BYE = gettext_noop("%(player)s would have a bye that is due to somebody of lower rank.")
FINAL_CHANGES = gettext_noop("This changes who is in the final.")
OUT_OF_FINAL = gettext_noop("%(player)s would lose their place in the final.")
FINALIST = gettext_noop("%(player)s would play in the final.")


@dataclass(frozen=True)
class Drawback:
    kind: Kind
    texts: tuple[str, ...]
    players: tuple[int, ...]
    values: tuple[tuple[str, object], ...] = ()
    session: int | None = None  # None where it arises from several together


@dataclass(frozen=True)
class Extent:
    amount: int
    sessions: tuple[int, ...] = ()
    times: int = 0  # that a pair meets in all


@dataclass(frozen=True)
class Effect:
    worse: bool
    phrase: Phrase
    kind: Kind = Kind.RETURNS
    sessions: tuple[int, ...] = ()

    @property
    def serious(self) -> bool:
        return self.kind in SERIOUS


@dataclass(frozen=True)
class Assessment:
    effects: list[Effect]
    """What a change does: the harm first, and the gravest on top."""
    totals: Counter[Kind]
    """What the sessions would then hold, whether it is new or not."""

    @property
    def score(self) -> tuple[int, ...]:
        """Less is better. It counts only the serious kinds, which are worth moving people for."""
        return tuple(self.totals[kind] for kind in SERIOUS)

    @property
    def harm(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.worse and effect.serious]

    @property
    def gains(self) -> list[Effect]:
        return [effect for effect in self.effects if not effect.worse and effect.serious]

    @property
    def lesser(self) -> list[Effect]:
        return [effect for effect in self.effects if not effect.serious]


@dataclass(frozen=True)
class Assessor:
    """Judges changes to the sessions of `before`. The ledger has all the other sessions."""

    ledger: SeatCosts
    before: Sessions
    names: Names
    ranks: Mapping[int, Mapping[int, int]] = field(default_factory=dict)
    """For each session that goes by rank, each player's place from 1."""
    final_tables: Mapping[int, int] = field(default_factory=dict)
    """For each session with a final, how many tables that has."""

    def assess(self, changed: Sessions) -> Assessment:
        after = {**self.before, **changed}
        old, new = self.drawbacks(self.before), self.drawbacks(after)
        final = list(self._final(after))
        totals = Counter(effect.kind for effect in final if effect.worse)
        if totals:
            final.insert(0, Effect(True, Phrase(FINAL_CHANGES), Kind.FINAL))
        for drawback, extent in new.items():
            totals[drawback.kind] += extent.amount
        found = [*final, *self._more(new, old, worse=True), *self._more(old, new, worse=False)]
        found.sort(key=lambda effect: (not effect.worse, GRAVITY[effect.kind]))
        return Assessment(found, totals)

    def drawbacks(self, sessions: Sessions) -> dict[Drawback, Extent]:
        """Those of players who are not in the field are left out."""
        found = dict(self._together(sessions))
        for number, session in sessions.items():
            for drawback in (*self._alone(number, session), *self._ranks(number, session)):
                found[drawback] = Extent(1, (number,))
        known = self.ledger.field.by_id
        return {d: extent for d, extent in found.items() if all(p in known for p in d.players)}

    def _alone(self, number: int, session: Seating) -> Iterator[Drawback]:
        """What one session holds, whatever the others do."""
        field = self.ledger.field
        for pair in session.pairs():
            if field.kept_apart(*pair):
                yield Drawback(Kind.WISHES, APART, pair, session=number)
            if field.team_mates(*pair):
                yield Drawback(Kind.TEAM_MATES, TEAM_MATES, pair, session=number)
            elif field.compatriots(*pair):
                group = (("group", field.by_id[pair[0]].group),)
                yield Drawback(Kind.COMPATRIOTS, GROUP, pair, group, number)
        for player, (table, _) in session.places().items():
            if (pin := field.pin(player)) and pin != table:
                yield Drawback(Kind.WISHES, PINNED, (player,), (("table", pin),), number)

    def _ranks(self, number: int, session: Seating) -> Iterator[Drawback]:
        if not (rank := self.ranks.get(number)):
            return
        for seats in session.tables.values():
            there = sorted((rank[p], p) for p in seats if p is not None and p in rank)
            if there and there[-1][0] - there[0][0] > NEAR_TABLES * len(seats):
                (high, one), (low, other) = there[0], there[-1]
                values = (("high", high), ("low", low))
                yield Drawback(Kind.RANKS, FAR, (one, other), values, number)
        had, seated = self.ledger.byes, rank.keys() & session.places()
        for player in rank.keys() & session.byes:
            if any(rank[p] > rank[player] and had[p] <= had[player] for p in seated):
                yield Drawback(Kind.BYES, (EARLY_BYE,), (player,), session=number)

    def _together(self, sessions: Sessions) -> Iterator[tuple[Drawback, Extent]]:
        """What is harmless once, and a drawback when it happens again."""
        ledger = self.ledger
        met: dict[Pair, list[int]] = defaultdict(list)
        visits: dict[tuple[int, int], list[int]] = defaultdict(list)
        byes: dict[int, list[int]] = defaultdict(list)
        winds = {player: list(had) for player, had in ledger.winds.items()}
        for number, session in sorted(sessions.items()):
            for pair in session.pairs():
                met[pair].append(number)
            for player, (table, seat) in session.places().items():
                visits[player, table].append(number)
                if seat < ledger.field.size:
                    winds.setdefault(player, [0] * ledger.field.size)[seat] += 1
            for player in session.byes:
                byes[player].append(number)
        for pair, numbers in met.items():
            if extent := _again(numbers, ledger.met[pair]):
                yield Drawback(Kind.REPEATS, OFTEN, pair), extent
        for player, numbers in byes.items():
            if extent := _again(numbers, ledger.byes[player]):
                yield Drawback(Kind.BYES, (BYE,), (player,)), extent
        for (player, table), numbers in visits.items():
            extent = _again(numbers, ledger.visits[player, table])
            if extent and not ledger.field.pin(player):
                yield Drawback(Kind.RETURNS, (RETURN,), (player,), (("table", table),)), extent
        for player, counts in winds.items():
            if (spread := max(counts) - min(counts)) > 1:
                yield Drawback(Kind.SEATS, SEATS, (player,)), Extent(spread - 1)

    def _more(
        self, these: Mapping[Drawback, Extent], those: Mapping[Drawback, Extent], *, worse: bool
    ) -> Iterator[Effect]:
        """What `these` hold beyond `those`. One sentence serves all the sessions that it fits."""
        more = [
            (drawback, extent)
            for drawback, extent in these.items()
            if extent.amount > those.get(drawback, Extent(0)).amount
            and (worse or len(drawback.texts) > 1)
        ]
        sessions: dict[tuple[Drawback, int], list[int]] = defaultdict(list)
        for one, extent in more:
            alike = Drawback(one.kind, one.texts, one.players, one.values)
            sessions[alike, extent.times] += extent.sessions
        for drawback, times in sorted(
            sessions, key=lambda key: (-key[1], -len(sessions[key]), key[0].players)
        ):
            texts = TWICE if drawback.texts == OFTEN and times == 2 else drawback.texts
            names = [self.names[player] for player in drawback.players]
            values = {"player": names[0], "one": names[0], "other": names[-1], "times": times}
            phrase = Phrase(texts[not worse], {**values, **dict(drawback.values)})
            yield Effect(worse, phrase, drawback.kind, tuple(sorted(sessions[drawback, times])))

    def _final(self, after: Sessions) -> Iterator[Effect]:
        """Who is in a final is the organiser's decision, so any change to it is named."""
        for number, tables in self.final_tables.items():
            old, new = (
                {p for p, (table, _) in sessions[number].places().items() if table <= tables}
                for sessions in (self.before, after)
            )
            for player in sorted((old ^ new) & self.ledger.field.by_id.keys()):
                text = OUT_OF_FINAL if player in old else FINALIST
                phrase = Phrase(text, {"player": self.names[player]})
                yield Effect(player in old, phrase, Kind.FINAL, (number,))


def _again(sessions: list[int], elsewhere: int) -> Extent | None:
    times = len(sessions) + elsewhere
    return Extent(min(len(sessions), times - 1), tuple(sessions), times) if times > 1 else None
