"""What a club shares with a tournament. The rest of it is in `clubs`.

A club is kept as a Tournament row with `is_club`, and each of its games as a session of one table.
"""

import re

from django.utils.translation import gettext as _

# The staff pages below /t/SLUG/ that serve a club as they are.
_SHARED = re.compile(
    r"/t/[^/]+/(desk/(entries|queries)"
    r"|manage/(backups|events|history|mirror|people|staff|settings/(rulebook|delete)))/"
)
_SESSION = 987650001


def is_tournaments_only(path: str) -> bool:
    return path.startswith("/t/") and not _SHARED.match(path)


def in_club_words(sentence: str) -> str:
    """A sentence of the shared services, with a table's address given as a game's number."""
    place = _("Session %(session)s, table %(table)s") % {"session": _SESSION, "table": 1}
    pattern = re.escape(place).replace(str(_SESSION), r"(\d+)")
    return re.sub(pattern, lambda found: _("Game %(number)s") % {"number": found[1]}, sentence)
