"""Backups: one whole tournament in one file. docs/reference/backups.md describes the format.

Imports nothing else of `organising`.
"""

from organising.backups.retention import automatic

__all__ = ["automatic"]
