"""A head referee's word that a query is left as it is."""

from django.db import models

from tournament.models import Tracked


class Settlement(Tracked):
    """Its key holds the figures in doubt, so the query comes back if they change."""

    key = models.CharField(max_length=80)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "key"], name="settled_once")]
