"""Hands, totals, standings, and the screens of the referee and the desk."""

import windround_aliases  # noqa: F401
