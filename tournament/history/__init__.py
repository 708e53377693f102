"""The one door for writes."""

from tournament.history.changes import Change, change, changed, committing
from tournament.history.snapshots import snapshot

__all__ = ["Change", "change", "changed", "committing", "snapshot"]
