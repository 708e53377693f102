"""A batch: a backup of what has changed since a revision, with a few more kinds of line."""

import hashlib
import io
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from mirroring import credentials, protocol, receipts
from mirroring.protocol import Json
from organising.backups import format, identity, saving
from tournament import extras
from tournament.errors import Refused
from tournament.history import rows
from tournament.models import Staff, Tournament, Tracked, journal

WHOLE = -1


@dataclass(frozen=True)
class Wanted:
    """What a batch holds beside the rows and their history."""

    proof: bool = True
    extras: bool = True  # where they differ from the copy's
    browsers: bool = False
    passwords: bool = False


def ms(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def made_ms(tournament: Tournament) -> int:
    made = identity.of_tournament(tournament).made
    return ms(made) if made else 0


def start_of(tournament: Tournament, position: Json) -> int:
    """The revision that a copy goes on from, or WHOLE unless its history is a part of this one."""
    revision: int = position["revision"]
    if position["mark"] != tournament.mark:
        return WHOLE
    at: datetime | None = tournament.changed_at
    if revision != tournament.revision:
        at = tournament.entries.filter(revision=revision).values_list("at", flat=True).first()
    return revision if at and ms(at) == position["changed_ms"] else WHOLE


def pack(tournament: Tournament, since: int, position: Json, wanted: Wanted) -> bytes:
    """Needs a snapshot, in which the tournament has been read."""
    file = io.BytesIO()
    format.write(file, {}, _lines(tournament, since, {} if since == WHOLE else position, wanted))
    if file.tell() > format.MOST_FILE_BYTES:
        message = _("A mirror takes %(limit)s MB at a time, and this tournament is larger.")
        raise Refused("too-large", message % {"limit": format.MOST_FILE_BYTES // format.MEGABYTE})
    return file.getvalue()


def _lines(
    tournament: Tournament, since: int, position: Json, wanted: Wanted
) -> Iterator[list[Any]]:
    facts = {
        "since": since,
        "mark": tournament.mark,
        "frame_revision": tournament.frame_revision,
        "changed_at": tournament.changed_at.isoformat(),
        "sent_ms": int(time.time() * 1000),
        "past_terms": tournament.past_terms,
    }
    yield ["batch", facts]
    changed = changed_models(tournament, since)
    yield from saving.lines(journal.values_of(tournament), since, changed)
    yield from receipts.lines(tournament, position.get("receipt", 0))
    if wanted.extras or since == WHOLE or Staff in changed:
        keys = credentials.dump(tournament, browsers=wanted.browsers, passwords=wanted.passwords)
        more = [["credentials", keys], *extras.lines(tournament.pk)]
        if protocol.digest(more) != position.get("extras"):
            yield from more
    if wanted.proof or since == WHOLE:
        yield ["checksum", checksum(tournament)]


def changed_models(tournament: Tournament, since: int) -> list[type[Tracked]]:
    if since == tournament.revision:
        return []
    # Plain SQL: a query set for each of some twenty models costs more than saving a hand.
    kinds = rows.tracked_models()
    tables = (connection.ops.quote_name(model._meta.db_table) for model in kinds)
    test = "EXISTS (SELECT 1 FROM {} WHERE tournament_id = %s AND revision > %s)"
    with connection.cursor() as cursor:
        tests = ", ".join(map(test.format, tables))
        cursor.execute(f"SELECT {tests}", [tournament.pk, since] * len(kinds))
        return [model for model, found in zip(kinds, cursor.fetchone(), strict=True) if found]


def checksum(tournament: Tournament) -> str:
    """Of every row and all the history, as they are stored. Equal on SQLite and PostgreSQL."""
    values = journal.plain(Tournament).values().get(pk=tournament.pk)
    summed = hashlib.sha256()
    encode = json.JSONEncoder(sort_keys=True).encode
    in_use = sorted(changed_models(tournament, WHOLE), key=rows.label)
    for line in saving.lines(values, WHOLE, in_use):
        summed.update(encode(line).encode())
    return summed.hexdigest()
