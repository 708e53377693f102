"""Making people, and saying which of them a player is."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction

from clubs.models import Person, PersonLink
from clubs.models.people import public_id_of
from clubs.people.queries import event_of
from tournament.models import Tournament
from tournament.services.checks import validate


def make_people(
    details: Sequence[Mapping[str, Any]], *, home: Tournament | None = None
) -> list[Person]:
    """Each holds Person's fields. The organisers of `home` may change them afterwards."""
    people = [Person(**fields) for fields in details]
    for person in people:
        person.public_id = public_id_of(person.key)
        validate(person)
    with transaction.atomic():
        Person.objects.bulk_create(people, batch_size=500)
        if home:
            accept(home, people, home=True)
    return people


def accept(tournament: Tournament, people: Iterable[Person], *, home: bool = False) -> None:
    """From now on, a player of this tournament who has one of their keys is that person."""
    event = event_of(tournament)
    PersonLink.objects.bulk_create(
        [
            PersonLink(person=person, tournament=tournament, event=event, home=home)
            for person in dict.fromkeys(people)
        ],
        batch_size=500,
        update_conflicts=True,
        unique_fields=["tournament", "person"],
        update_fields=["accepted"],
    )
