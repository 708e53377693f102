"""Rows that belong to a tournament's history: audited, undone and backed up with no more code."""

from collections.abc import Iterable
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from django.db import models
from django.db.models.signals import class_prepared, pre_delete
from django.dispatch import receiver

from tournament.ids import local_id_of
from tournament.models import journal

M = TypeVar("M", bound=models.Model)


class Audience(Enum):
    """When the public may see a row, and so whether writing it moves the public revision."""

    NEVER = "never"
    ALWAYS = "always"
    SEATING = "seating"  # once its session is published
    RESULTS = "results"  # unless its session is hidden


class TrackedQuerySet(models.QuerySet[M]):
    def update(self, **values: Any) -> int:
        if kept := journal.required(self.model):
            kept.touch(self.model, self.values_list("pk", flat=True))
            values["revision"] = kept.revision
        return super().update(**values)

    def bulk_create(self, objs: Iterable[Any], *args: Any, **kwargs: Any) -> list[M]:
        rows = list(objs)
        if kept := journal.required(self.model):
            kept.touch(self.model, [row.pk for row in rows if row.pk is not None])
            for row in rows:
                row.stamp(kept)
        if not args:
            kwargs.setdefault("batch_size", 2000)
        return super().bulk_create(rows, *args, **kwargs)


class Tracked(models.Model):
    """Written only inside `history.change`, which fills in its id, tournament and revision.

    Foreign keys must point at tracked rows and be CASCADE or RESTRICT, and JSON must hold no ids:
    history and backups would miss anything else.
    """

    audience: ClassVar[Audience] = Audience.NEVER
    # Never public, whatever the audience.
    private_fields: ClassVar[tuple[str, ...]] = ()
    # Public only as results are.
    result_fields: ClassVar[tuple[str, ...]] = ()
    # Kept out of history and backups.
    secret_fields: ClassVar[tuple[str, ...]] = ()

    id = models.BigIntegerField(primary_key=True, editable=False, blank=True)
    tournament = models.ForeignKey("tournament.Tournament", models.CASCADE, editable=False)
    # The tournament's revision when the row was last written.
    revision = models.BigIntegerField(default=0, editable=False)

    if TYPE_CHECKING:
        objects: ClassVar[models.Manager[Self]]
    else:
        objects = TrackedQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if kept := journal.required(type(self)):
            if self.pk is None:
                options["force_insert"] = True
            else:
                kept.touch(type(self), [self.pk])
            self.stamp(kept)
            if options.get("update_fields"):
                options["update_fields"] = [*options["update_fields"], "revision"]
        super().save(**options)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        if kept := journal.required(type(self)):
            kept.touch(type(self), [self.pk])
        return super().delete(*args, **kwargs)

    def stamp(self, kept: journal.Journal) -> None:
        if self.pk is None:
            self.pk = kept.new_id(type(self))
        self.tournament_id, self.revision = kept.tournament_id, kept.revision

    @property
    def local_id(self) -> int:
        """Names the row within its tournament, also after a restore."""
        return local_id_of(self.id)


@receiver(class_prepared)
def _hear_of_cascades(sender: type[models.Model], **_: Any) -> None:
    if issubclass(sender, Tracked):
        pre_delete.connect(_before_deleting, sender)


def _before_deleting(sender: type[Tracked], instance: Tracked, **_: Any) -> None:
    if kept := journal.required(sender):
        kept.before[sender].setdefault(instance.pk, journal.values_of(instance))
