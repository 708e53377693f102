"""Schedules, pairings and how good they are, in plain Python. See docs/seating.md."""

import windround_aliases  # noqa: F401
