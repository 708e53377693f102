"""Hands, totals, the read model, and the screens of the referee and the desk.

Imports `penalties` and what lies below it.
"""

import windround_aliases  # noqa: F401
