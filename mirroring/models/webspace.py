"""A tournament's web space, and the hosts whose keys have been accepted."""

from django.conf import settings
from django.db import models

from mirroring.models.links import tournament_link
from tournament.models import Tournament


class WebSpace(models.Model):
    tournament = tournament_link()
    tournament_id: int
    url = models.TextField()  # without the password
    login = models.TextField()  # encrypted
    language = models.CharField(max_length=20)
    removing = models.BooleanField(default=False)  # once its pages have gone, so does this row

    started_at = models.DateTimeField(null=True)
    # The last upload that went through.
    uploaded_at = models.DateTimeField(null=True)
    version = models.CharField(max_length=80, blank=True)
    sent = models.PositiveIntegerField(default=0)  # files
    # Why the last one did not.
    problem = models.TextField(blank=True)
    halted = models.BooleanField(default=False)  # until a person has looked
    offered = models.CharField(max_length=100, blank=True)  # a fingerprint, not yet accepted

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament"], name="one_web_space")]

    @staticmethod
    def version_of(tournament: Tournament) -> str:
        if tournament.private:
            return "private"
        return f"{settings.RELEASE}-{tournament.mark}-{tournament.public_revision}"

    def up_to_date(self, tournament: Tournament) -> bool:
        return self.version == self.version_of(tournament) and not (self.removing or self.problem)


class KnownHost(models.Model):
    origin = models.CharField(max_length=300, unique=True)  # such as sftp://example.org:2222
    fingerprint = models.CharField(max_length=100)
