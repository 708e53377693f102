"""A table as the desk sees it, and the board of a session's tables."""

from collections import Counter
from dataclasses import dataclass

from django.http import Http404
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.game import SeatName
from games.integrity.rules import ABOUT_TOTALS
from games.table import Stint
from scoring.integrity import Notice, notices, queries_at
from scoring.models.results import version
from scoring.read_model import PenaltyRecord, PlayerRecord, Record, SessionRecord, TableRecord

# Each state's word and tone, in the order of a sheet's way.
STATES = {
    "missing": (gettext_lazy("Missing"), ""),
    "playing": (gettext_lazy("In play"), "live"),
    "queried": (gettext_lazy("Queried"), "error"),
    "entered": (gettext_lazy("Entered"), "info"),
    "confirmed": (gettext_lazy("Confirmed"), "success"),
}


@dataclass(frozen=True)
class Sitter:
    stint: Stint
    player: PlayerRecord | None
    returns: bool = False  # to a seat that they had before

    def __str__(self) -> str:
        return self.player.name if self.player else _("Empty chair")


@dataclass(frozen=True)
class DeskTable:
    record: Record
    table: TableRecord

    @staticmethod
    def at(record: Record, session: int, number: int) -> "DeskTable":
        found = record.session(session)
        table = found.table(number) if found and not found.draft else None
        if table is None:
            raise Http404
        return DeskTable(record, table)

    @cached_property
    def address(self) -> tuple[str, int, int]:
        return self.record.tournament.slug, self.table.session, self.table.number

    @property
    def url(self) -> str:
        return reverse("desk-sheet", args=self.address)

    @property
    def board_url(self) -> str:
        return f"{reverse('desk', args=self.address[:1])}?session={self.table.session}"

    @property
    def version(self) -> str:
        return version(self.record.tournament.mark, self.table.revision)

    @cached_property
    def queries(self) -> list[Notice]:
        return notices(self.record, queries_at(self.record, self.table))

    @property
    def queried(self) -> bool:
        return bool(self.queries)

    @property
    def totals_queried(self) -> bool:
        return any(one.finding.code in ABOUT_TOTALS for one in self.queries)

    @cached_property
    def has_sheet(self) -> bool:
        """The gong alone brings no sheet to the desk, but a forfeit needs none."""
        table = self.table
        return bool(table.play.signed or (table.finished and (table.hands or not table.play.ended)))

    @cached_property
    def state(self) -> str:
        table = self.table
        if table.confirmed:
            return "confirmed"
        if any(one.finding.code != "no-play" for one in self.queries):
            return "queried"
        if self.has_sheet:
            return "entered"
        return "playing" if table.hands else "missing"

    @property
    def badge(self) -> tuple[object, str]:
        return STATES[self.state]

    @property
    def seats(self) -> tuple[SeatName, ...]:
        return self.record.game.seats_at(self.table.play)

    @property
    def most_results(self) -> int:
        return self.record.game.most_results_at(self.table.play)

    @cached_property
    def sitters(self) -> list[list[Sitter]]:
        """By seat: who began in it, and then those who took it over."""
        stints = sorted(self.table.play.stints, key=lambda stint: stint.from_hand)
        seats: list[list[Sitter]] = [[] for _seat in self.seats]
        for stint in stints:
            returns = any(one.stint.player == stint.player for one in seats[stint.seat])
            player = self.record.players.get(stint.player or 0)
            seats[stint.seat].append(Sitter(stint, player, returns))
        return seats

    def names(self, line: int = 1) -> list[str]:
        sat = ([one for one in seat if one.stint.from_hand <= line] for seat in self.sitters)
        return [str(seat[-1]) if seat else "–" for seat in sat]

    @property
    def penalties(self) -> list[tuple[PenaltyRecord, PlayerRecord]]:
        here = {ruling.foul.id for ruling in self.table.play.rulings}
        players = self.record.players
        return [(p, players[p.foul.player or 0]) for p in self.record.penalties if p.id in here]

    @property
    def figures(self) -> list[tuple[str, int | None]]:
        counted = self.table.hands or self.table.outcome.by_totals or self.state == "entered"
        totals = self.table.outcome.totals
        return [(name, totals[seat] if counted else None) for seat, name in enumerate(self.names())]


def session_at_hand(record: Record, *, checking: bool = False) -> SessionRecord | None:
    """The one whose sheets are coming in: the first that lacks some, or else the next."""
    now = record.now
    if checking:
        begun = [s for s in record.published if s.started and now and s.number <= now.number]
        return next((s for s in reversed(begun) if any(t.finished for t in s.tables)), now)
    ahead = (s for s in record.published if now and s.number >= now.number and not s.started)
    so_far = (s for s in record.published if now and s.number <= now.number)
    return next((s for s in so_far if missing(record, s)), None) or next(ahead, now)


def missing(record: Record, session: SessionRecord) -> list[DeskTable]:
    """The tables of a session that has started whose sheets have not come in."""
    places = (DeskTable(record, table) for table in session.tables if not table.confirmed)
    return [place for place in places if not place.has_sheet] if session.started else []


def queries(record: Record) -> list[DeskTable]:
    places = (DeskTable(record, table) for session in record.published for table in session.tables)
    return [place for place in places if place.state == "queried"]


def tally(places: list[DeskTable]) -> list[tuple[object, int]]:
    counts = Counter(place.state for place in places)
    return [(word, counts[state]) for state, (word, _tone) in STATES.items()]
