"""Backups: one whole tournament in one file. docs/organiser/backups.md describes the format.

Imports nothing else of `organising`.
"""

from organising.backups.retention import automatic

__all__ = ["automatic"]
