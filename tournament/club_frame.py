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
    r"|mirrors|mirror-codes|take-over|backups|join-links|referrals|queries|jobs|printouts(?=/$)"
    r"|sessions/\d+/tables/1/(?!confirm|substitute/|reopen/|check/|code/|call/|sheet/)[\w-]+)/"
)
_SESSION = 987650001


def is_tournaments_only(path: str) -> bool:
    return path.startswith(("/t/", "/api/v1/tournaments/")) and not _SHARED.match(path)


def serves(path: str, *, is_club: bool) -> bool:
    """Whether this route of the API is for that kind of row."""
    return not (is_tournaments_only(path) if is_club else path.startswith("/api/v1/clubs/"))


def _club_sentences() -> dict[str, str]:
    """The shared refusals that a member can meet, and what a club says instead."""
    return {
        _("A referee entered this line, so only a referee can change it."): _(
            "The secretary entered this line, and only they can change it."
        ),
        _("Play has not begun here, so only a referee can end it."): _(
            "Nothing is entered, so remove the game instead."
        ),
        _("Play has begun. A referee can mend the seats."): _(
            "Play has begun. Change the seats under “Totals, names and length”."
        ),
        _("This ruling is for a head referee."): _("This ruling is for the secretary."),
        _("That player plays at another table."): _("That player is not in this game."),
        _("The players at this table have changed."): _("The players of this game have changed."),
        _("That penalty is not recorded at this table."): _("This game has no such penalty."),
        _("The desk holds too much from this table. Go there."): _(
            "Too many entries of this game wait for the secretary. Ask them to look."
        ),
    }


def in_club_words(sentence: str) -> str:
    """A sentence of the shared services, without a tournament's sessions and referees."""
    if other := _club_sentences().get(sentence):
        return other
    place = _("Session %(session)s, table %(table)s") % {"session": _SESSION, "table": 1}
    pattern = re.escape(place).replace(str(_SESSION), r"(\d+)")
    return re.sub(pattern, lambda found: _("Game %(number)s") % {"number": found[1]}, sentence)
