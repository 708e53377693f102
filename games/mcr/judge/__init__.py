"""The hand judge: whether tiles are a win, and what they are worth. See docs/reference/judge.md.

Imports only `games`.
"""
