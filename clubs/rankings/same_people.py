"""Who counts as one person in a list: those who are merged, and those who share an EMA number.

Organisers enter their own people, and cannot merge another's. So a list often meets one player
as several people, and only the number says that they are one.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from clubs.models import Person
from clubs.people.matching import name_words
from clubs.people.queries import Merges


class Listed(NamedTuple):
    public_id: str
    name: str
    country: str
    ema_ids: str
    had_number: bool  # before they were made anonymous

    @property
    def member(self) -> bool:
        return bool(self.ema_ids) or self.had_number

    def joined_with(self, other: "Listed") -> "Listed":
        every = dict.fromkeys([*self.ema_ids.split(), *other.ema_ids.split()])
        had_number = self.had_number or other.had_number
        country = self.country or other.country
        return self._replace(ema_ids=" ".join(every), had_number=had_number, country=country)


class SamePeople:
    def __init__(self, events_by_person: Mapping[int, Collection[int]]) -> None:
        self._merges = Merges()
        rows = Person.objects.values_list("pk", *Listed._fields)
        self._everybody = {pk: Listed(*details) for pk, *details in rows}
        for pk in self._merges.into:
            main = self._merges.main(pk)
            self._everybody[main] = self._everybody[main].joined_with(self._everybody[pk])
        events = defaultdict[int, set[int]](set)
        for pk, own in events_by_person.items():
            events[self._merges.main(pk)].update(own)
        # Those under whose names the list shows results.
        self.listed: dict[int, Listed] = {}
        self._holders: dict[str, list[int]] = defaultdict(list)
        self._shown_as: dict[int, int] = {}
        for pk in sorted(events):
            person = self._everybody[pk]
            # Two who have played in one event are two people, whatever their numbers say.
            first = next((o for o in self._alike(person) if events[o].isdisjoint(events[pk])), pk)
            events[first] |= events[pk]
            self._shown_as[pk] = first
            self.listed[first] = self.listed.get(first, person).joined_with(person)
            for number in person.ema_ids.split():
                self._holders[number].append(first)

    def _alike(self, person: Listed) -> list[int]:
        """A number with quite another name is more often a slip than a wedding."""
        return [
            pk
            for number in person.ema_ids.split()
            for pk in self._holders.get(number, ())
            if set(name_words(person.name)) & set(name_words(self.listed[pk].name))
        ]

    def shown_as(self, pk: int) -> int:
        """For anybody on the site, the person under whom the list has, or would have, them."""
        if (main := self._merges.main(pk)) in self._shown_as:
            return self._shown_as[main]
        person = self._everybody.get(main)
        return next(iter(self._alike(person)), main) if person else main

    def member(self, pk: int) -> bool:
        person = self.listed.get(pk) or self._everybody.get(pk)
        return person is not None and person.member

    def namesakes(self, events: Mapping[int, Collection[int]]) -> list[str]:
        """The names of listed people who count apart, though nothing shows that they are two."""
        by_name, found = defaultdict[str, list[int]](list), dict[str, None]()
        for pk, person in self.listed.items():
            others = by_name[" ".join(name_words(person.name))]
            if any(set(events[pk]).isdisjoint(events[other]) for other in others[-5:]):
                found[person.name] = None
            others.append(pk)
        return list(found)
