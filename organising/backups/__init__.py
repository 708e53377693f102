"""One whole tournament in one file. docs/backups.md describes the format."""

from organising.backups.retention import automatic

__all__ = ["automatic"]
