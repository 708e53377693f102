"""The figures and words that pad.js needs on a phone."""

from typing import Any

from django.utils.translation import gettext as _

from scoring.referee.screen import Pad
from windround_ramsch.game import LEAST, MOST, Rulebook


def setup(rules: Rulebook) -> dict[str, Any]:
    words = {
        "tap_loser": _("Tap whoever took the most card points"),
        "card_points": _("Card points (%(least)s to %(most)s)"),
        "loses": _("%(name)s loses %(points)s"),
        "deducted": _("Points deducted: %(n)s."),
        "disqualified": _("Disqualified: no table points, and last place."),
    }
    return {"least": LEAST, "most": MOST, "words": words}


PAD = Pad("ramsch/pad.js", setup)
