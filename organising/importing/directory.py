"""The tournament's players, found by whatever a file calls them."""

import re
from collections import defaultdict
from collections.abc import Iterable

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from organising.importing.parsers import cells, vocabulary
from organising.importing.parsers.cells import BadCell, quoted
from organising.importing.parsers.headers import HINT, LONGEST, key, tokens, words
from scoring.read_model import PlayerRecord
from tournament.formatting import some

NUMBER_FIRST = re.compile(r"[#(\[]?(?P<number>[0-9]{1,6})[ .:)\]–-]+(?P<name>[^\W\d].*)")
NUMBER_LAST = re.compile(r"(?P<name>.*?\D) ?(?:[(\[]#?|#)(?P<number>[0-9]{1,6})[)\]]?")


class UnknownPlayer(BadCell):
    """A person could say who is meant."""


def label(player: PlayerRecord) -> str:
    return f"{player.name} ({player.number})"


def resembles(name: str, player: PlayerRecord) -> bool:
    """Whether it is their name cut short: `Bruno` or `B. Heron`, but not `Bruno Jay`."""
    ours = {*tokens(player.name), *tokens(f"{player.first_name} {player.last_name}")}
    theirs = {*tokens(HINT.sub(" ", name[:LONGEST]))} - words(vocabulary.PARTICLES)
    return bool(theirs & ours) and theirs <= ours | {word[0] for word in ours}


class Directory:
    def __init__(self, players: Iterable[PlayerRecord] = ()) -> None:
        self.by_number = {player.number: player for player in players}

    def named(self, cell: str) -> list[PlayerRecord]:
        """Those with this name, in any order of its words, with or without a hint in brackets."""
        if not self.by_number or len(cell) > LONGEST:
            return []
        alike = self._by_name.get(key(cell) or cell) or self._by_words.get(_words(cell), [])
        if not alike and not NUMBER_LAST.fullmatch(cell) and (bare := HINT.sub("", cell)) != cell:
            alike = self._by_words.get(_words(bare), [])
        return [player for player in alike if player.name == cell] or alike

    def find(self, cell: str) -> PlayerRecord:
        """By number, by a name that only one player has, or by both if they agree."""
        if cells.is_whole(cell):
            if player := self.by_number.get(cells.whole(cell)):
                return player
            text = _("no player has the number %(cell)s. Mend it, or import the players first.")
            raise BadCell(text % {"cell": cell})
        if len(found := self.named(cell)) == 1:
            return found[0]
        short = cell[:LONGEST]
        if not found and (both := NUMBER_FIRST.fullmatch(short) or NUMBER_LAST.fullmatch(short)):
            player, name = self.find(both["number"]), both["name"].strip()
            others = self.named(name)
            if player in others or (not others and resembles(name, player)):
                return player
            raise UnknownPlayer(clash(player, name))
        if found:
            text = _("%(cell)s is the name of players %(numbers)s. Give the number instead.")
        else:
            text = _("no player is called %(cell)s. Mend the name, or give the number.")
        raise UnknownPlayer(text % {"cell": quoted(cell), "numbers": some(p.number for p in found)})

    def get(self, cell: str) -> PlayerRecord | None:
        try:
            return self.find(cell)
        except BadCell:
            return None

    @cached_property
    def _by_name(self) -> dict[str, list[PlayerRecord]]:
        found = defaultdict(list)
        for player in self.by_number.values():
            found[key(player.name) or player.name].append(player)
        return found

    @cached_property
    def _by_words(self) -> dict[str, list[PlayerRecord]]:
        found = defaultdict(list)
        for player in self.by_number.values():
            parts = player.first_name, player.last_name
            for form in {_words(player.name), _words(" ".join(parts) * all(parts))} - {""}:
                found[form].append(player)
        return found


def clash(player: PlayerRecord, name: str) -> str:
    text = _("number %(number)s is %(holder)s, but the name here is %(name)s. Mend one of them.")
    return text % {"number": player.number, "holder": player.name, "name": quoted(name)}


def _words(name: str) -> str:
    return " ".join(sorted(filter(None, map(key, re.split(r"[\s,-]+", name)))))
