"""What a club game must be, whether it comes from a screen, the API or a file."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from clubs.models.club import MOST_GAMES
from games.game import Game
from games.table import SignedTotals
from scoring.services.totals import MOST_POINTS
from tournament.errors import Refused


def check_size(game: Game[Any], players: int) -> None:
    least, most = len(game.seats), len(game.all_seats)
    if least <= players <= most:
        return
    if least == most:
        message = _("A game takes %(least)s players, and this has %(count)s.")
    else:
        message = _("A game takes %(least)s to %(most)s players, and this has %(count)s.")
    facts = {"least": least, "most": most, "count": players}
    raise Refused("bad-size", message % facts, "players")


def checked_length(game: Game[Any], winds: int | None) -> int | None:
    """The full length unless another is given. None in a game that has no wind rounds."""
    if not game.wind_rounds:
        return None
    if winds is not None and winds not in game.wind_rounds:
        message = _("Play lasts 1 to %(most)s wind rounds.") % {"most": max(game.wind_rounds)}
        raise Refused("bad-length", message, "winds")
    return winds or max(game.wind_rounds)


def check_points(game: Game[Any], rules: Any, points: Sequence[int]) -> None:
    """Raises Breach where the game cannot end with them."""
    if any(abs(figure) > MOST_POINTS for figure in points):
        raise Refused("bad-totals", _("Give one total for each seat, of five digits at most."))
    game.check_totals(SignedTotals(tuple(points)), rules)


def unbalanced(game: Game[Any], points: Sequence[int]) -> Refused:
    total = f"{game.imbalance(points):+}".replace("-", "−")
    return Refused("unbalanced", _("The points sum to %(sum)s, not to 0.") % {"sum": total})


def too_many_games() -> Refused:
    message = _("A club holds %(most)s games at most.") % {"most": f"{MOST_GAMES:,}"}
    return Refused("too-many-games", message)
