"""The routes of the API that only Sixty-Six has. Importing this package registers them."""

from . import judge, matches, statistics  # noqa: F401
