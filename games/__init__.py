"""What a game must tell the site, and the games themselves. Plain Python: no Django here."""

import windround_aliases  # noqa: F401
