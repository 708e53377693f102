"""Keeping people in step with what happens to the players who point to them."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from clubs.models import Person, PersonLink
from tournament import history, signals
from tournament.errors import Refused
from tournament.history.edits import Affected, Edit
from tournament.models import Entry, Player, Tournament
from tournament.staging import tables

NAMING = frozenset({"name", "first_name", "last_name", "ema_id", "anonymous"})

tables.written_by_receivers.append(Person)


@receiver(signals.rows_arrived)
def _take_in(tournament: Tournament, models: set[type], **_more: Any) -> None:
    if Player in models:
        from clubs.people.arrivals import take_in  # only now: it would slow every start

        take_in(tournament)


@receiver(history.committing)
def _guard(change: history.Change, reach: Affected, **_more: Any) -> None:
    for edit in reach.edits:
        if edit.model is not Player or not (edit.before and edit.after):
            continue
        if edit.before["anonymous"] and edit.changed & NAMING and change.action != "erase-entry":
            message = _("%(name)s is anonymous, and that cannot be undone.")
            raise Refused("anonymous", message % edit.before)
        if change.undoes and "merged_key" in edit.changed and "person_key" not in edit.changed:
            raise Refused("merged", _("People are merged and parted on the page “People”."))
        _follow_correction(change.tournament, edit)


def _follow_correction(tournament: Tournament, edit: Edit) -> None:
    """A slip that is mended where the person was first entered is mended for the person too."""
    assert edit.before and edit.after
    if edit.after["anonymous"] or not edit.after["person_key"] or "person_key" in edit.changed:
        return
    own = Person.objects.exclude(anonymous=True).filter(
        key=edit.after["person_key"], links__tournament=tournament, links__home=True
    )
    for name in edit.changed & {"name", "first_name", "last_name", "country", "ema_id"}:
        field = "ema_ids" if name == "ema_id" else name
        own.filter(**{field: edit.before[name]}).update(**{field: edit.after[name]})


@receiver(history.rewritten)
def _drop_erased(tournament: Tournament, **_more: Any) -> None:
    """An entrant has been erased. A person whom nothing else names goes with them."""
    elsewhere = PersonLink.objects.exclude(tournament=tournament).values("person")
    alone = Person.objects.filter(links__tournament=tournament).exclude(pk__in=elsewhere)
    unused = alone.exclude(key__in=tournament.player_set.values("person_key"))
    unused.filter(results=None, merged=None, merged_into=None).delete()


@receiver(history.changed)
def _link_copies(entry: Entry, **_more: Any) -> None:
    """Players who are copied from another tournament, or put back by an undo, bring their keys."""
    keys = {
        after["person_key"]
        for label, _id, before, after in entry.rows
        if label == "tournament.player"
        and after
        and after["person_key"]
        and after["person_key"] != (before or {}).get("person_key")
    }
    if keys and entry.action != "link-people":
        from clubs.people.arrivals import take_in

        linked = PersonLink.objects.filter(tournament=entry.tournament_id)
        if entry.undoes or keys - set(linked.values_list("person__key", flat=True)):
            take_in(entry.tournament, trusted=() if entry.undoes else keys)
