from windround.plugins.mcr.desk.sheet_format import ScoreSheet

PAPER = ScoreSheet()
