"""What the history says of one player's own details."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from organising.history.edits import Data, edits_of
from tournament.ids import local_id_of, tournament_id_of
from tournament.models import Bye, Entry, Player
from tournament.models.entry import newest_first
from tournament.names import Name


@dataclass(frozen=True)
class Tap:
    """A check-in, or the taking back of one."""

    was_withdrawn: bool  # before it
    was_struck: bool
    reinstated: bool  # it put them in the field, and they are still there
    fresh: bool  # their status, seats, byes and results have not changed since


def last_tap(player: Player) -> Tap | None:
    fresh = True
    for revision, before, after in _edits(player.pk):
        if before["checked_in"] != after["checked_in"]:
            withdrawn = before["status"] == Player.Status.WITHDRAWN
            reinstated = withdrawn and not after["status"] and not player.status
            seated = (
                player.seats.filter(table__revision__gt=revision).exists()
                or Bye.objects.filter(player=player, revision__gt=revision).exists()
            )
            return Tap(
                withdrawn, before["struck"], reinstated, fresh and not (reinstated and seated)
            )
        fresh &= all(before[field] == after[field] for field in ("status", "struck"))
    return None


def former_names(player_id: int) -> set[Name]:
    return {
        Name(*(before[field] for field in Name._fields)) for _, before, _after in _edits(player_id)
    }


def _edits(player_id: int) -> Iterator[tuple[int, Data, Data]]:
    """The revision, and the player's row before and after it. The newest comes first."""
    tournament, local_id = tournament_id_of(player_id), local_id_of(player_id)
    entries = Entry.objects.filter(tournament=tournament, subjects__contains=f" p{local_id} ")
    for entry in newest_first(entries):
        for edit in edits_of(entry):
            if edit.key == (Player, local_id) and edit.before and edit.after:
                yield entry.revision, edit.before, edit.after


def replaced_by_hand(tournament_id: int) -> dict[tuple[int, str], list[tuple[object, object]]]:
    """By a player's local id and a field: its value before and after each edit by hand."""
    found = defaultdict(list)
    entries = Entry.objects.filter(tournament=tournament_id, undoes=None).exclude(action="import")
    for entry in newest_first(entries.filter(rows__icontains=f'"{Player._meta.label_lower}"')):
        for edit in edits_of(entry):
            if edit.key[0] is Player and edit.before and edit.after:
                for field, value in edit.before.items():
                    if value != edit.after.get(field):
                        found[edit.key[1], field].append((value, edit.after.get(field)))
    return found
