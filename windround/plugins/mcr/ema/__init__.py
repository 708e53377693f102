"""The report to the European Mahjong Association, and its pages. It may import every app."""
