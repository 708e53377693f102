"""A tournament's record and wishes, in the terms of the `seating` library."""

import dataclasses
import hashlib
import math
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.game import Method
from games.table import Stint
from organising.models import SeatedByRank, SeatingChoices, Strength, Wish
from scoring.read_model import PlayerRecord, Record, SessionRecord, record_of
from seating.field import Entrant, Field, Pair, Remainder, Seating
from tournament.errors import Gone
from tournament.models import Player, Tournament

Choice = SeatingChoices.Remainder


def seating_of(session: SessionRecord) -> Seating:
    """Who really sits where, with those who took a seat over."""
    tables, relief = {}, {}
    for table in session.tables:
        stints = table.play.stints
        tables[table.number] = tuple(stint.player for stint in stints if stint.from_hand == 1)
        if later := tuple(s.player for s in stints if s.from_hand > 1 and s.player is not None):
            relief[table.number] = later
    return Seating(tables, session.byes, relief)


def before_any_result(record: Record, session: SessionRecord) -> bool:
    rows = record.rows(after=session.number - 1)
    return bool(rows) and not any(row.played for row in rows)


def is_stage(session: SessionRecord) -> bool:
    """Whether only those who have qualified play in it, at the tables that a bracket gives them."""
    return bool(session.finalists) and not session.carry


