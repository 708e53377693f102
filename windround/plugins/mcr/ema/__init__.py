"""The report to the European Mahjong Association."""
