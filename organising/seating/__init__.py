"""Seating on the site: from a tournament's record to the `seating` library, and back.

Imports the rest of `organising` except importing.
"""
