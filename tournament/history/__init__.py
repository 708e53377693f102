"""The transaction that every write goes through, and the audit entry that it leaves.

Imports the models and rights of `tournament`, and no service.
"""

from tournament.history.changes import Change, change, changed, committing, finishing, rewritten
from tournament.history.snapshots import snapshot

__all__ = ["Change", "change", "changed", "committing", "finishing", "rewritten", "snapshot"]
