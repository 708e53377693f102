"""Pairings for games of two: round robin, Swiss and knockout. Imports only `games`."""
