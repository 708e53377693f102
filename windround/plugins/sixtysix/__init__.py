"""Sixty-Six on the site: its pad, desk, pairings, pages, printouts and deal judge.

The rules are in `games.sixtysix`. It may import those and every app, but no other plug-in.
"""

from games.sixtysix import prizes
from games.sixtysix.game import SixtySix
from tournament.plugins import Plugin


def _hooks() -> list[object]:
    from . import api, demo, desk, files, pages, printouts, referee, seating

    return [
        desk.PAPER, referee.PAD, files.RESULT_FILE, api.API_RESULT, pages.PARTS,
        printouts.PRINTOUTS, seating.SEATING, demo.PLAN, *prizes.CATEGORIES,
    ]  # fmt: skip


PLUGIN = Plugin(__name__, SixtySix(), _hooks)
