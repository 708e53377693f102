"""Finding changes in the history."""

from django.db.models import QuerySet

from tournament.models import Entry, Player, Tournament


def entries_about(
    tournament: Tournament,
    *,
    player: Player | None = None,
    session: int | None = None,
    table: int | None = None,
    by: str | None = None,
) -> QuerySet[Entry]:
    entries = tournament.entries.defer("rows", "subjects")
    if player:
        entries = entries.filter(subjects__contains=f" p{player.local_id} ")
    if session or table:
        entries = entries.filter(subjects__regex=rf" t{session or '[0-9]+'}\.{table or '[0-9]+'} ")
    return entries.filter(by=by) if by else entries
