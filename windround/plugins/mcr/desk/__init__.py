"""MCR's score sheet at the desk. It may import `scoring` and the apps below it."""

from windround.plugins.mcr.desk.sheet_format import ScoreSheet

PAPER = ScoreSheet()
