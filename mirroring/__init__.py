"""Sending a tournament to another site or to a web space.

Imports `clubs` and what lies below it.
"""
