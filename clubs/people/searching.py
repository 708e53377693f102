"""Finding people by a part of their name."""

from django.db.models import QuerySet

from clubs.models import Person
from clubs.people.queries import Merges
from tournament.formatting import alphabetical


def search(people: QuerySet[Person], query: str = "") -> list[Person]:
    """The main people, by name. Case and accents do not matter, and nobody anonymous is found."""
    words, merges = alphabetical(query[:100]).split(), Merges()
    mains = {
        merges.main(pk)
        for pk, name in people.filter(anonymous=False).values_list("pk", "name")
        if all(word in alphabetical(name) for word in words)
    }
    found = Person.objects.in_bulk(mains).values()
    return sorted(found, key=lambda person: (alphabetical(person.name), person.pk))
