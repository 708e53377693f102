"""Two people turn out to be one, or turn out to be two after all."""

from collections import defaultdict

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from clubs.models import Person, RankedEvent
from clubs.people.queries import Merges, main_of, players_of
from clubs.people.rights import Editor
from tournament import history
from tournament.errors import Gone, Refused
from tournament.models import Player, Seat, Tournament
from tournament.rights import Right


def merge(person: Person, into: Person, *, by: Editor) -> None:
    """The results of both are shown under `into`."""
    with transaction.atomic():
        _lock(person, into)
        # Two merges at once could form a ring, unless those who change are the ones locked.
        while person.merged_into_id or into.merged_into_id:
            person, into = main_of(person), main_of(into)
            _lock(person, into)
        by.check([person, into])
        if person == into:
            raise Refused("same-person", _("These are one person already."), "into")
        if person.anonymous or into.anonymous:
            raise Refused("anonymous", _("An anonymous person cannot be merged."), "into")
        if _played_at_once(person, into):
            message = _("Both have played in one event or game, so they are two people.")
            raise Refused("played-together", message, "into")
        person.merged_into, person.merge_copied = into, False
        person.save()
        _note(person, by, gettext_noop("Merged two people into %(name)s."), into)


def part(person: Person, *, by: Editor) -> None:
    """They get back the results that were theirs before the merge."""
    with transaction.atomic():
        _lock(person)
        if person.merged_into is None:
            raise Refused("not-merged", _("This person is not merged into anybody."))
        by.check([person])
        person.merged_into = None
        person.save()
        _note(person, by, gettext_noop("Parted %(name)s from another person."), person)


def _lock(*people: Person) -> None:
    for person in sorted(people, key=lambda person: person.pk):
        try:
            person.refresh_from_db(from_queryset=Person.objects.select_for_update())
        except Person.DoesNotExist:
            raise Gone("gone", _("Someone has just removed this. Load the page again.")) from None


def _played_at_once(one: Person, other: Person) -> bool:
    seats, merges = Seat.objects.filter(player__in=players_of(one)), Merges()
    met = Seat.objects.filter(player__in=players_of(other), session__in=seats.values("session"))
    events = RankedEvent.objects.filter(paused="", results__person__in=merges.group(one.pk))
    return met.exists() or events.filter(results__person__in=merges.group(other.pk)).exists()


def _note(person: Person, by: Editor, text: str, named: Person) -> None:
    """Tell each tournament, so that its pages, its backups and its mirrors follow."""
    main, players = main_of(person), defaultdict[Tournament, list[Player]](list)
    for player in players_of(main):
        key = "" if player.person_key == main.key else main.key
        if player.merged_key != key and not player.tournament.run_at:
            player.merged_key = key
            players[player.tournament].append(player)
    for tournament in sorted(players, key=lambda tournament: tournament.pk):
        with history.change(
            tournament, by=by.actor, needs=Right.MANAGE, even_if_final=True
        ) as change:
            Player.objects.bulk_update(players[tournament], ["merged_key"])
            change.say("merge-people", text, name=named.name)
