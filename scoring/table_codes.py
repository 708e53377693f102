"""The codes with which tables keep their own score.

They come from a key for each tournament, which is derived from the site's secret key. So no history
or backup can hold one, and a mirror that is given the key can open no other tournament's tables.
"""

import base64
from collections import Counter

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from scoring.models import CodeRenewal
from tournament.models import Tournament
from tournament.models.entry import made_at

# A code is short, for a small QR, and guesses at it are throttled. The page that it opens gets a
# pass, which is too long to guess, so that a phone's steady asking needs no throttle.
CODE_LENGTH = 12  # 60 bits
PASS_LENGTH = 32


class Codes:
    """All of a tournament's, for two queries. For staff's eyes and the table's own."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        # Unlike its id and mark, this survives a restore, and so do the sheets already printed.
        made = made_at(tournament.pk)
        self.made = int(made.timestamp()) if made else 0
        own = salted_hmac("table-key", repr([tournament.slug, self.made]), algorithm="sha256")
        self._own_key = int(own.hexdigest(), 16)
        self.key = f"{self._own_key ^ int(tournament.code_offset or '0', 16):064x}"
        renewals = CodeRenewal.objects.filter(tournament=tournament)
        self.renewals = Counter(renewals.values_list("session", "table"))
        # A club has one code for all its games.
        self.in_use = tournament.self_scoring and not tournament.is_club

    def offset_to(self, key: str) -> str:
        """The `code_offset` with which this site makes the same codes as the one with that key."""
        return f"{self._own_key ^ int(key, 16):064x}"

    def path(self, session: int, table: int) -> str | None:
        """None unless the organiser lets tables keep their own score."""
        if not self.in_use:
            return None
        code = self._digest("code", session, table)[:CODE_LENGTH]
        return reverse("own-score", args=[self.tournament.slug, session, table, code])

    def opens(self, session: int, table: int, code: str) -> bool:
        return self._is_right(code, CODE_LENGTH, "code", session, table)

    def pass_for(self, session: int, table: int) -> str:
        return self._digest("pass", session, table)[:PASS_LENGTH]

    def lets_pass(self, session: int, table: int, given: str) -> bool:
        return self._is_right(given, PASS_LENGTH, "pass", session, table)

    def for_all_tables(self) -> tuple[str, str]:
        """A code and a pass, which are renewed as those of table 0 in session 0."""
        return self._digest("code", 0, 0)[:CODE_LENGTH], self.pass_for(0, 0)

    def _is_right(self, given: str, length: int, use: str, session: int, table: int) -> bool:
        # Release 0.1.0 printed codes that come straight from the site's key.
        right = (self._digest(use, session, table, key) for key in (None, settings.SECRET_KEY))
        return self.in_use and any(
            constant_time_compare(given, digest[:length]) for digest in right
        )

    def _digest(self, use: str, session: int, table: int, key: str | None = None) -> str:
        facts = [self.tournament.slug, self.made, session, table, self.renewals[session, table]]
        digest = salted_hmac(f"table-{use}", repr(facts), key or self.key, algorithm="sha256")
        return base64.b32encode(digest.digest()).decode().lower()