def digest(*parts: object) -> str:
    """Short proof that a page or a search saw what stands now."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class State:
    record: Record
    remainder: str
    spread: str
    seed: int | None
    pins: dict[int, int]
    apart: frozenset[Pair]
    strengths: dict[int, float] = dataclasses.field(default_factory=dict)  # by player
    even_opponents: bool = False

    @classmethod
    def of(cls, tournament: Tournament) -> "State":
        choices = SeatingChoices.objects.filter(tournament=tournament).first() or SeatingChoices()
        wishes = list(Wish.objects.filter(tournament=tournament))
        record = record_of(tournament)
        known = record.players.keys()
        return cls(
            record,
            choices.remainder,
            choices.spread,
            choices.seed,
            {w.player_id: w.table_number for w in wishes if w.table_number},
            frozenset(
                (w.player_id, w.other_id)
                for w in wishes
                if w.other_id and {w.player_id, w.other_id} <= known
            ),
            dict(Strength.objects.filter(tournament=tournament).values_list("player", "figure")),
            choices.even_opponents,
        )

    def choosing(self, remainder: str = "", spread: str = "") -> "State":
        return replace(self, remainder=remainder or self.remainder, spread=spread or self.spread)

    def session(self, number: int) -> SessionRecord:
        if found := self.record.session(number):
            return found
        message = _("There is no session %(session)s. The last is session %(last)s.")
        last = max((session.number for session in self.record.sessions), default=0)
        raise Gone("no-session", message % {"session": number, "last": last})

    def method(self, session: SessionRecord) -> Method:
        return self.record.game.method(session.method) or self.record.game.methods[0]

    @property
    def size(self) -> int:
        return len(self.record.game.seats)

    @property
    def missing(self) -> int:
        """How many players the field is short of full tables."""
        return -len(self.record.active) % self.size

    @cached_property
    def open_sessions(self) -> list[SessionRecord]:
        """Those that are seated, and may still be changed."""
        return [s for s in self.record.sessions if s.tables and not s.started]

    @cached_property
    def active_ids(self) -> frozenset[int]:
        return frozenset(player.id for player in self.record.active)

    def stand_ins(self, session: SessionRecord) -> dict[int, Stint]:
        """By player, whoever is to take their seat in this session alone."""
        return {
            stint.for_player: stint
            for table in session.tables
            for stint in table.play.stints
            if stint.for_player in self.active_ids
            and stint.from_hand == 1
            and stint.for_player not in session.table_of
        }

    def planned(self, session: SessionRecord) -> Seating:
        """A seating by whose seats they are, so that a change keeps the stand-ins."""
        seating, stand_ins = seating_of(session), set(self.stand_ins(session).values())
        owners = {
            (table.number, stint.seat): stint.for_player
            for table in session.tables
            for stint in table.play.stints
            if stint in stand_ins
        }
        tables = {
            number: tuple(owners.get((number, seat), p) for seat, p in enumerate(seats))
            for number, seats in seating.tables.items()
        }
        return Seating(tables, seating.byes)

    def others(self, numbers: Collection[int]) -> list[Seating]:
        """Every seated session but these."""
        return [seating_of(s) for s in self.record.sessions if s.tables and s.number not in numbers]

    @cached_property
    def substitutes(self) -> list[PlayerRecord]:
        """Who can fill the field: those who do already, then reserves of teams that are short."""
        busy = {
            s.player for session in self.open_sessions for s in self.stand_ins(session).values()
        }
        seated = {player for session in self.open_sessions for player in session.table_of}
        playing = Counter(player.team for player in self.record.active)
        free = [
            player
            for player in self.record.players.values()
            if player.status == Player.Status.SUBSTITUTE
            and player.id not in busy | self.record.disqualified
        ]
        return sorted(free, key=lambda p: (p.id not in seated, p.team is None, playing[p.team]))

    @property
    def filling(self) -> str:
        """The organiser's choice for a field that does not fill its tables, or the default."""
        if self.remainder == Choice.EMPTY and not self.record.game.allows_empty_chair:
            return Choice.BYES
        enough = len(self.substitutes) >= self.missing
        return self.remainder or (Choice.SUBSTITUTES if enough else Choice.BYES)

    @cached_property
    def field(self) -> Field:
        """Those to be seated. Substitutes who have yet to be registered are -1, -2, …"""
        wanted = self.missing if self.filling == Choice.SUBSTITUTES and self.record.active else 0
        known = self.substitutes[:wanted]
        unknown = [Entrant(-n) for n in range(1, wanted - len(known) + 1)]
        return self._field([*self._entrants([*self.record.active, *known]), *unknown])

    @cached_property
    def everybody(self) -> Field:
        """With those who have left, for judging sessions that they played in."""
        return self._field(self._entrants(self.record.players.values()))

    def _field(self, entrants: Iterable[Entrant]) -> Field:
        remainder = Remainder.EMPTY if self.filling == Choice.EMPTY else Remainder.BYES
        return Field(tuple(entrants), self.apart, remainder, self.size)

    def _entrants(self, players: Iterable[PlayerRecord]) -> list[Entrant]:
        # Clubs are typed by hand, so one club may come in several spellings of case.
        clubs: dict[str, str] = {}
        entrants = []
        for player in players:
            club = clubs.setdefault(player.club.casefold(), player.club)
            group = {"country": player.country, "club": club}.get(self.spread, "")
            team = player.team.name if player.team else ""
            entrants.append(Entrant(player.id, team, group, self.pins.get(player.id)))
        return entrants

    @cached_property
    def names(self) -> dict[int, str]:
        names = {player.id: player.name for player in self.record.players.values()}
        taken = set(names.values())
        numbered = (_("Substitute %(number)s") % {"number": n} for n in range(1, len(taken) + 9))
        unused = (name for name in numbered if name not in taken)
        return names | {-n: next(unused) for n in range(1, self.size)}

    def ranking(self, session: SessionRecord) -> list[int]:
        """The active players as they stood before this session, penalties included."""
        ranking = self.record.seeding(session.number)
        if self.by_strength(session):
            ranking.sort(key=lambda player: -self.strengths.get(player, -math.inf))
        return ranking

    def by_strength(self, session: SessionRecord) -> bool:
        """Until there are results to go by, a seeded tournament goes by its seeding."""
        return bool(self.strengths) and before_any_result(self.record, session)

    @property
    def to_even_out(self) -> dict[int, float]:
        return self.strengths if self.even_opponents else {}

    @cached_property
    def groups(self) -> list[list[int]]:
        """The players of each group, those who have left included. Drafts count."""
        return self.record.groups_in(self.record.sessions)

    def final_tables(self, session: SessionRecord) -> int:
        """How many of the first tables hold the final."""
        return session.finalists // self.size if session.carry else 0

    def ranks(self, session: SessionRecord) -> dict[int, int]:
        """Each player's place from 1, if the session puts near ranks together."""
        if not self.method(session).by_rank or is_stage(session):
            return {}
        if not any(row.played for row in self.record.rows(after=session.number - 1)):
            return {}
        places = list(enumerate(self.ranking(session), 1))
        # Semi-finals mix their players' ranks on purpose.
        mixed = session.finalists if self.method(session).leads_to else 0
        return {player: place for place, player in places[mixed:]}

    @cached_property
    def seated_by(self) -> dict[int, list[int]]:
        """By session id, the players' numbers in the ranking that it was seated by."""
        stored = SeatedByRank.objects.filter(tournament=self.record.tournament.id)
        return dict(stored.values_list("session", "numbers"))

    def outdated(self) -> list[SessionRecord]:
        """Open sessions that were seated by a ranking which has changed since."""
        found = []
        for session in self.open_sessions:
            if then := self.seated_by.get(session.id):
                now = [self.record.players[player].number for player in self.ranking(session)]
                both = set(then) & set(now)
                if [n for n in then if n in both] != [n for n in now if n in both]:
                    found.append(session)
        return found
