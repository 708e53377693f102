"""Tournaments, players, staff, sessions, tables, seats, the clock and the history."""

import windround_aliases  # noqa: F401
