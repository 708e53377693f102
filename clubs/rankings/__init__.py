"""Ranking lists: their events from files and from this site, their standings, and their pages.

The methods are in `games.rankings`.
"""
