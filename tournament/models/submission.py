from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that was sent, and its answer. It is part of no history or backup."""

    # Both are hashed with the site's secret key, because a form may hold a password.
    key = models.CharField(max_length=64, unique=True)
    browser = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    answer = models.JSONField(null=True)  # none while its view is at work
