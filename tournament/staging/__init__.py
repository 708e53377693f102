"""Large writes that keep no other tournament waiting, and are still all or nothing.

Imports the models and history of `tournament`, and no service.
"""

from tournament.staging.changes import is_large, possible, rehearse, run, stage, wrote_beyond
from tournament.staging.exchange import Overtaken

__all__ = ["Overtaken", "is_large", "possible", "rehearse", "run", "stage", "wrote_beyond"]
