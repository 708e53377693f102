"""One event of one game, under its own copy of a rulebook."""

import json
import secrets
from functools import lru_cache
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games import rulebooks
from games.game import Game
from games.prizes import Ties
from tournament.errors import RunElsewhere
from tournament.ids import row_id
from tournament.models import journal
from tournament.registry import GAMES

MOST_SESSIONS = 200
MOST_PLAYERS = 5000
# Of the database and of backups. Raise it whenever an older release could not read them whole.
DATA_FORMAT = 2
# Begins the slug of one that is being filled or deleted: see tournament.staging.hidden.
HIDDEN = "~"


def new_mark() -> str:
    return secrets.token_hex(6)


@lru_cache(64)
def _rules(game: str, built_in: str, data: str) -> Any:
    """Every write asks several times, and checking all the settings takes longer than the write."""
    return rulebooks.changed(GAMES[game].rulebooks[built_in].rules, json.loads(data))


class Visible(models.Manager["Tournament"]):
    def get_queryset(self) -> "models.QuerySet[Tournament]":
        return self._visible.all()

    @cached_property
    def _visible(self) -> "models.QuerySet[Tournament]":
        """Kept, since every write asks several times, and a copy costs less than a filter."""
        return super().get_queryset().exclude(slug__startswith=HIDDEN)


class Tournament(models.Model):
    # These belong to this copy on this site, so history and backups leave them out.
    COUNTERS = (
        "mark", "revision", "public_revision", "frame_revision", "last_id", "changed_at",
        "data_format", "paused_until",
    )  # fmt: skip
    # So do these, but they outlast a restore. Only `mirroring` writes them.
    STANDING = ("run_at", "past_terms", "code_offset")

    slug = models.SlugField(_("short name"), max_length=50, unique=True)
    name = models.CharField(_("name"), max_length=120)
    game_slug = models.CharField(_("game"), max_length=20)
    rulebook_slug = models.CharField(max_length=30)  # the built-in one that it was copied from
    rulebook_data = models.JSONField()
    first_day = models.DateField(_("first day"), null=True, blank=True)
    last_day = models.DateField(_("last day"), null=True, blank=True)
    venue = models.CharField(_("venue"), max_length=120, blank=True)
    city = models.CharField(_("city"), max_length=80, blank=True)
    country = models.CharField(_("country"), max_length=2, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=60, default="UTC")
    private = models.BooleanField(_("private"), default=False)
    # It stands behind a club, and is never shown as a tournament: see tournament.club_frame.
    is_club = models.BooleanField(default=False)
    qualifying = models.BooleanField(_("players had to qualify"), default=False)
    self_scoring = models.BooleanField(_("tables keep their own score"), default=False)
    second_check = models.BooleanField(_("a second person checks each sheet"), default=False)
    # The site that QR codes for the public lead to, where that is not the hall's own.
    public_address = models.URLField(_("public address"), blank=True, default="")
    # Results of this session and the later ones are kept from the public.
    hidden_from = models.PositiveSmallIntegerField(null=True, blank=True)
    # Above 0 during a prize-giving. With no categories chosen, these are the last rank with a
    # prize and the best one called so far.
    prizes = models.PositiveSmallIntegerField(default=0)
    revealed_from = models.PositiveSmallIntegerField(null=True, blank=True)
    prize_ties = models.CharField(_("ties"), max_length=10, default=Ties.SHARE.value)
    one_prize = models.BooleanField(_("one prize a person"), default=False)
    # Set while the tournament is final, so that no later release can change its result.
    final_standings = models.JSONField(null=True, blank=True)

    # Tells this copy from a restored one, which counts through the same revisions again.
    mark = models.CharField(max_length=12, default=new_mark, editable=False)
    revision = models.BigIntegerField(default=0, editable=False)
    public_revision = models.BigIntegerField(default=0, editable=False)
    # The last revision that changed anything beyond single tables.
    frame_revision = models.BigIntegerField(default=0, editable=False)
    last_id = models.BigIntegerField(default=0, editable=False)
    changed_at = models.DateTimeField(default=timezone.now, editable=False)
    # Below DATA_FORMAT until its rows have been upgraded, after a migration or a restore.
    data_format = models.PositiveSmallIntegerField(default=DATA_FORMAT, editable=False)
    # Set while a large write is prepared: see tournament.history.pauses.
    paused_until = models.DateTimeField(null=True, blank=True, editable=False)

    # The site that writes, in words for people. Empty unless this one holds only a copy.
    run_at = models.CharField(max_length=200, blank=True, default="", editable=False)
    # Where each earlier writer's history ended, as `mirroring.terms` says.
    past_terms = models.JSONField(default=list, blank=True, editable=False)
    # Turns this site's key for table codes into that of the site that printed them.
    code_offset = models.CharField(max_length=64, blank=True, default="", editable=False)

    objects = Visible()

    private_fields = ("qualifying", "second_check", "self_scoring")
    # By field: what forms and the history call its codes.
    choice_labels = {
        "prize_ties": {
            Ties.SHARE.value: _("share the prize"),
            Ties.STANDINGS.value: _("are parted by the standings"),
        }
    }

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if kept := journal.required(Tournament):
            kept.touch(Tournament, [self.pk])
        super().save(**options)

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.game_slug]

    @property
    def rules(self) -> Any:
        return _rules(self.game_slug, self.rulebook_slug, json.dumps(self.rulebook_data))

    @property
    def final(self) -> bool:
        return self.final_standings is not None

    @property
    def term(self) -> int:
        """Each handing over or taking over starts a new one."""
        return len(self.past_terms) + 1

    @property
    def elsewhere(self) -> str:
        """Why this site takes no changes, or "" if it does."""
        text = _("This is a copy. The tournament is run at %(site)s, so make changes there.")
        return text % {"site": self.run_at} if self.run_at else ""

    def check_run_here(self) -> None:
        if self.run_at:
            raise RunElsewhere("run-elsewhere", self.elsewhere)

    def hides(self, session: int) -> bool:
        return self.hidden_from is not None and session >= self.hidden_from

    def id_of(self, local_id: int) -> int:
        return row_id(self.pk, local_id)
