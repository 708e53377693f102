"""The routes of the API that only MCR has. Importing this package registers them."""

from . import ema, guide, judge, statistics  # noqa: F401
