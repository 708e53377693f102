"""Who the rows of a list's files are.

An id or an EMA number says so. Without one, a name stands for one person throughout the list's
files, as it does in an archive. Nobody from elsewhere on the site is taken by their name alone.
"""

import unicodedata
from collections import defaultdict
from functools import cache, partial
from typing import NamedTuple

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from clubs.models import Person, RankedEvent, RankedResult, Ranking
from clubs.models.people import MOST_NUMBERS
from clubs.people import services
from clubs.people.matching import Directory, name_words
from clubs.people.queries import Merges
from clubs.people.rights import Editor
from clubs.rankings.importing.sheets import Outcome, Row
from organising.importing.parsers import cells, countries
from organising.importing.parsers.headers import key
from tournament.names import joined

_text = partial(cells.text, longest=120)


class Named(NamedTuple):
    """What a row says of its player."""

    name: str
    first_name: str
    last_name: str
    country: str
    numbers: tuple[str, ...]
    id: str

    @classmethod
    def of(cls, row: Row) -> "Named":
        first, last = (row.get(part, _text) or "" for part in ("first_name", "last_name"))
        # "Na" and "None" are names too.
        name = _text(row.cells.get("player") or joined(first, last))
        if not key(name):
            raise cells.BadCell(_("the player has no name. Fill it in."))
        numbers = tuple(row.get("ema_id", services.read_numbers) or ())[:MOST_NUMBERS]
        country = row.get("country", countries.country) or ""
        return cls(name, first, last, country, numbers, row.get("person", _text) or "")


def _plain(word: str) -> str:
    """Without case or accents. In kana and Indian scripts a mark makes another name, and stays."""
    letters = unicodedata.normalize("NFKD", word).casefold()
    return "".join(c for c in letters if c.isalnum() or (c > "\u036f" and _is_mark(c)))


def _is_mark(letter: str) -> bool:
    return unicodedata.category(letter).startswith("M")


def _digest(text: str) -> str:
    return salted_hmac("ranked-result", text, algorithm="sha256").hexdigest()[:16]


class Identity(NamedTuple):
    person: Person
    name_digest: str
    number_digest: str


class Identities:
    """New people have no `pk` until `save`."""

    def __init__(self, ranking: Ranking, by: Editor, outcome: Outcome) -> None:
        self.ranking, self.outcome, self.merges = ranking, outcome, Merges()
        known = {person.pk: person for person in by.known_people()}
        self.own = set(by.own_people().values_list("pk", flat=True))
        self.directory = Directory(known.values(), numbers_only=True)
        self.by_id = {person.public_id: person for person in known.values()}
        self.by_number: dict[str, Person] = {}
        self.by_name: dict[str, dict[int, Person]] = defaultdict(dict)
        self.numbered: set[int] = set()
        self.new: list[Person] = []
        self.learnt: list[Person] = []
        self.found: dict[Named, Identity] = {}
        self.name_digest = cache(lambda name: _digest(" ".join(map(_plain, name.split()))))
        results = RankedResult.objects.filter(
            event__ranking=ranking, event__source__lt=RankedEvent.Source.SITE
        )
        for pk, name, number in results.values_list(
            "person", "name_digest", "number_digest"
        ).distinct():
            self._remember(Identity(known[pk], name, number))
            self._remember(Identity(known[pk], self.name_digest(known[pk].name), ""))

    def _remember(self, identity: Identity) -> None:
        person, name, number = identity
        # By `id`, since a new person cannot be hashed.
        self.by_name[name][id(person)] = person
        if number:
            self.by_number.setdefault(number, person)
            self.numbered.add(id(person))

    def main(self, person: Person) -> int:
        """Equal for those who are one person."""
        return self.merges.main(person.pk) if person.pk else -id(person)

    def of(self, named: Named, row: int) -> Identity:
        if named not in self.found:
            marks = [_digest(mark) for mark in (named.id, *named.numbers) if mark]
            name = self.name_digest(named.name)
            person = self._by_mark(named, marks, name) or self._by_name(named, name, row)
            self._warn_of_other_name(person, named, name, row)
            self.found[named] = Identity(person, name, marks[0] if marks else "")
            for mark in marks or [""]:
                self._remember(Identity(person, name, mark))
            self._learn(person, named)
        return self.found[named]

    def _warn_of_other_name(self, person: Person, named: Named, name: str, row: int) -> None:
        """A file never renames anybody, so whoever mended a name there must be told."""
        if not person.pk or person.anonymous or id(person) in self.by_name[name]:
            return
        if name_words(person.name) != name_words(named.name):
            text = _(
                "%(name)s is taken for %(other)s, and that name stays. You can mend it under "
                "“People”."
            )
            self.outcome.warn(row, text % {"name": named.name, "other": person.name})

    def _by_mark(self, named: Named, marks: list[str], name: str) -> Person | None:
        if named.id:
            # Our own ids are the same everywhere, while each spreadsheet has its own number 7.
            person = self.by_number.get(marks[0])
            if person and person.public_id != named.id and not self._may_be(person, named, name):
                message = _("%(name)s has the id of %(other)s. Mend the one or the other.")
                raise cells.BadCell(message % {"name": named.name, "other": person.name})
            return person or self.by_id.get(named.id)
        for mark, number in zip(marks, named.numbers, strict=True):
            person = self.by_number.get(mark) or self.directory.sure(named.name, number)
            if person and not self._may_be(person, named, name):
                message = _("%(name)s has the EMA number of %(other)s. Mend the one or the other.")
                raise cells.BadCell(message % {"name": named.name, "other": person.name})
            if person:
                return person
        return None

    def _may_be(self, person: Person, named: Named, name: str) -> bool:
        alike = set(name_words(person.name)) & set(name_words(named.name))
        return bool(alike) or id(person) in self.by_name[name] or person.anonymous

    def _by_name(self, named: Named, name: str, row: int) -> Person:
        namesakes = list(self.by_name[name].values())
        free = namesakes
        if named.id:
            free = []
        elif named.numbers:
            free = [p for p in namesakes if not (p.ema_ids or id(p) in self.numbered)]
        if named.country:
            free = [p for p in free if p.country == named.country] or [
                p for p in free if not p.country
            ]
        if len({self.main(person) for person in free}) > 1:
            message = _("the list has several people called %(name)s. Give their EMA numbers.")
            raise cells.BadCell(message % {"name": named.name})
        if free:
            return free[0]
        if namesakes and not named.id:
            text = _(
                "another %(name)s has another EMA number or country, so they count as two people. "
                "If they are one, merge them."
            )
            self.outcome.warn(row, text % {"name": named.name})
        details = dict(zip(("name", "first_name", "last_name"), named, strict=False))
        self.new.append(Person(**details, owner_id=self.ranking.owner_id))
        return self.new[-1]

    def _learn(self, person: Person, named: Named) -> None:
        if person.anonymous or (person.pk and person.pk not in self.own):
            return
        numbers = list(dict.fromkeys([*person.ema_numbers, *named.numbers]))[:MOST_NUMBERS]
        now = " ".join(numbers), person.country or named.country
        if now != (person.ema_ids, person.country):
            person.ema_ids, person.country = now
            self.learnt += [person] if person.pk else []

    def save(self) -> None:
        Person.objects.bulk_update(self.learnt, ["ema_ids", "country"], batch_size=200)
        services.store_people(self.new)
        self.outcome.added["people"] += len(self.new)
