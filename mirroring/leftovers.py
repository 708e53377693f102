"""The changes that a site made after the last one that reached the next writer."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime

from mirroring import receipts
from mirroring.models import Mirror
from mirroring.packing import ms
from mirroring.protocol import MOST_KEYS, Json
from tournament.models import Entry, Tournament


@dataclass(frozen=True)
class Leftover:
    at: datetime
    by: str
    sentence: str
    sent_again: bool  # by its phone, so the other site has it after all


def collect(tournament: Tournament, end: Json) -> list[Json]:
    """They are copied, since this history may soon give way to the new writer's."""
    entries = tournament.entries.defer("rows").order_by("revision")
    shared = entries.filter(revision=end["revision"]).first()
    if shared and ms(shared.at) == end["changed_ms"]:
        own = list(entries.filter(revision__gt=end["revision"]))
    else:  # a restore came between
        own = [entry for entry in entries if ms(entry.at) > end["changed_ms"]]
    keys = _phones_keys(tournament) if own else {}
    return [
        {
            "ms": ms(entry.at),
            "by": entry.by,
            "action": entry.action,
            "phrase": entry.phrase,
            "key": keys.get(entry.revision, ""),
            "sent_again": False,
        }
        for entry in own
    ]


def _phones_keys(tournament: Tournament) -> dict[int, str]:
    found = receipts.current(tournament).filter(body__contains='"wrote"').values_list("key", "body")
    bodies = ((key, json.loads(body)) for key, body in found)
    return {body["wrote"]: key for key, body in bodies if "wrote" in body}


def keys_in_doubt(mirror: Mirror) -> list[str]:
    keys = [one["key"] for one in mirror.leftovers if one["key"] and not one["sent_again"]]
    return keys[:MOST_KEYS]


def with_arrived(mirror: Mirror, keys: Collection[str]) -> list[Json]:
    return [one | {"sent_again": True} if one["key"] in keys else one for one in mirror.leftovers]


def of(mirror: Mirror) -> list[Leftover]:
    return [
        Leftover(
            datetime.fromtimestamp(one["ms"] / 1000, UTC),
            one["by"],
            Entry(
                tournament=mirror.tournament, action=one["action"], phrase=one["phrase"]
            ).sentence,
            one["sent_again"],
        )
        for one in mirror.leftovers
    ]
