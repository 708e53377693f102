"""Penalties and protests. Imports `tournament` and what lies below it."""

import windround_aliases  # noqa: F401
