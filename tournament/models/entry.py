"""One change in a tournament's history."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db import models
from django.utils.crypto import salted_hmac

from games.messages import Phrase
from tournament.club_frame import in_club_words
from tournament.formatting import say
from tournament.ids import local_id_of
from tournament.models.tournament import Tournament
from tournament.rights import Actor
from tournament.sentence_codes import REWORDED, code_of


class Entry(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    revision = models.BigIntegerField()
    at = models.DateTimeField()
    by = models.CharField(max_length=120)
    # Who that was, whatever they are called now. Empty in format 1.
    identity = models.CharField(max_length=40, blank=True)
    action = models.CharField(max_length=40)
    needs = models.CharField(max_length=10)  # the right that it took, and that undoing it takes
    # A sentence's code, template and values, so that each reader gets their own language.
    phrase = models.JSONField()
    reason = models.CharField(max_length=500, blank=True)
    # [model, local id, values before or null, values after or null]. It can be large: defer it.
    rows = models.JSONField()
    # Whom and what it touched, for filters: " p12 p31 t3.7 " is two players' local ids and a table.
    subjects = models.TextField(blank=True)
    undoes = models.BigIntegerField(null=True, blank=True)  # a revision

    class Meta:
        ordering = ["-revision"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "revision"], name="entry_revision")
        ]
        # An undo asks for the others under the lock, and must not read the whole history for it.
        indexes = [
            models.Index(
                fields=["tournament", "revision", "undoes"],
                condition=models.Q(undoes__isnull=False),
                name="entry_undoes",
            )
        ]

    def made_by(self, actor: Actor) -> bool:
        if self.identity:
            return not set(self.identity.split()).isdisjoint(identity_of(actor).split())
        return self.by == actor.name[:120]

    @property
    def wording(self) -> Phrase:
        wording: Phrase = _phrase(self.phrase)
        return wording

    @property
    def sentence(self) -> str:
        try:
            said = say(self.wording)
        except (KeyError, TypeError, ValueError, AttributeError):
            # A restored file may hold anything.
            return self.action
        return in_club_words(said) if self.tournament_id and self.tournament.is_club else said


def changed_fields(before: dict[str, Any] | None, after: dict[str, Any] | None) -> set[str]:
    """Of one of an entry's rows. All of them, if the row came or went."""
    if before is None or after is None:
        return set(before or after or ())
    return {name for name, value in after.items() if before.get(name) != value}


def made_at(tournament_id: int) -> datetime | None:
    """The time of a tournament's first entry, which tells it from every other.

    Unlike its id and its mark, this stays the same after a restore and on a mirror.
    """
    entries = Entry.objects.filter(tournament=tournament_id).order_by("revision")
    return entries.values_list("at", flat=True).first()


def newest_first(entries: "models.QuerySet[Entry]", size: int = 50) -> Iterator[Entry]:
    """Of one tournament, a few at a time, for readers that may stop early.

    `iterator()` would leave a cursor open on PostgreSQL, and closing that after a rollback would
    abort whichever transaction runs by then.
    """
    rest = entries = entries.order_by("-revision")
    while batch := list(rest[:size]):
        yield from batch
        if len(batch) < size:
            return
        rest = entries.filter(revision__lt=batch[-1].revision)


def identity_of(actor: Actor) -> str:
    """Their place on the staff and their account, since either may outlast the other."""
    known = [f"s{local_id_of(actor.staff_id)}"] if actor.staff_id else []
    if actor.user_id or not known:
        # Made with this site's key, since another site gives the same id to someone else.
        who = f"user {actor.user_id}" if actor.user_id else f"name {actor.name}"
        known.append(salted_hmac("identity", who, algorithm="sha256").hexdigest()[:16])
    return " ".join(known)


def phrase_data(value: object) -> Any:
    if isinstance(value, Phrase):
        values = {name: phrase_data(part) for name, part in value.values.items()}
        return {"code": code_of(value.text), "text": value.text, "values": values}
    return value if isinstance(value, int) else say(value)


def _phrase(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    text = REWORDED.get(data.get("code") or code_of(data["text"])) or data["text"]
    return Phrase(text, {name: _phrase(part) for name, part in data["values"].items()})
