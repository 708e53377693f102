"""What this site does for the holder of a code. It never writes over a tournament that it runs."""

from typing import IO

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from mirroring import applying, codes, packing, receipts, terms
from mirroring.models import MirrorCode
from mirroring.packing import WHOLE, Wanted
from mirroring.protocol import Json
from organising.backups import format
from tournament import history
from tournament.errors import Refused
from tournament.models import Tournament

# Of `codes.LOAD_A_MINUTE`. Any request counts 1.
LOAD_OF_A_MEGABYTE, LOAD_OF_A_TOURNAMENT = 2, 20


class Conflict(Refused):
    status = 409


class Superseded(Conflict):
    """The sender must stop writing."""

    def __init__(self, tournament: Tournament) -> None:
        super().__init__("superseded", _("Another site has taken this tournament over."))
        self.past_terms = tournament.past_terms


def answer(code: MirrorCode, head: Json, file: IO[bytes] | None) -> Json | bytes:
    if head["slug"] != code.slug:
        raise Conflict("other-tournament", _("This code is for “%(slug)s”.") % {"slug": code.slug})
    if head["do"] in ("look", "take"):
        codes.count(code, LOAD_OF_A_TOURNAMENT)
        return _give(code, head)
    if head["do"] == "sum":
        codes.count(code, LOAD_OF_A_TOURNAMENT)
        return _sum(code, head)
    megabytes = format.unpacked_size(file) // format.MEGABYTE if file else 0
    codes.count(code, 1 + LOAD_OF_A_MEGABYTE * megabytes)
    if head["do"] == "compare":
        found = code.tournament
        return {"keys": receipts.saved_among(found, head["keys"]) if found else []}
    batch = applying.read(file) if file else None
    if batch and batch.others["checksum"]:
        codes.count(code, LOAD_OF_A_TOURNAMENT)
    with transaction.atomic():
        tournament = _lock(code)
        _check_may_send(code, head, tournament)
        code.heard_at, code.announced, code.site = timezone.now(), head["revision"], head["site"]
        if batch and head["batches"] == code.batches:
            tournament = _take_in(code, head, batch, tournament)
        code.save()
    if tournament and not tournament.run_at:  # it has been handed over
        raise Superseded(tournament)
    return _position(code, head, tournament)


def _lock(code: MirrorCode) -> Tournament | None:
    tournament = terms.locked(code.slug)
    try:
        code.refresh_from_db(from_queryset=MirrorCode.objects.select_for_update())
    except MirrorCode.DoesNotExist:
        raise codes.BadCode from None
    tournament = tournament or terms.locked(code.slug)  # a batch may have made it meanwhile
    if code.tournament_id not in (None, tournament and tournament.pk):
        raise codes.BadCode
    return tournament


def _check_may_send(code: MirrorCode, head: Json, tournament: Tournament | None) -> None:
    if tournament is None:
        return
    # Where two sites write in one term, the one that makes the request gives way.
    behind = head["term"] < tournament.term + (not tournament.run_at)
    if behind and code.sender and tournament.past_terms and not code.may_take:
        raise Superseded(tournament)
    # An earlier writer that has lost this site's address is given a new code.
    outlived = not tournament.run_at and head["term"] < tournament.term
    if outlived and head["made_ms"] == packing.made_ms(tournament):
        raise Superseded(tournament)
    if behind or not tournament.run_at:
        message = _(
            "This site has a “%(slug)s” of its own, which it does not write over. Its organiser "
            "may give it up with “Replace with a copy” or “windround mirror invite --replace”."
        )
        raise Conflict("own-tournament", message % {"slug": code.slug})
    if code.sender not in ("", head["sender"]) and head["term"] == tournament.term:
        raise _in_use()


def _in_use() -> Conflict:
    return Conflict("code-in-use", _("Another site uses this code. Ask for a new one."))


def _take_in(
    code: MirrorCode, head: Json, batch: applying.Batch, old: Tournament | None
) -> Tournament | None:
    facts = batch.facts
    if len(facts["past_terms"]) + 1 != head["term"]:
        raise format.damaged("past_terms")
    code.batches += 1
    try:
        if not batch.whole and not (old and code.mark and code.mark == facts["mark"]):
            raise applying.Unequal
        tournament = applying.apply(batch, code.slug, old, head["site"])
    except applying.Unequal:
        if batch.whole:
            raise
        code.mark, code.proven_revision = "", None  # the next batch starts afresh
        return old
    if batch.whole:
        code.receipt, code.proven_revision = 0, None
        # Two senders would take turns to write over each other.
        MirrorCode.objects.filter(slug=code.slug).exclude(pk=code.pk).exclude(sender="").delete()
    code.tournament, code.sender, code.may_take = tournament, head["sender"], False
    code.mark, code.sent_ms = facts["mark"], facts["sent_ms"]
    code.receipt, code.extras = batch.receipt or code.receipt, batch.extras or code.extras
    if batch.others["checksum"]:
        code.proven_revision = tournament.revision
    elif (code.proven_revision or 0) < head["proven"] <= tournament.revision:
        code.proven_revision = head["proven"]
    if head["do"] == "hand-over":
        terms.begin(tournament, mark=code.mark, sent_ms=code.sent_ms, complete=True)
        code.mark = ""
    return tournament


def _position(code: MirrorCode, head: Json, tournament: Tournament | None) -> Json:
    return {
        "batches": code.batches,
        "mark": code.mark if code.sender == head["sender"] else "",
        "revision": tournament.revision if tournament else 0,
        "changed_ms": packing.ms(tournament.changed_at) if tournament else 0,
        "receipt": code.receipt,
        "extras": code.extras,
        "proven_revision": code.proven_revision,
    }


def _sum(code: MirrorCode, head: Json) -> Json:
    """It takes no lock, so batches go on arriving meanwhile."""
    with history.snapshot():
        fed = MirrorCode.objects.filter(pk=code.pk, sender=head["sender"]).exclude(mark="")
        found = fed.filter(tournament__revision=head["revision"]).first()
        if found is None or found.tournament is None:
            return {"mark": "", "checksum": ""}
        return {"mark": found.mark, "checksum": packing.checksum(found.tournament)}


def _give(code: MirrorCode, head: Json) -> bytes:
    """The whole tournament. To "take", this site stops writing first; that may be asked again."""
    with transaction.atomic():
        tournament = _lock(code)
        if tournament is None or not code.may_take:
            message = _("This code cannot fetch the tournament. Make a new one where it is run.")
            raise Conflict("cannot-take", message)
        if code.sender not in ("", head["sender"]):
            raise _in_use()
        if head["do"] == "take":
            terms.end(tournament, head["site"])
            MirrorCode.objects.filter(slug=code.slug).exclude(pk=code.pk).delete()
            code.heard_at, code.announced = timezone.now(), tournament.revision
        code.sender, code.site = head["sender"], head["site"]
        code.save()  # with `may_take` still set, since this answer may be lost
    with history.snapshot():
        tournament.refresh_from_db()
        # No password or session of this site's accounts goes to whoever holds a code.
        return packing.pack(tournament, WHOLE, {}, Wanted(browsers=False, passwords=False))
