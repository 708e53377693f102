"""Schedules, pairings and how good they are, in plain Python. See docs/reference/seating.md.

Imports only `games`, and no Django.
"""

import windround_aliases  # noqa: F401
