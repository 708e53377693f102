from django.conf import settings
from django.db import models


class MatchedColumns(models.Model):
    """How someone matched a file's columns. It is their account's, and so in no backup."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    header = models.CharField(max_length=64)  # a fingerprint of the kind and the headers
    columns = models.JSONField()  # our name for each place from 1; empty to pass it over
    used = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "header"], name="matched_once")]
