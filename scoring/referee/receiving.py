"""Taking one entry from a phone's queue. Its outcome tells the queue what to do:

saved    it stands, and the phone may forget it
stop     a person must choose, and the table's later entries wait
desk     it cannot be taken, and the desk now holds it
refused  it cannot be taken, and holds nothing worth keeping
new-term another site has taken over, and the phone must first send again what that one lacks
"""

import time
from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _

from scoring.json_requests import idempotency
from scoring.json_requests.bodies import json_object
from scoring.json_requests.errors import problem
from scoring.json_requests.idempotency import Answer
from scoring.read_model import record_of
from scoring.referee.clashes import Clash
from scoring.referee.serializers import read_entry
from scoring.referee.state import tables_state
from scoring.services.entries import take
from scoring.services.following import identity, last_renumbered
from scoring.services.referrals import refer
from tournament.errors import Forbidden, Refused
from tournament.models import Tournament
from tournament.rights import Actor

LARGEST_ENTRY = 8 * 1024
TABLE_WRITES_A_MINUTE = 120
# What whoever holds the phone can settle there and then.
ASKS = {
    "conflict", "stale", "dead-hand", "out-of-session", "sits-out", "win-stands", "twice",
    "other-totals",
}  # fmt: skip
NOT_KEPT = {"call", "answer", "confirm"}
FOR_TABLES = {"result", "remove", "seats", "end", "resume", "call", "answer"}
FOR_A_CLASH = {"earlier", "later", "fouls", "agreed", "in_step"}
AFTER = "after:"


def receive(
    request: HttpRequest,
    tournament: Tournament,
    by: Actor,
    only: tuple[int, int] | None = None,
    kinds: Collection[str] = FOR_TABLES,
) -> JsonResponse:
    """`only` is the session and table of a phone that is bound to one. It may send `kinds`."""
    try:
        entry = read_entry(json_object(request, LARGEST_ENTRY))
        key, place = entry.pop("key"), (entry["session"], entry["table"])
        if only and (place != only or entry["kind"] not in kinds):
            raise Forbidden("forbidden", _("This code does not allow that."))
        if (entry.pop("term", None) or tournament.term) < tournament.term:
            tournament.check_run_here()
            news = {"outcome": "new-term", "past_terms": tournament.past_terms, "tables": []}
            return JsonResponse(news)
        # Staff share their keys, as someone else may sign in on a phone that has entries waiting.
        scope = f"table-{only[0]}.{only[1]}" if only else "phones"
        answer = idempotency.once(
            tournament,
            lambda: _attempt(tournament, entry, scope, by),
            writer=scope if only else f"user-{request.user.pk}",
            scope=scope,
            key=key,
            request=[entry["kind"], *place],
            most=TABLE_WRITES_A_MINUTE if only else None,
        )
    except Refused as refusal:
        return JsonResponse(problem(refusal), status=refusal.status)
    record = record_of(tournament)
    session, table = record.session(place[0]), record.table(*place)
    shown = [table] if table and session and not session.draft else []
    body = answer.body | {"tables": tables_state(record, shown, by)}
    # By this the phone will know whether a spare has the entry.
    body["receipt"] = {name: getattr(tournament, name) for name in ("term", "mark", "revision")}
    body["receipt"]["ms"] = int(time.time() * 1000)
    if table and body["outcome"] == "stop" and body["code"] == "conflict":
        body["clash"] = Clash(record, table, entry, by).as_json()
    return JsonResponse(body)


def _attempt(tournament: Tournament, entry: dict[str, Any], scope: str, by: Actor) -> Answer:
    _resolve(tournament, entry, scope)
    give_up = entry.pop("give_up", None)
    try:
        if give_up:
            raise Refused("disputed", _("It did not agree with what was already entered."))
        before, taken = tournament.revision, take(tournament, entry, by=by)
        wrote = {"wrote": tournament.revision} if tournament.revision > before else {}
        return Answer(200, {"outcome": "saved", **asdict(taken), **wrote})
    except Refused as refusal:
        if refusal.code == "conflict" and (place := _place_for_old_page(tournament, entry)):
            entry = entry | place
        elif refusal.code in ASKS:
            return Answer(200, {"outcome": "stop", **problem(refusal)}, lasting=False)
        if entry["kind"] in NOT_KEPT:
            return Answer(200, {"outcome": "refused", **problem(refusal)})
        kept = {name: value for name, value in entry.items() if name not in FOR_A_CLASH}
        if line := kept.pop("line", None):
            # `follows` is what the phone's later hands follow: the disputed one, if there is one.
            disputed = {"hand": entry.get("follows"), "follows": None}
            kept |= {"number": line} | ({"kind": "insert"} if kept.pop("beside", 0) else disputed)
        refer(tournament, kept, refusal, by=by, settled=give_up == "aside")
        outcome = "saved" if give_up == "aside" else "desk"
        passed_on = {"hand": entry.get("follows") or ""} if line else {}
        return Answer(200, {"outcome": outcome, **passed_on, **problem(refusal)})


def _place_for_old_page(tournament: Tournament, entry: dict[str, Any]) -> dict[str, Any] | None:
    """A page of release 0.1.0 offers only one hand or the other, so the desk gets this clash."""
    table = record_of(tournament).table(entry["session"], entry["table"])
    if not table or entry["kind"] != "result" or entry.keys() & {"earlier", "follows"}:
        return None
    last = last_renumbered(table, entry["number"])
    return last and {"follows": identity(last), "line": last.number + 1, "beside": True}


def _resolve(tournament: Tournament, entry: dict[str, Any], scope: str) -> None:
    """Fill in what this phone's earlier entries made, which it could not know at the time."""

    def made(name: str, part: str) -> str:
        if not name.startswith(AFTER):
            return name
        answer = idempotency.answered(tournament, scope, name.removeprefix(AFTER)) or {}
        return str(answer.get(part, ""))

    # It is asked about a changed sheet once, and the hands that follow go wherever that one went.
    entry["in_step"] = (entry.get("follows") or "").startswith(AFTER)
    for name, part in {
        "seen": "made",
        "penalty": "made",
        "hand": "hand",
        "follows": "hand",
    }.items():
        if entry.get(name):
            # Where that entry made nothing, a hand goes by its number, and the rest names nothing.
            entry[name] = made(entry[name], part) or ("-" if part == "made" else None)
    if entry.get("agreed"):
        entry["fouls"] = [made(name, "made") for name in entry.get("fouls", ())]
