"""All that only reads: public pages, live events, screens, printouts and exports."""

import windround_aliases  # noqa: F401
