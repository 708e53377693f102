"""The public pages, with their charts, icons, fonts and stylesheet.

Of `publishing`, imports only `public`.
"""
