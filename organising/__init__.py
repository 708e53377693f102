"""The organiser's pages and services, seating, importing, history and undo, backups, the demo.

Imports `publishing` and what lies below it.
"""

import windround_aliases  # noqa: F401
