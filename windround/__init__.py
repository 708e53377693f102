"""Windround runs Mahjong Competition Rules and Sixty-Six tournaments.

This package is the site: settings, root URLs, the command, the ASGI front, Celery, the API and the
games' plug-ins. It imports every other package, and none imports it.
"""

import windround_aliases  # noqa: F401

__version__ = "0.2.0"
