"""Where each of many tournaments stands, without loading any of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from scoring.models import Hand, Totals
from tournament.models import Player, Session, Tournament

# With no dates, or close outside them, a tournament is in play this long after its last change.
QUIET_AFTER = timedelta(hours=18)


class Stage(models.TextChoices):
    COMING = "coming", pgettext_lazy("state of a tournament", "Not started")
    LIVE = "live", pgettext_lazy("state of a tournament", "In play")
    UNFINISHED = "unfinished", pgettext_lazy("state of a tournament", "Not final")
    FINAL = "final", pgettext_lazy("state of a tournament", "Final")


@dataclass
class Listed:
    tournament: Tournament
    stage: Stage
    winners: list[Player] = field(default_factory=list)


def with_stages(tournaments: QuerySet[Tournament]) -> list[Listed]:
    own = {"tournament": OuterRef("pk")}
    begun = Q(
        Exists(Session.objects.filter(**own).exclude(started_at=None)),
        Exists(Hand.objects.filter(**own)),
        Exists(Totals.objects.filter(**own)),
        _connector=Q.OR,
    )
    return [Listed(one, _stage(one, one.begun)) for one in tournaments.annotate(begun=begun)]


def _stage(tournament: Tournament, begun: bool) -> Stage:
    if tournament.final:
        return Stage.FINAL
    today = timezone.localdate(timezone=ZoneInfo(tournament.time_zone))
    first, last = tournament.first_day, tournament.last_day or tournament.first_day
    if not begun:
        return Stage.UNFINISHED if last and last < today else Stage.COMING
    on_its_days = first and last and first <= today <= last
    fresh = timezone.now() - tournament.changed_at < QUIET_AFTER
    long_over = last and last < today - timedelta(days=1)
    return Stage.LIVE if on_its_days or (fresh and not long_over) else Stage.UNFINISHED


def add_winners(listed: Sequence[Listed]) -> None:
    """Those in first place, of final tournaments that hide nothing."""
    ids = [
        event.id_of(local_id)
        for event in (one.tournament for one in listed)
        if event.final_standings and event.hidden_from is None
        for local_id, rank, *_figures in event.final_standings["players"]
        if rank == 1
    ]
    winners = defaultdict(list)
    for player in Player.objects.filter(pk__in=ids).only("tournament", "name", "country"):
        winners[player.tournament_id].append(player)
    for one in listed:
        one.winners = winners[one.tournament.pk]
