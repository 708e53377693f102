"""The organiser's writes: set-up, entrants, timetable, seats and the clock.

Of `organising`, imports only `backups` and `history`.
"""
