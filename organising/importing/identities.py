"""Which row of a list is which of the tournament's players."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from organising.importing.parsers.headers import key
from organising.importing.rows import Row, Source
from scoring.read_model import PlayerRecord
from tournament import tags


@dataclass
class Person:
    row: Row
    number: int | None
    fields: dict[str, Any]  # only those that the file has
    known: PlayerRecord | None = None
    active: bool = False  # the row says in so many words that they play

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    def differences(self, player: PlayerRecord) -> dict[str, tuple[Any, Any]]:
        pairs = {field: (getattr(player, field), new) for field, new in self.fields.items()}
        if "team" in pairs:
            pairs["team"] = (player.team.name if player.team else "", self.fields["team"])
        if "tags" in pairs:
            pairs["tags"] = (tags.join(player.tags), self.fields["tags"])
        return {field: pair for field, pair in pairs.items() if pair[0] != pair[1]}


def match_numbers(people: list[Person], source: Source) -> None:
    numbered: dict[int, Person] = {}
    for person in people:
        if person.number is None:
            continue
        if (first := numbered.setdefault(person.number, person)) is not person:
            text = _(
                "number %(number)s is already %(name)s’s (row %(row)s). Give each player their "
                "own number."
            )
            person.row.refuse(text, number=person.number, name=first.name, row=first.row.shown)
        else:
            person.known = source.record.by_number.get(person.number)
    # An old list, from before numbers were drawn, must not hand people each other's results.
    settled = {p.known.id for p in people if p.known and key(p.known.name) == key(p.name)}
    others = {key(p.name): p for p in source.record.players.values() if p.id not in settled}
    for person in numbered.values():
        other = others.get(key(person.name) or "?")
        if person.known and person.known.id not in settled and other:
            text = _(
                "number %(number)s belongs to %(holder)s, and %(name)s has number %(own)s. Mend "
                "the numbers, or pass over their column."
            )
            facts = {"number": person.number, "holder": person.known, "own": other.number}
            person.row.refuse(text, name=other, **facts)


def match_names(people: list[Person], source: Source) -> None:
    """Rows without a number: by name, namesakes by their other columns, and last by EMA number."""
    taken = {person.known.id for person in people if person.known}
    free: dict[str, dict[int, PlayerRecord]] = defaultdict(dict)
    for player in source.record.players.values():
        for name in (player.name, f"{player.first_name} {player.last_name}"):
            free[name.casefold()][player.id] = player
    waiting = [person for person in people if person.number is None and not person.row.bad]
    namesakes = Counter(person.name.casefold() for person in waiting)
    for exactly in (True, False):
        for person in (person for person in waiting if not person.known):
            ema_id, name = person.fields.get("ema_id"), person.name.casefold()
            found = (p for p in free[name].values() if p.id not in taken)
            if exactly:
                person.known = next((p for p in found if not person.differences(p)), None)
            else:
                rest = [p for p in found if not (ema_id and p.ema_id) or p.ema_id == ema_id]
                if len(rest) > namesakes[name]:
                    text = _("several players are called %(name)s. Give this one’s number.")
                    person.row.refuse(text, name=person.name)
                person.known = rest[0] if rest else None
            if person.known:
                taken.add(person.known.id)
                del free[name][person.known.id]
                namesakes[name] -= 1
    by_ema = {p.ema_id: p for p in source.record.players.values() if p.ema_id and p.id not in taken}
    for person in waiting:
        person.known = person.known or by_ema.pop(person.fields.get("ema_id", ""), None)
