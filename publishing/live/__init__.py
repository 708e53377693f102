"""Live events, the hall's screen, and the static copy of the site.

Of `publishing`, imports `pages` and `public`.
"""
