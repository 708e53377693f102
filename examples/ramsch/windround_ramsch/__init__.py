"""Ramsch as a plug-in for Windround. Windround's docs/plugins.md goes through it file by file."""

from tournament.plugins import Plugin
from windround_ramsch.game import Ramsch


def hooks() -> list[object]:
    from windround_ramsch import desk, pad, sheets

    return [desk.RamschSheet(), pad.PAD, sheets.PRINTOUTS]


PLUGIN = Plugin(__name__, Ramsch(), hooks)
