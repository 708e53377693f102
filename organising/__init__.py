"""Work that spans the rooms below: the day of an organiser, import, restore, undo, demo."""

import windround_aliases  # noqa: F401
