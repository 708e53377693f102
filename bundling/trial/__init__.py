"""Uses a finished download as an organiser does, from outside: `python -m bundling.trial`.

Imports nothing of the site.
"""
