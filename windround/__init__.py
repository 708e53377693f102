"""Windround runs Mahjong Competition Rules and Sixty-Six tournaments."""

import windround_aliases  # noqa: F401

__version__ = "0.1.0"
