"""What the page hands to its script: the game, the rights, the addresses and the words."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from games import fouls, rulebooks
from scoring.referee import scripts
from scoring.referee.strings import words
from tournament.models import Tournament
from tournament.registry import hook
from tournament.rights import Actor

# Stand in for a session's and a table's number in the addresses that the script fills in.
SESSION, TABLE = 987650001, 987650002


@dataclass(frozen=True)
class Pad:
    """A game's keys on the phone. static/js/referee/app.js says what its script must export."""

    script: str  # a static file
    setup: Callable[[Any], dict[str, Any]]  # from the rulebook: its figures, and its "words"


def screen_setup(tournament: Tournament, actor: Actor) -> dict[str, Any] | None:
    """None where the game has no pad."""
    game, rules = tournament.game, tournament.rules
    own = hook(game, Pad)
    if own is None:
        return None
    pad = own.setup(rules)
    return {
        "can": actor.can,
        "words": words(game) | pad.pop("words"),
        "rules": _nested(rulebooks.to_data(rules)),
        "pad": pad | {"script": scripts.url(own.script)},
        "seats": [{"name": _(seat.name), "short": _(seat.short)} for seat in game.all_seats],
        "seat_fields": game.seat_fields,
        "most_results": game.most_results,
        "most": {"points": fouls.MOST_POINTS, "minutes": fouls.MOST_MINUTES},
        "offences": [
            {
                "slug": offence.slug,
                "name": _(offence.name),
                "description": _(offence.description),
                "needs": sorted(offence.needs),
                "allows": sorted(offence.allows),
                "points_range": offence.points_range,
            }
            for offence in game.offences(rules).values()
        ],
    }


def _nested(settings: dict[str, Any]) -> dict[str, Any]:
    """From dotted paths to the shape that the rulebook has in Python."""
    whole: dict[str, Any] = {}
    for path, value in settings.items():
        *groups, name = path.split(".")
        part = whole
        for group in groups:
            part = part.setdefault(group, {})
        part[name] = value
    return whole


def help_link() -> dict[str, str]:
    """For a table's "More", since that screen has no room for the menu."""
    return {"name": _("Help"), "url": reverse("manual-page", args=["referee/phone"])}


def table_address(route: str, slug: str) -> str:
    address = reverse(route, args=[slug, SESSION, TABLE])
    return address.replace(str(SESSION), "{session}").replace(str(TABLE), "{table}")
