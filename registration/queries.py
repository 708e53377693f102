"""Where a sign-up stands: whether it is open, and which places are taken."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.functional import cached_property

from registration.models import Registration, SignUp, Status
from registration.models.sign_up import USUAL_KEEP_DAYS
from registration.places import Places
from scoring.models import Hand, Totals
from tournament.models import Player, Session, Tournament
from tournament.models.tournament import MOST_PLAYERS

# An event with no dates and no play is taken to be given up after this long without a change.
ABANDONED_AFTER = timedelta(days=365)


def sign_up_of(tournament_id: int) -> SignUp | None:
    return SignUp.objects.filter(tournament=tournament_id).select_related("tournament").first()


def play_has_begun(tournament: Tournament) -> bool:
    return (
        tournament.final
        or tournament.session_set.exclude(started_at=None).exists()
        or Hand.objects.filter(tournament=tournament).exists()
        or Totals.objects.filter(tournament=tournament).exists()
    )


def seating_is_out(tournament: Tournament) -> bool:
    return tournament.session_set.exclude(state=Session.State.DRAFT).exists()


def end_of(tournament: Tournament) -> datetime | None:
    """Midnight after its last day, in its own zone."""
    if not (last := tournament.last_day or tournament.first_day):
        return None
    last = min(last, date(9000, 1, 1))  # a restored backup may hold any date
    return datetime.combine(last + timedelta(days=1), time(), ZoneInfo(tournament.time_zone))


def erasure_at(tournament: Tournament, sign_up: SignUp | None) -> datetime:
    """When the addresses and answers go."""
    keep = timedelta(days=sign_up.keep_days if sign_up else USUAL_KEEP_DAYS)
    if end := end_of(tournament):
        # Never soon after a change, so that a mistyped year can still be mended.
        grace = timedelta(days=1) if play_has_begun(tournament) else keep
        return max(end + keep, tournament.changed_at + grace)
    return tournament.changed_at + (keep if play_has_begun(tournament) else ABANDONED_AFTER)


@dataclass
class Opening:
    """A sign-up at one moment. Players who were imported or typed in take places too."""

    sign_up: SignUp
    now: datetime

    @classmethod
    def of(cls, sign_up: SignUp) -> "Opening":
        return cls(sign_up, timezone.now())

    @property
    def tournament(self) -> Tournament:
        return self.sign_up.tournament

    @cached_property
    def over(self) -> bool:
        end = end_of(self.tournament)
        return bool(end and end <= self.now) or play_has_begun(self.tournament)

    @property
    def closes_at(self) -> datetime | None:
        return self.sign_up.closes_at

    @property
    def closed(self) -> bool:
        late = self.closes_at and self.closes_at <= self.now
        return bool(not self.sign_up.open or late or self.over)

    @property
    def opens_at(self) -> datetime | None:
        """While that is still to come."""
        at = self.sign_up.opens_at
        return at if at and at > self.now and not self.closed else None

    @property
    def open(self) -> bool:
        return not (self.closed or self.opens_at)

    @property
    def depends_on_clock(self) -> bool:
        """Some of this will change with no write, so no cache may hold it."""
        own = self.sign_up
        moments = (own.opens_at, own.closes_at, own.held_until, end_of(self.tournament))
        return any(moment and moment > self.now for moment in moments)

    @cached_property
    def _players(self) -> list[tuple[int, str, str]]:
        return list(self.tournament.player_set.values_list("pk", "country", "status"))

    @cached_property
    def rules(self) -> Places:
        own = self.sign_up
        room = MOST_PLAYERS - sum(bool(status) for _pk, _country, status in self._players)
        released = own.places is None or (own.held_until and own.held_until <= self.now)
        return Places(
            cap=room if own.places is None else min(own.places, room),
            held={} if released else own.held,
            multiple=len(self.tournament.game.seats) if own.whole_tables else 1,
        )

    @cached_property
    def taken(self) -> Counter[str]:
        own = set(self.sign_up.registrations.filter(guest=False).values_list("player", flat=True))
        return self.rules.taken(
            (country, pk not in own)
            for pk, country, status in self._players
            if status == Player.Status.PLAYING
        )

    @cached_property
    def parties(self) -> list[list[Registration]]:
        """The waiting list, with those together who signed up together."""
        found = defaultdict(list)
        for entry in self.sign_up.registrations.filter(status=Status.WAITING):
            if entry.standing == Status.WAITING:
                found[entry.reference].append(entry)
        return list(found.values())

    @property
    def waiting(self) -> list[Registration]:
        return [entry for party in self.parties for entry in party]

    @cached_property
    def positions(self) -> dict[int, int]:
        return {entry.pk: position for position, entry in enumerate(self.waiting, 1)}

    @property
    def _queue(self) -> list[list[str]]:
        return [[entry.country for entry in party] for party in self.parties]

    def admitted(self) -> list[Registration]:
        chosen = self.rules.admitted(self.taken, self._queue)
        return [entry for at in chosen for entry in self.parties[at]]

    @property
    def playing(self) -> int:
        return self.taken.total()

    @cached_property
    def places_left(self) -> int | None:
        """None where there is no cap."""
        return None if self.sign_up.places is None else self.rules.left(self.taken, self._queue)

    @property
    def only_waiting_list(self) -> bool:
        return self.places_left == 0 and not self.still_held

    @property
    def still_held(self) -> dict[str, int]:
        free = self.rules.cap - self.playing
        held = self.rules.still_held(self.taken)
        return {whom: min(held[whom], free) for whom in sorted(held) if free > 0}
