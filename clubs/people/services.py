"""Making and changing people."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.models import Person, PersonLink
from clubs.models.people import MOST_NUMBERS, public_id_of
from clubs.people.rights import Editor
from organising.importing.parsers import cells
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.models.entry import made_at
from tournament.names import Name, corrected
from tournament.services.checks import validate


def make_people(
    details: Sequence[Mapping[str, Any]], *, home: Tournament | None = None
) -> list[Person]:
    """Each holds Person's fields. The organisers of `home` may change them afterwards."""
    people = [Person(**fields) for fields in details]
    with transaction.atomic():
        store_people(people)
        if home:
            accept(home, people, home=True)
    return people


def store_people(people: Sequence[Person]) -> None:
    for person in people:
        person.public_id = public_id_of(person.key)
        validate(person)
    Person.objects.bulk_create(people, batch_size=500)


def accept(tournament: Tournament, people: Iterable[Person], *, home: bool = False) -> None:
    """From now on, a player of this tournament who has one of their keys is that person."""
    event = made_at(tournament.pk)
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


def edit_person(person: Person, values: Mapping[str, Any], *, by: Editor) -> None:
    """Tournaments keep the name and the country that their players entered with."""
    with transaction.atomic():
        person.refresh_from_db(from_queryset=Person.objects.select_for_update())
        by.check([person])
        if person.anonymous:
            raise Refused("anonymous", _("This person is anonymous, and that cannot be undone."))
        for name, value in {**values, **corrected(Name.of(person), values)._asdict()}.items():
            setattr(person, name, value)
        try:
            person.ema_ids = " ".join(read_numbers(person.ema_ids))
        except cells.BadCell as fault:
            raise Refused("invalid", str(fault), "ema_ids") from None
        validate(person)
        person.save()


def read_numbers(typed: str) -> list[str]:
    """One EMA number in any of its spellings, or several in a row."""
    try:
        found = [cells.ema_number(typed)]
    except cells.BadCell:
        found = [cells.ema_number(part) for part in re.split(r"[\s,;/|+]+", typed)]
    return list(dict.fromkeys(filter(None, found)))


def add_number(person: Person, number: str) -> None:
    if len(person.ema_numbers) < MOST_NUMBERS:
        person.ema_ids = " ".join([*person.ema_numbers, number])
        person.save(update_fields=["ema_ids"])


def drop_unused(people: Sequence[int]) -> None:
    """Those whom only deleted results named are not kept.

    The anonymous are, or going back to an earlier list would make them again under their names.
    """
    for start in range(0, len(people), 500):
        alone = Person.objects.filter(pk__in=people[start : start + 500], merged_into=None)
        used = PersonLink.objects.values("person")
        alone.filter(results=None, merged=None, anonymous=False).exclude(pk__in=used).delete()
