"""The template tags of shared components and of the public pages.

Of `publishing`, imports only `pages`.
"""
