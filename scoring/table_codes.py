"""The codes with which tables keep their own score.

They are derived from the site's secret key, so no history or backup can hold one.
"""

import base64
from collections import Counter

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from scoring.models import CodeRenewal
from tournament.models import Tournament

# A code is short, for a small QR, and guesses at it are throttled. The page that it opens gets a
# pass, which is too long to guess, so that a phone's steady asking needs no throttle.
CODE_LENGTH = 12  # 60 bits
PASS_LENGTH = 32


class Codes:
    """All of a tournament's, for two queries. For staff's eyes and the table's own."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        # Unlike its id and mark, this survives a restore, and so do the sheets already printed.
        made = tournament.entries.order_by("revision").values_list("at", flat=True).first()
        self.made = int(made.timestamp()) if made else 0
        renewals = CodeRenewal.objects.filter(tournament=tournament)
        self.renewals = Counter(renewals.values_list("session", "table"))

    def path(self, session: int, table: int) -> str | None:
        """None unless the organiser lets tables keep their own score."""
        if not self.tournament.self_scoring:
            return None
        code = self._digest("code", session, table)[:CODE_LENGTH]
        return reverse("own-score", args=[self.tournament.slug, session, table, code])

    def opens(self, session: int, table: int, code: str) -> bool:
        right = self._digest("code", session, table)[:CODE_LENGTH]
        return self.tournament.self_scoring and constant_time_compare(code, right)

    def pass_for(self, session: int, table: int) -> str:
        return self._digest("pass", session, table)[:PASS_LENGTH]

    def lets_pass(self, session: int, table: int, given: str) -> bool:
        right = self.pass_for(session, table)
        return self.tournament.self_scoring and constant_time_compare(given, right)

    def _digest(self, use: str, session: int, table: int) -> str:
        facts = [self.tournament.slug, self.made, session, table, self.renewals[session, table]]
        digest = salted_hmac(f"table-{use}", repr(facts), algorithm="sha256").digest()
        return base64.b32encode(digest).decode().lower()
