"""Mahjong Competition Rules on the site: its pad, desk, pages, printouts, judge and EMA report.

The rules are in `games.mcr`. It may import those and every app, but no other plug-in.
"""

from games.mcr import prizes
from games.mcr.game import Mcr
from tournament.plugins import Plugin


def _hooks() -> list[object]:
    from . import api, desk, exports, files, pages, printouts, referee

    return [
        desk.PAPER, referee.PAD, files.RESULT_FILE, api.API_RESULT, pages.PARTS,
        printouts.PRINTOUTS, *exports.EXPORTS, *prizes.CATEGORIES,
    ]  # fmt: skip


PLUGIN = Plugin(__name__, Mcr(), _hooks)
