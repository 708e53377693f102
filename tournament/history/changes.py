"""One change: lock, read afresh, check the right, write, and append to the history."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from games.messages import Breach, Phrase
from tournament.club_frame import in_club_words
from tournament.errors import Forbidden, Gone, Refused
from tournament.history import edits
from tournament.history.pauses import check_not_paused
from tournament.models import Entry, Staff, Table, Tournament, Tracked, journal
from tournament.models.entry import identity_of, phrase_data
from tournament.rights import Actor, Right

LONGEST_REASON = 500

# Sent with the `change` and its `journal` once its own work is done. What a receiver writes
# becomes part of it. Every change sends this, so look at the journal before asking the database.
finishing = Signal()
# Sent with the `change` and the `reach` of its edits, before it commits. A receiver refuses the
# change by raising Refused.
committing = Signal()
# Sent with the `entry`, once its change is safely stored.
changed = Signal()
# Sent with the `tournament`, inside the transaction that erases someone or brings their erasure
# to a copy. Their player's details have gone by then, but earlier entries may still name them.
rewritten = Signal()


@dataclass
class Change:
    tournament: Tournament
    by: Actor
    needs: Right
    revision: int  # the one that it will have
    reason: str = ""
    action: str = ""
    phrase: Phrase | None = None
    undoes: int | None = None
    # Set once the outermost change is through, unless nothing changed.
    entry: Entry | None = None
    # History marks for whom it concerns beyond the rows that it writes.
    marks: list[str] = field(default_factory=list)
    # Set where the public sees an effect that the written rows alone do not tell.
    public: bool = False

    def say(self, action: str, text: str, /, **values: object) -> None:
        """What the history will say. Mark `text` with gettext_noop."""
        self.action, self.phrase = action, Phrase(text, values)


_open: ContextVar[Change | None] = ContextVar("change", default=None)


@contextmanager
def change(
    subject: Tournament | Tracked,
    *,
    by: Actor,
    needs: Right,
    reason: str = "",
    even_if_final: bool = False,
    dry_run: bool = False,
) -> Iterator[Change]:
    """Reloads `subject` under the tournament's lock. A change inside another becomes part of it."""
    outer = _open.get()
    with transaction.atomic():
        tournament = _lock(subject, outer)
        if outer is None or outer.by != by:
            _check_standing(tournament, by)
        if not by.may(needs):
            raise Forbidden("forbidden", _("Your role does not allow this."))
        tournament.check_run_here()
        check_not_paused(tournament)
        if tournament.final and not even_if_final and outer is None:
            raise Refused("final", _("The tournament is final. The organiser must reopen it."))
        if not can_store_reason(reason):
            message = _("Give the reason as text of %(most)s letters at most.")
            raise Refused("bad-reason", message % {"most": LONGEST_REASON}, "reason")

        this = Change(tournament, by, needs, tournament.revision + 1, reason.strip())
        kept = journal.current() or journal.Journal(
            tournament.pk, this.revision, tournament.last_id
        )
        if isinstance(subject, Table):
            kept.at_start |= {row.pk: journal.values_of(row) for row in (subject, subject.session)}
        token = _open.set(this)
        try:
            with journal.keeping(kept):
                yield this
                if outer is None:
                    finishing.send(Change, change=this, journal=kept)
        except Breach as breach:
            raise Refused.of(breach) from breach
        except Refused as refusal:
            if tournament.is_club:
                refusal.message = in_club_words(refusal.message)
            raise
        finally:
            _open.reset(token)

        if dry_run:
            if outer is None:
                _checked(this, kept)
            transaction.set_rollback(True)
        elif outer is None:
            _close(this, kept)
        else:
            outer.marks += this.marks
            outer.needs = max(outer.needs, this.needs, key=list(Right).index)
            outer.reason = outer.reason or this.reason
            if outer.phrase is None:
                outer.action, outer.phrase = this.action, this.phrase


def can_store_reason(reason: str) -> bool:
    return len(reason) <= LONGEST_REASON and "\0" not in reason


def _lock(subject: Tournament | Tracked, outer: Change | None) -> Tournament:
    pk = subject.pk if isinstance(subject, Tournament) else subject.tournament_id
    if outer and outer.tournament.pk != pk:
        raise RuntimeError("One change cannot span two tournaments.")
    # On SQLite the transaction itself is the lock.
    locking = Tournament.objects.select_for_update(no_key=True)
    try:
        if isinstance(subject, Tournament):
            subject.refresh_from_db(from_queryset=locking)
            return subject
        tournament = outer.tournament if outer else locking.get(pk=pk)
        if isinstance(subject, Table):  # nearly every change at a table asks for its session
            subject.refresh_from_db(from_queryset=Table.objects.select_related("session"))
        else:
            subject.refresh_from_db()
    except ObjectDoesNotExist:
        raise Gone("gone", _("Someone has just removed this. Load the page again.")) from None
    subject.tournament = tournament
    return tournament


def _check_standing(tournament: Tournament, by: Actor) -> None:
    revoked = by.staff_id and not Staff.objects.filter(pk=by.staff_id, revoked=False).exists()
    if revoked or by.tournament_id not in (None, tournament.pk):
        raise Forbidden("forbidden", _("You are not on this tournament’s staff."))


def _checked(this: Change, kept: journal.Journal) -> edits.Affected | None:
    """None where nothing has changed."""
    if not (made := edits.collect(kept)):
        return None
    reach = edits.Affected(this.tournament, made, kept)
    with journal.keeping(kept):
        committing.send(Change, change=this, reach=reach)
    return reach


def _close(this: Change, kept: journal.Journal) -> None:
    if (reach := _checked(this, kept)) is None:
        return
    if this.phrase is None:
        raise RuntimeError("A change must say what it did.")
    tournament = this.tournament
    for batch in journal.batches(reach.table_ids):
        journal.plain(Table).filter(pk__in=batch).update(revision=this.revision)

    tournament.revision, tournament.last_id = this.revision, kept.last_id
    tournament.changed_at = timezone.now()
    tournament.public_revision += this.public or reach.public
    if reach.beyond_tables:
        tournament.frame_revision = this.revision
    counters = {name: getattr(tournament, name) for name in Tournament.COUNTERS}
    Tournament.objects.filter(pk=tournament.pk).update(**counters)
    this.entry = Entry.objects.create(
        tournament=tournament,
        revision=this.revision,
        at=tournament.changed_at,
        by=this.by.name[:120],
        identity=identity_of(this.by),
        action=this.action,
        needs=this.needs,
        phrase=phrase_data(this.phrase),
        reason=this.reason,
        rows=[edit.as_data() for edit in reach.edits],
        subjects=reach.subjects + "".join(f" {mark} " for mark in dict.fromkeys(this.marks)),
        undoes=this.undoes,
    )
    entry = this.entry
    transaction.on_commit(lambda: changed.send_robust(Entry, entry=entry), robust=True)
