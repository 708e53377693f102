"""Ranking lists, with their events and places. Points and ranks are derived."""

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.dates import MONTHS
from django.utils.translation import gettext_lazy as _

from clubs.models.people import Person, new_version
from games.rankings import events
from games.rankings.ema import Ema
from games.rankings.season import BestOfSeason
from games.rankings.working import Method
from tournament.models import Tournament
from tournament.models.tournament import MOST_PLAYERS
from tournament.registry import DEFAULT

MOST_DAYS = 31
MOST_WEIGHT = 20


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Ranking(models.Model):
    class Kind(models.TextChoices):
        EMA = "ema", _("The EMA’s formula")
        BEST = "best", _("The mean of the best results in a season")

    slug = models.SlugField(_("short name"), max_length=50, unique=True)
    name = models.CharField(_("name"), max_length=120)
    game_slug = models.CharField(_("game"), max_length=20, default=DEFAULT)
    method = models.CharField(_("method"), max_length=10, choices=Kind, default=Kind.EMA)
    best = models.PositiveSmallIntegerField(
        _("results that count in a season"), default=3, validators=_between(1, 50)
    )
    first_month = models.PositiveSmallIntegerField(
        _("first month of the season"), default=1, choices=MONTHS
    )
    members_only = models.BooleanField(_("list only people with an EMA number"), default=False)
    private = models.BooleanField(_("private"), default=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    version = models.BigIntegerField(default=new_version, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ranking", args=[self.slug])

    def renew_version(self) -> None:
        """Whoever changes the list, its events or its results calls this, for the caches."""
        self.version = new_version()
        self.save(update_fields=["version"])

    @property
    def weighted(self) -> bool:
        return self.method == self.Kind.EMA

    @property
    def rules(self) -> Method:
        return Ema() if self.weighted else BestOfSeason(self.best, self.first_month)


class RankedEvent(models.Model):
    class Source(models.IntegerChoices):
        """Where two tell of one event, the higher counts."""

        FILE = 1, _("A file of events")
        REPORT = 2, _("An EMA report")
        SITE = 3, _("This site")

    class Paused(models.TextChoices):
        """Why a tournament of this site does not count at present."""

        DELETED = "deleted", _("It has been deleted")
        PRIVATE = "private", _("It is private")
        OPEN = "open", _("It has been reopened")
        HIDDEN = "hidden", _("Its results are hidden")
        UNDATED = "undated", _("It has no date")

    # A `stamp` that fits no tournament.
    STALE = "stale"

    ranking = models.ForeignKey(Ranking, models.CASCADE, related_name="events")
    source = models.PositiveSmallIntegerField(choices=Source, default=Source.FILE)
    key = models.CharField(_("number or short name"), max_length=80)
    name = models.CharField(_("name"), max_length=120, blank=True)
    host = models.CharField(_("country"), max_length=2, blank=True)
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"))
    days = models.PositiveSmallIntegerField(_("days of play"), validators=_between(1, MOST_DAYS))
    players = models.PositiveIntegerField(_("players"), validators=_between(2, MOST_PLAYERS))
    countries = models.PositiveSmallIntegerField(_("countries"), validators=_between(0, 250))
    qualification = models.BooleanField(_("players had to qualify"), default=False)
    # Only where it is not what the facts above give.
    stated_weight = models.FloatField(_("weight"), null=True, blank=True)
    # Someone has said that it is not the other event which it resembles.
    distinct = models.BooleanField(default=False)

    # The facts and places of this site's tournament are a copy, made afresh whenever its mark or
    # revision is not the one in `stamp`. `made` finds it again after a restore.
    tournament = models.ForeignKey(Tournament, models.SET_NULL, null=True, related_name="+")
    made = models.DateTimeField(null=True, editable=False)
    stamp = models.CharField(max_length=40, blank=True)
    paused = models.CharField(max_length=10, choices=Paused, blank=True)

    class Meta:
        ordering = ["-last_day", "key"]
        constraints = [
            models.UniqueConstraint(fields=["ranking", "source", "key"], name="ranked_event_key"),
            models.UniqueConstraint(fields=["ranking", "tournament"], name="ranked_once"),
        ]

    def __str__(self) -> str:
        return self.name or _("Event %(key)s") % {"key": self.key}

    @property
    def from_site(self) -> bool:
        return self.source == self.Source.SITE

    @property
    def formula_weight(self) -> float:
        return events.weight(self.days, self.players, self.countries, self.qualification)

    @property
    def weight(self) -> float:
        return self.stated_weight or self.formula_weight


class RankedResult(models.Model):
    event = models.ForeignKey(RankedEvent, models.CASCADE, related_name="results")
    person = models.ForeignKey(Person, models.CASCADE, related_name="results")
    place = models.PositiveIntegerField(_("place"))
    # Digests of the name and the number that a file gave. By these the same file finds the same
    # person again, though they have been renamed or made anonymous.
    name_digest = models.CharField(max_length=16, blank=True)
    number_digest = models.CharField(max_length=16, blank=True)
    # The local id of a tournament's player who points to nobody, and whom the list has identified.
    player = models.BigIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "person"], name="ranked_result_once")
        ]

    @property
    def base_rank(self) -> int:
        return events.base_rank(self.place, self.event.players)


class RankingChange(models.Model):
    class Kind(models.TextChoices):
        IMPORT = "import", _("Imported %(subject)s")
        ADD = "add", _("Counted %(subject)s")
        EVENT = "event", _("Saved the event %(subject)s")
        PLACE = "place", _("Changed a place in %(subject)s")
        REMOVE = "remove", _("Removed %(subject)s")
        SETTINGS = "settings", _("Changed the settings")
        DELETE = "delete", _("Deleted %(subject)s")
        BACK = "back", _("Went back to an earlier state")

    # No foreign key: the changes outlive their list, which comes back under the same id.
    ranking_id = models.BigIntegerField(db_index=True)
    slug = models.CharField(max_length=50)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    at = models.DateTimeField(auto_now_add=True)
    by = models.CharField(max_length=120, blank=True)
    kind = models.CharField(max_length=10, choices=Kind)
    subject = models.CharField(max_length=120, blank=True)
    before = models.BinaryField()  # the whole list, as compressed JSON

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.sentence

    @property
    def sentence(self) -> str:
        return self.get_kind_display() % {"subject": self.subject}
