"""What this site does for the holder of a code. It never writes over a tournament that it runs."""

from contextlib import AbstractContextManager, nullcontext
from typing import IO

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from mirroring import applying, codes, large_batches, packing, receipts, terms
from mirroring.large_batches import Apply
from mirroring.models import MirrorCode
from mirroring.packing import WHOLE, Wanted
from mirroring.protocol import Json
from organising.backups import format, restoring
from tournament import history
from tournament.errors import Refused
from tournament.jobs.large_requests import leave_web_process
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
    if file and restoring.is_large(file):
        codes.count(code, 0)  # a sender over its limit gets no process
        leave_web_process()
    size = format.unpacked_size(file) if file else 0
    codes.count(code, 1 + LOAD_OF_A_MEGABYTE * (size // format.MEGABYTE))
    if head["do"] == "compare":
        found = code.tournament
        return {"keys": receipts.saved_among(found, head["keys"]) if found else []}
    batch = applying.read(file) if file else None
    if batch and batch.others["checksum"]:
        codes.count(code, LOAD_OF_A_TOURNAMENT)
    if head["do"] == "ask" and code.may_take:
        _finish_fetch(code, head)
    try:
        tournament = _receive(code, head, batch)
    except IntegrityError as error:  # a row's keys are checked only as it commits
        MirrorCode.objects.filter(pk=code.pk).update(in_step=False)
        raise format.damaged(error) from error
    if tournament and not tournament.run_at:  # it has been handed over
        raise Superseded(tournament)
    return _position(code, head, tournament)


def _receive(code: MirrorCode, head: Json, batch: applying.Batch | None) -> Tournament | None:
    with _prepared(code, head, batch) as apply, transaction.atomic():
        tournament = _lock(code)
        _check_may_send(code, head, tournament)
        code.heard_at, code.announced, code.site = timezone.now(), head["revision"], head["site"]
        if head["do"] == "ask" and head["mark"] != code.mark:
            code.in_step = False
        if batch and apply and head["batches"] == code.batches:
            tournament = _take_in(code, head, batch, tournament, apply)
        if not code.in_step:
            code.proven_revision = None
        code.save()
    return tournament


def _prepared(
    code: MirrorCode, head: Json, batch: applying.Batch | None
) -> AbstractContextManager[Apply | None]:
    if batch is None:
        return nullcontext()

    def wanted() -> bool:
        with transaction.atomic():
            _check_may_send(code, head, _lock(code))
        return head["batches"] == code.batches and (batch.whole or _goes_on(code, batch))

    return large_batches.prepared(batch, code.slug, head["site"], wanted)


def _finish_fetch(code: MirrorCode, head: Json) -> None:
    """The site that was fetching may have taken over while the link was down."""
    with transaction.atomic():
        tournament = _lock(code)
        fetching = code.may_take and code.sender == head["sender"]
        if not (tournament and fetching and head["term"] > tournament.term):
            return
        _stop_writing(code, head, tournament)
        code.save()
    if head["taken_ms"] != packing.ms(tournament.changed_at):
        message = _(
            "This site has stopped writing, but has changes that yours never got. Its organiser "
            "can read them in the history, and then press “Replace with a copy” for a new code."
        )
        raise Conflict("own-changes", message)


def _stop_writing(code: MirrorCode, head: Json, tournament: Tournament) -> None:
    terms.end(tournament, head["site"])
    MirrorCode.objects.filter(slug=code.slug).exclude(pk=code.pk).delete()
    code.heard_at, code.announced = timezone.now(), tournament.revision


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
    fed = behind and code.sender and tournament.past_terms and not code.may_take
    # Next year's event may have the same short name. Only "ask" says when a history began.
    if fed and head["made_ms"] in (0, packing.made_ms(tournament)):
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
    code: MirrorCode, head: Json, batch: applying.Batch, old: Tournament | None, apply: Apply
) -> Tournament | None:
    facts = batch.facts
    if len(facts["past_terms"]) + 1 != head["term"]:
        raise format.damaged("past_terms")
    code.batches += 1
    code.bytes_since_whole += format.unpacked_size(batch.file)
    try:
        if not (batch.whole or (old and _goes_on(code, batch))):
            raise applying.Unequal
        tournament = apply(old)
    except Refused:
        if batch.whole:
            raise
        # The fault may be the copy's. If it is not, the whole tournament will be refused too.
        code.in_step = False
        return old
    if batch.whole:
        code.in_step, code.bytes_since_whole, code.receipt = True, 0, 0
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
        code.in_step, code.mark = False, ""
    return tournament


def _goes_on(code: MirrorCode, batch: applying.Batch) -> bool:
    """A whole tournament replaces what is here, and has a limit. So a copy cannot grow for ever."""
    room = code.bytes_since_whole <= format.MOST_UNPACKED_BYTES
    return code.in_step and code.mark == batch.facts["mark"] and room


def _position(code: MirrorCode, head: Json, tournament: Tournament | None) -> Json:
    return {
        "batches": code.batches,
        "mark": code.mark if code.in_step and code.sender == head["sender"] else "",
        "revision": tournament.revision if tournament else 0,
        "changed_ms": packing.ms(tournament.changed_at) if tournament else 0,
        "receipt": code.receipt,
        "extras": code.extras,
        "proven_revision": code.proven_revision,
    }


def _sum(code: MirrorCode, head: Json) -> Json:
    """It takes no lock, so batches go on arriving meanwhile."""
    with history.snapshot():
        fed = MirrorCode.objects.filter(pk=code.pk, sender=head["sender"], in_step=True)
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
            _stop_writing(code, head, tournament)
        code.sender, code.site = head["sender"], head["site"]
        code.save()  # with `may_take` still set, since this answer may be lost
    with history.snapshot():
        tournament.refresh_from_db()
        # No password or session of this site's accounts goes to whoever holds a code.
        return packing.pack(tournament, WHOLE, {}, Wanted(browsers=False, passwords=False))
