"""What Sixty-Six adds to the public pages. publishing/pages/games.py finds these by name."""

from windround.plugins.sixtysix.pages.figures import player, statistics
from windround.plugins.sixtysix.pages.parts import rulebook, screen, session, standings, table

__all__ = ["player", "rulebook", "screen", "session", "standings", "statistics", "table"]
