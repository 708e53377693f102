"""What a club keeps beside its players and tables. Ratings and ladders are derived."""

from fractions import Fraction

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.clubs.ladder import Settings, Ties
from games.table import exact
from tournament.models import Audience, Player, Table, Tracked

# A game's number is that of its session.
MOST_GAMES = 32_767
LONGEST_LABEL = 40


class ClubGame(Tracked):
    """When a table was played."""

    audience = Audience.ALWAYS

    table = models.OneToOneField(Table, models.CASCADE, related_name="club_game")
    day = models.DateField(_("date"))
    # Orders a day's games. It may have gaps, and equal ones go by the games' numbers.
    position = models.IntegerField()
    # What the file that it came from called it.
    label = models.CharField(max_length=LONGEST_LABEL, blank=True)

    class Meta:
        indexes = [models.Index(fields=["tournament", "day"])]


class Attendance(Tracked):
    """Someone was ticked as present. Whoever played was there in any case."""

    audience = Audience.ALWAYS

    day = models.DateField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="present_once")]


class Guest(Tracked):
    """A player who is rated, but has no rank until they become a member."""

    audience = Audience.ALWAYS

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")


class Season(Tracked):
    """The days of one ladder, and its settings. An end that is left empty is open."""

    audience = Audience.ALWAYS

    name = models.CharField(_("name"), max_length=60, blank=True)
    first_day = models.DateField(_("first day"), null=True, blank=True)
    last_day = models.DateField(_("last day"), null=True, blank=True)
    # Exact figures as text, such as "4 2 1 1/2 0".
    table_points = models.CharField(_("table points"), max_length=120)
    for_coming = models.CharField(_("points for coming"), max_length=12, default="0")
    best_evenings = models.PositiveSmallIntegerField(_("evenings that count"), default=0)
    least_games = models.PositiveSmallIntegerField(_("games needed for a rank"), default=1)
    least_percent = models.PositiveSmallIntegerField(_("share of evenings needed"), default=0)
    ties = models.CharField(_("ties"), max_length=10, default=Ties.POINTS.value)

    choice_labels = {
        "ties": {
            Ties.POINTS.value: _("By points"),
            Ties.WINS.value: _("By more games won, then fewer winning discards"),
            Ties.HANDS.value: _("By more hands won, then fewer winning discards"),
        }
    }

    def __str__(self) -> str:
        return self.name or str(_("All games"))

    @property
    def settings(self) -> Settings:
        return Settings(
            tuple(exact(Fraction(award)) for award in self.table_points.split()),
            exact(Fraction(self.for_coming)),
            self.best_evenings,
            self.least_games,
            self.least_percent,
            self.ties,
        )
