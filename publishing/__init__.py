"""Public pages, live events, the hall's screen, printouts, exports and the manual.

Imports `scoring` and what lies below it.
"""

import windround_aliases  # noqa: F401
