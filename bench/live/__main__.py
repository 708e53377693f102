"""python -m bench.live [streams] [pages] [standings]. Needs Linux, and wrk for `pages`."""

import os
import sys
from importlib import import_module

from bench.live.hall import hall

PARTS = ["streams", "pages", "standings"]

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No such part: {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
    with hall() as site:
        for part in sys.argv[1:] or PARTS:
            print(f"\n{part} (load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores)")
            import_module(f"bench.live.{part}").measure(site)
