"""What a club shares with a tournament. The rest of it is in `clubs`.

A club is kept as a Tournament row with `is_club`, and each of its games as a session of one table.
"""

import re

from django.utils.translation import gettext as _

# A tournament's staff pages and API routes that serve a club as they are.
_SHARED = re.compile(
    r"/t/[^/]+/(desk/(entries|queries)"
    r"|manage/(backups|events|history|people|staff|settings/(mirror|rulebook|delete)"
    r"|printed|print/(sheets|blank-sheet[-\d]*)))/"
    r"|/api/v1/tournaments/[^/]+/(history|offences|penalties|people|rulebook|staff|tokens"
    r"|mirrors|mirror-codes|take-over"
    r"|sessions/\d+/tables/1/(?!confirm/|substitute/|reopen/|check/)[\w-]+)/"
)
_SESSION = 987650001


def is_tournaments_only(path: str) -> bool:
    return path.startswith(("/t/", "/api/v1/tournaments/")) and not _SHARED.match(path)


def serves(path: str, *, is_club: bool) -> bool:
    """Whether this route of the API is for that kind of row."""
    return not (is_tournaments_only(path) if is_club else path.startswith("/api/v1/clubs/"))


def in_club_words(sentence: str) -> str:
    """A sentence of the shared services, with a table's address given as a game's number."""
    place = _("Session %(session)s, table %(table)s") % {"session": _SESSION, "table": 1}
    pattern = re.escape(place).replace(str(_SESSION), r"(\d+)")
    return re.sub(pattern, lambda found: _("Game %(number)s") % {"number": found[1]}, sentence)
