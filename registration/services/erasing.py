"""Erasing an entrant: their address and answers and, if they never played, their name."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from django.db import connection, transaction
from django.utils.translation import gettext_noop

from publishing.models import PrintFile
from registration.models import Entrant, Registration, Status
from registration.services import players
from registration.services.common import SIGN_UP, changing
from scoring.models import Receipt
from scoring.queries import last_started
from tournament import history
from tournament.errors import RunElsewhere
from tournament.history import rows
from tournament.models import Entry, Player, Tournament
from tournament.rights import Actor

ACTION = "erase-entry"
NAMELESS = "(erased)"
PERSONAL = ("first_name", "last_name", "country", "club", "ema_id", "tags", "person_key")
ENTRY, PLAYER = rows.label(Registration), rows.label(Player)
# A model's label and a local id, as the history names a row.
Row = tuple[str, int]


def erase(tournament: Tournament, keys: Sequence[str], *, by: Actor) -> None:
    """Their entries go, and free their places. Nothing can undo it."""
    going: set[Row] = set()
    with transaction.atomic():
        with changing(tournament, by, even_if_final=True) as (change, sign_up):
            played_to, traces = last_started(tournament), _traces(tournament)
            for key in keys:
                entry = sign_up.registrations.filter(key=key).first()
                entrant = tournament.entrants.filter(key=key).first()
                if entrant or entry:
                    (entrant or Entrant(tournament=tournament, key=key)).forget()
                    going |= _remove(change, entry, traces[key], played_to)
            change.say(ACTION, gettext_noop("Erased an entry."))
            if going:
                history.rewritten.send(Entry, tournament=tournament)
        # Only now is this change's own entry written, which holds the rows that it removed.
        if going:
            names = _rewrite_history(tournament, going)
            _rewrite_receipts(tournament, names)
            drop_files(tournament)
        else:
            transaction.on_commit(_empty_log, robust=True)


def drop_files(tournament: Tournament) -> None:
    """Printouts and exports may hold an erased name. They are made again when they are wanted."""
    tournament.jobs.exclude(file_name="").delete()
    PrintFile.objects.filter(tournament=tournament).only("pk").delete()
    transaction.on_commit(_empty_log, robust=True)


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


def _traces(tournament: Tournament) -> dict[str, set[Row]]:
    """By key: the entry and every player that it has been, though an undo may have removed them."""
    found = defaultdict(set)
    for edits in tournament.entries.filter(subjects__contains=" r").values_list("rows", flat=True):
        for label, local_id, *sides in edits:
            for side in filter(None, sides if label == ENTRY else ()):
                found[side["key"]].add((ENTRY, local_id))
                if side["player_id"]:
                    found[side["key"]].add((PLAYER, side["player_id"]))
    return found


def _remove(
    change: history.Change, entry: Registration | None, trace: set[Row], played_to: int
) -> set[Row]:
    """Returns the rows whose past is to be blanked."""
    tournament, player = change.tournament, entry.player if entry else None
    played = player and player.seats.filter(session__number__lte=played_to).exists()
    # A player who is on the list, but no longer through this entry, is the organiser's own.
    ids = [tournament.id_of(local_id) for label, local_id in trace if label == PLAYER]
    others = {(PLAYER, p.local_id) for p in tournament.player_set.filter(pk__in=ids) if p != player}
    if entry and player and not played:
        Player.objects.filter(pk=player.pk).update(name=NAMELESS, **dict.fromkeys(PERSONAL, ""))
        if not tournament.final:
            players.take_off(entry, Status.WITHDRAWN, by=change.by)
    if entry:
        change.marks.append(entry.mark)
        entry.delete()
    return set() if played else trace - others


def _rewrite_history(tournament: Tournament, trace: Collection[Row]) -> set[str]:
    """Returns the names that it took out."""
    marks = {f"{'p' if label == PLAYER else 'r'}{local_id}" for label, local_id in trace}
    subjects = tournament.entries.values_list("pk", "subjects")
    about = [pk for pk, marked in subjects if not marks.isdisjoint(marked.split())]
    entries = list(tournament.entries.in_bulk(about).values())
    names = set()
    for entry in entries:
        for label, local_id, *sides in entry.rows:
            for side in filter(None, sides if (label, local_id) in trace else ()):
                names.add(side["name"])
                side.update(
                    {name: "" for name in (*PERSONAL, "team") if name in side}, name=NAMELESS
                )
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    # A sentence's value is a name or a list of them, so "Li" leaves "Mei Li" alone.
    listed = re.compile(rf"(?:^|(?<=, ))(?:{any_name})(?=$|, )")
    for entry in entries:
        entry.phrase = _without(entry.phrase, listed)
        entry.reason = re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", NAMELESS, entry.reason)[:500]
        entry.save(update_fields=["rows", "phrase", "reason"])
    return names


def _rewrite_receipts(tournament: Tournament, names: Collection[str]) -> None:
    """The API's stored answers. They must stay, or a repeated request would write again."""
    spelt = {json.dumps(name) for name in names}
    for receipt in Receipt.objects.filter(tournament=tournament).only("body"):
        if any(name in receipt.body for name in spelt):
            receipt.body = json.dumps(_blanked(json.loads(receipt.body), names))
            receipt.save(update_fields=["body"])


def _blanked(value: Any, names: Collection[str]) -> Any:
    if isinstance(value, list):
        return [_blanked(one, names) for one in value]
    if not isinstance(value, dict):
        return value
    if isinstance(name := value.get("name"), str) and name in names:
        value = value | {key: None for key in PERSONAL if key in value} | {"name": NAMELESS}
    return {key: _blanked(one, names) for key, one in value.items()}


def _empty_log() -> None:
    """SQLite keeps old pages in its write-ahead log. While someone reads, this does nothing."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _without(phrase: Any, names: re.Pattern[str]) -> Any:
    if isinstance(phrase, dict):
        values = {name: _without(value, names) for name, value in phrase["values"].items()}
        return phrase | {"values": values}
    return names.sub(NAMELESS, phrase) if isinstance(phrase, str) else phrase
