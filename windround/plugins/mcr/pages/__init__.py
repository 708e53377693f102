"""What MCR adds to the public pages. publishing/pages/games.py finds these by name."""

from windround.plugins.mcr.pages.figures import player, statistics
from windround.plugins.mcr.pages.rules import rulebook
from windround.plugins.mcr.pages.sheet import table

__all__ = ["player", "rulebook", "statistics", "table"]
