"""Finding the fouls that bear on a table or a player."""

from collections.abc import Collection

from games.fouls import Foul, Ruling
from penalties.models import Penalty
from tournament.history import rows
from tournament.models import Entry, Table, Tournament


def penalties_at(table: Table) -> list[Penalty]:
    """Those that stand against the table's players in its session, oldest first."""
    players = table.seats.values("player")
    standing = Penalty.objects.filter(session=table.session_id, cancelled=False, player__in=players)
    return list(standing.select_related("session"))


def fouls_at(table: Table) -> list[Foul]:
    return [penalty.foul for penalty in penalties_at(table)]


def disqualified(tournament: Tournament) -> set[int]:
    """The players' ids, for pages that have no need of the whole record."""
    standing = Penalty.objects.filter(tournament=tournament, cancelled=False)
    fouls = [penalty.foul for penalty in standing.select_related("session")]
    rulings = tournament.game.rule(fouls, tournament.rules)
    return {ruling.foul.player for ruling in rulings if ruling.disqualified and ruling.foul.player}


def ruling_on(tournament: Tournament, foul: Foul) -> Ruling:
    """In the light of the player's earlier fouls. One with no id is yet to be stored."""
    earlier = Penalty.objects.filter(tournament=tournament, player=foul.player, cancelled=False)
    if foul.id:
        earlier = earlier.filter(pk__lt=foul.id)
    fouls = [penalty.foul for penalty in earlier.select_related("session")]
    return tournament.game.rule([*fouls, foul], tournament.rules)[-1]


def table_of(session_id: int | None, player_id: int | None) -> Table | None:
    if session_id is None or player_id is None:
        return None
    return Table.objects.filter(session=session_id, seats__player=player_id).first()


def cancellations(tournament: Tournament, penalties: Collection[int]) -> dict[int, Entry]:
    """By penalty: the history's last word on cancelling it, which holds who did so and why."""
    entries = tournament.entries.filter(action="cancel-penalty").order_by("revision")
    return {
        pk: entry
        for entry in (entries if penalties else ())
        for label, local_id, *_sides in entry.rows
        if label == rows.label(Penalty) and (pk := tournament.id_of(local_id)) in penalties
    }
