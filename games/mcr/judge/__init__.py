"""The hand judge: whether tiles are a win, and what they are worth. See docs/referee/judge.md.

Imports only `games`.
"""
