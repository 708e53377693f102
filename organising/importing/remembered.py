"""Columns that were matched by hand on the page, kept for the next file with those headers."""

from organising.importing.parsers.grid import Grid, fingerprint_of
from organising.importing.parsers.headers import tokens
from organising.importing.parsers.labels import counted
from organising.models import MatchedColumns
from tournament.rights import Actor

MOST_REMEMBERED = 100


def remembered_by(actor: Actor) -> dict[str, dict[str, str]]:
    return dict(MatchedColumns.objects.filter(user=actor.user_id).values_list("header", "columns"))


def _lasts(grid: Grid, at: int) -> bool:
    """The same header may stand over another session or table next time, unless it names this."""
    meaning, named = grid.found.meanings[at], {*map(counted, tokens(grid.header[at]))}
    return {meaning.session, meaning.table} <= named | {0}


def remember(grid: Grid, actor: Actor) -> None:
    if not (actor.user_id and grid.header and grid.table.choices.columns):
        return
    own = MatchedColumns.objects.filter(user=actor.user_id)
    # Past the header's end, the next file may have no such column.
    places = [at for at in grid.found.by_hand if at < len(grid.header)]
    columns = {str(at + 1): grid.columns[at] for at in places if _lasts(grid, at)}
    header = fingerprint_of(grid.found.layout, grid.header)
    own.update_or_create(user_id=actor.user_id, header=header, defaults={"columns": columns})
    own.filter(
        pk__in=list(own.order_by("-used").values_list("pk", flat=True)[MOST_REMEMBERED:])
    ).delete()
