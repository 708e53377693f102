"""The results desk, where paper sheets are typed, queried and confirmed.

Imports the rest of `scoring`.
"""
