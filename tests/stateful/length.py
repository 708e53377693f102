"""How long the search goes on. The quick one, which CI runs, is the default."""

import os

BATCHES = int(os.environ.get("WINDROUND_STATEFUL_BATCHES", 0))
FIRST_BATCH = int(os.environ.get("WINDROUND_STATEFUL_SEED", 0))
