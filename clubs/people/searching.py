"""Finding people by a part of their name."""

from django.db.models import QuerySet

from clubs.models import Person
from clubs.people.queries import Merges
from tournament.formatting import alphabetical
from tournament.searching import matcher


def search(people: QuerySet[Person], query: str = "") -> list[Person]:
    """The main people, by name. Nobody anonymous is found."""
    matches, merges = matcher(query[:100]), Merges()
    mains = {
        merges.main(pk)
        for pk, name in people.filter(anonymous=False).values_list("pk", "name")
        if matches(name)
    }
    found = Person.objects.in_bulk(mains).values()
    return sorted(found, key=lambda person: (alphabetical(person.name), person.pk))
