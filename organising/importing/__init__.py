"""Importing players, seating, results and penalties from files, with the page that previews them.

Of `organising`, imports `services` and what lies below it.
"""
