"""What a game must tell the site, and each game's rules, in plain Python.

Imports nothing else of ours, and no Django.
"""

import windround_aliases  # noqa: F401
