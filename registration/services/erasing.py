"""Erasing an entrant: their address and answers and, if they never played, their name."""

import re
from collections.abc import Collection, Sequence
from functools import reduce
from operator import or_
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_noop

from registration.models import Entrant, Registration, Status
from registration.services import players
from registration.services.common import SIGN_UP, changing
from scoring.queries import last_started
from tournament import history
from tournament.errors import RunElsewhere
from tournament.history import rows
from tournament.ids import local_id_of
from tournament.models import Entry, Player, Tournament
from tournament.rights import Actor

NAMELESS = "(erased)"
PERSONAL = ("first_name", "last_name", "country", "club", "ema_id", "tags", "person_key")
ENTRY, PLAYER = rows.label(Registration), rows.label(Player)
# A model's label and a local id, as the history names a row.
Row = tuple[str, int]


def erase(tournament: Tournament, keys: Sequence[str], *, by: Actor) -> None:
    """Their entries go, and free their places. Nothing can undo it."""
    traces: list[set[Row]] = []
    with transaction.atomic():
        with changing(tournament, by, even_if_final=True) as (change, sign_up):
            played_to = last_started(tournament)
            for key in keys:
                entry = sign_up.registrations.filter(key=key).first()
                entrant = tournament.entrants.filter(key=key).first()
                if entrant or entry:
                    (entrant or Entrant(tournament=tournament, key=key)).forget()
                    traces.append(_remove(change, key, entry, played_to))
            change.say("erase-entry", gettext_noop("Erased an entry."))
        # Only now is this change's own entry written, which holds the rows that it removed.
        if any(traces):
            for trace in filter(None, traces):
                _rewrite_history(tournament, trace)
            tournament.jobs.exclude(file_name="").delete()  # printouts, which are made again
            history.rewritten.send(Entry, tournament=tournament)


def erase_own(tournament: Tournament, keys: Sequence[str]) -> bool:
    """For the entrant. A read-only copy erases what it can, and returns False: the name follows
    once this site writes the tournament again."""
    try:
        erase(tournament, keys, by=SIGN_UP)
    except RunElsewhere:
        for entrant in tournament.entrants.filter(key__in=keys):
            entrant.forget()
        return False
    return True


def _remove(
    change: history.Change, key: str, entry: Registration | None, played_to: int
) -> set[Row]:
    """Returns the rows whose past is to be blanked."""
    tournament, trace = change.tournament, _trace(change.tournament, key)
    own = entry.player_id if entry else None
    ids = [tournament.id_of(local_id) for label, local_id in trace if label == PLAYER]
    for player in tournament.player_set.filter(pk__in=ids):
        seats = player.seats.filter(session__number__lte=played_to)
        # Their results keep their name. So does a player who is no longer this entry's.
        if seats.exists() or player.pk != own:
            trace.remove((PLAYER, player.local_id))
        elif entry:
            blank = dict.fromkeys(PERSONAL, "")
            Player.objects.filter(pk=player.pk).update(name=NAMELESS, **blank)
            if not tournament.final:
                players.take_off(entry, Status.WITHDRAWN, by=change.by)
    if entry:
        change.marks.append(entry.mark)
        entry.delete()
    kept_player = own and (PLAYER, local_id_of(own)) not in trace
    return set() if kept_player else trace


def _trace(tournament: Tournament, key: str) -> set[Row]:
    """The entry and every player that it has been, though an undo may have removed them."""
    found = set()
    for edits in tournament.entries.filter(rows__icontains=key).values_list("rows", flat=True):
        for label, local_id, *sides in edits:
            for side in sides:
                if label == ENTRY and side and side.get("key") == key:
                    found.add((ENTRY, local_id))
                    found.update([(PLAYER, side["player_id"])] if side.get("player_id") else [])
    return found


def _rewrite_history(tournament: Tournament, trace: Collection[Row]) -> None:
    marks = (f" {'p' if label == PLAYER else 'r'}{local_id} " for label, local_id in trace)
    entries = list(tournament.entries.filter(reduce(or_, (Q(subjects__contains=m) for m in marks))))
    names = set()
    for entry in entries:
        for label, local_id, *sides in entry.rows:
            for side in filter(None, sides if (label, local_id) in trace else ()):
                names.add(side["name"])
                side.update({name: "" for name in PERSONAL if name in side}, name=NAMELESS)
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    # A sentence's value is a name or a list of them, so "Li" leaves "Mei Li" alone.
    listed = re.compile(rf"(?:^|(?<=, ))(?:{any_name})(?=$|, )")
    for entry in entries:
        entry.phrase = _without(entry.phrase, listed)
        entry.reason = re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", NAMELESS, entry.reason)[:500]
        entry.save(update_fields=["rows", "phrase", "reason"])


def _without(phrase: Any, names: re.Pattern[str]) -> Any:
    if isinstance(phrase, dict):
        values = {name: _without(value, names) for name, value in phrase["values"].items()}
        return phrase | {"values": values}
    return names.sub(NAMELESS, phrase) if isinstance(phrase, str) else phrase
