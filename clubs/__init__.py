"""People, clubs, seasons, ratings and rankings.

Imports `registration` and what lies below it.
"""
