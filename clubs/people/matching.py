"""Which known people a name or an EMA number may mean. It only suggests."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from clubs.models import Person
from clubs.people.queries import Merges
from organising.importing.doubles import marks_of
from organising.importing.parsers.headers import key

MOST_SUGGESTIONS = 4


class Match(NamedTuple):
    person: Person  # the main one
    by_number: bool
    # The number is theirs alone, and the name does not speak against it.
    sure: bool


def name_words(name: str) -> list[str]:
    """Without order, case or accents."""
    return sorted(filter(None, map(key, name.replace(",", " ").split()))) or [name]


class Directory:
    """With `numbers_only` it is much quicker to make, and knows nobody by name."""

    def __init__(self, people: Iterable[Person], *, numbers_only: bool = False) -> None:
        merges, listed = Merges(), [person for person in people if not person.anonymous]
        mains = Person.objects.in_bulk({merges.main(p.pk) for p in listed if p.merged_into_id})
        self.by_number: dict[str, list[tuple[Person, str]]] = defaultdict(list)
        self.by_mark: dict[str, list[Person]] = defaultdict(list)
        for person in listed:
            main = mains.get(merges.main(person.pk), person)
            for number in person.ema_numbers:
                self.by_number[number].append((main, person.name))
            for mark in () if numbers_only else marks_of(person.name, ""):
                self.by_mark[mark].append(main)

    def matches(self, name: str, number: str = "", country: str = "") -> list[Match]:
        """The likeliest first."""
        holders = self.by_number.get(number, [])
        numbered = dict.fromkeys(person for person, _name in holders)
        # A number with quite another name is more often a slip than a wedding.
        alike = any(set(name_words(name)) & set(name_words(theirs)) for _p, theirs in holders)
        found = [Match(person, True, alike and len(numbered) == 1) for person in numbered]
        named = dict.fromkeys(
            person
            for mark in (marks_of(name, "") if self.by_mark else ())
            for person in self.by_mark.get(mark, ())[:50]
            if person not in numbered
        )
        ordered = sorted(named, key=lambda p: (p.name != name, p.country != country))
        return [*found, *(Match(person, False, False) for person in ordered)][:MOST_SUGGESTIONS]

    def sure(self, name: str, number: str) -> Person | None:
        found = self.matches(name, number) if number else []
        return found[0].person if found and found[0].sure else None
