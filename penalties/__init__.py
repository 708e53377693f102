"""Rulings and protests."""

import windround_aliases  # noqa: F401
