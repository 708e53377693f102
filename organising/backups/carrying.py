"""What a tournament keeps when a backup takes its place: its staff and the codes in use."""

from collections import Counter
from datetime import datetime

from organising.backups import checking, identity
from scoring.models import CodeRenewal
from tournament.history import rows
from tournament.models import Entry, Player, Staff, Tournament


class Carried:
    def __init__(self, old: Tournament) -> None:
        self.old = old
        kinds = [model for model in rows.tracked_models() if model is not Staff]
        self.secrets = checking.secrets_of(old, kinds)
        self.staff, self.renewals = _staff_of(old), _renewals(old)
        self.made = identity.of_tournament(old).made

    def before_rows(self, tournament: Tournament) -> None:
        for name in (*Tournament.STANDING, "paused_until"):
            setattr(tournament, name, getattr(self.old, name))
        # The same id keeps its backups and its staff's open pages; the new mark tells caches.
        tournament.pk, tournament.last_id = self.old.pk, max(self.old.last_id, tournament.last_id)

    def after_rows(self, tournament: Tournament) -> None:
        same_event = self.made == identity.of_tournament(tournament).made
        _keep_staff(tournament, self.staff, same_event=same_event)
        _keep_renewals(tournament, self.renewals)


def _staff_of(tournament: Tournament) -> list[tuple[Staff, datetime | None]]:
    """Each member, and when the player whom they play as was entered."""
    members = tournament.staff_set.select_related("player")
    return [(member, _entered(member.player) if member.player else None) for member in members]


def _entered(player: Player) -> datetime | None:
    about = Entry.objects.filter(
        tournament=player.tournament_id, subjects__contains=f" p{player.local_id} "
    )
    return about.order_by("revision").values_list("at", flat=True).first()


def _same_player(tournament: Tournament, was: Player, entered: datetime | None) -> Player | None:
    """By id. Another event, or a copy that went on elsewhere, gave that id at another time."""
    players = tournament.player_set
    if (same := players.filter(pk=was.pk).first()) and entered and _entered(same) == entered:
        return same
    return players.filter(number=was.number, name=was.name).first()


def _keep_staff(
    tournament: Tournament, staff: list[tuple[Staff, datetime | None]], *, same_event: bool
) -> None:
    """Going back in time must neither lock out today's staff nor let the revoked back in."""
    for member, entered in staff:
        member.player = member.player and _same_player(tournament, member.player, entered)
        member.tournament, member.revision = tournament, tournament.revision
        earlier = Staff.objects.filter(pk=member.pk)
        (earlier if same_event else earlier.filter(name=member.name)).delete()
        if Staff.objects.filter(pk=member.pk).exists():
            tournament.last_id += 1
            member.pk = tournament.id_of(tournament.last_id)
        member.save(force_insert=True)


def _renewals(tournament: Tournament) -> Counter[tuple[int, int]]:
    own = CodeRenewal.objects.filter(tournament=tournament)
    return Counter(own.values_list("session", "table"))


def _keep_renewals(tournament: Tournament, renewals: Counter[tuple[int, int]]) -> None:
    """Nor may it bring back a table's code that has been replaced since."""
    for session, table in (renewals - _renewals(tournament)).elements():
        tournament.last_id += 1
        pk = tournament.id_of(tournament.last_id)
        row = CodeRenewal(pk=pk, tournament=tournament, session=session, table=table)
        row.revision = tournament.revision
        row.save(force_insert=True)
