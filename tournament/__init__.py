"""Tournaments, players, accounts, sessions, tables, seats, history, jobs and the plug-in registry.

Imports `seating` and `games`, and no other app.
"""

import windround_aliases  # noqa: F401
