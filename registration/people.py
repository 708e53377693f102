"""What an entry says of a person, and whether two are the same one."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Generic, Protocol, TypeVar

from tournament.formatting import alphabetical

DETAILS = ("name", "country", "ema_id", "club", "team")


class Person(Protocol):
    """An entry or a player. To the type checker, a model's fields are no plain strings."""

    name: Any
    country: Any
    ema_id: Any


P = TypeVar("P", bound=Person)


def words(name: str) -> list[str]:
    """Without their order, capitals, accents and punctuation."""
    return sorted(re.findall(r"\w+", alphabetical(name))) or [name]


def mailbox(address: str) -> bytes:
    """For comparing addresses. Only ASCII loses its capitals: a database would take the domain
    "gmaıl.com", which may be a stranger's, for "gmail.com"."""
    return address.encode().lower()


class Directory(Generic[P]):
    """Goes by name, country and EMA number. Going by the address would give addresses away."""

    def __init__(self, people: Iterable[P]) -> None:
        self.by_name: dict[str, list[P]] = defaultdict(list)
        self.by_number: dict[str, P] = {}
        for person in people:
            self.add(person)

    def add(self, person: P) -> None:
        self.by_name[" ".join(words(person.name))].append(person)
        if person.ema_id:
            self.by_number.setdefault(person.ema_id, person)

    def find(self, wanted: Person) -> P | None:
        if wanted.ema_id in self.by_number:
            return self.by_number[wanted.ema_id]
        for person in self.by_name.get(" ".join(words(wanted.name)), ()):
            if not (
                _differ(person.ema_id, wanted.ema_id) or _differ(person.country, wanted.country)
            ):
                return person
        return None


def _differ(one: str, other: str) -> bool:
    return bool(one and other and one != other)
