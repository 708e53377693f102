"""A row's id is its tournament's id times SPAN, plus a number that the tournament counts itself.

History, backups and addresses hold that local id, and so mean the same on any site.
"""

SPAN = 2**32


def row_id(tournament_id: int, local_id: int) -> int:
    # Local id 0 is nobody's, so a wild number never names another tournament's row.
    return tournament_id * SPAN + (local_id if 0 < local_id < SPAN else 0)


def local_id_of(pk: int) -> int:
    return pk % SPAN


def tournament_id_of(pk: int) -> int:
    """A tournament's own id is its own answer."""
    return pk // SPAN or pk
