"""What a game tells the desk about its score sheet. It is the one hook that every game needs."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from django.utils.translation import gettext as _

from games.game import Game
from games.table import Play, Result
from scoring.read_model import Record, TableRecord
from tournament.errors import Refused
from tournament.models import Table
from tournament.registry import GameUnavailable, hook
from tournament.rights import Actor

LONGEST_CELL = 12
_NUMBER = re.compile(r"([+-]?)([0-9]{1,5})(-?)")


@dataclass(frozen=True)
class Column:
    """One cell of a line. A 0 in the first is a draw, and needs no more."""

    name: str
    label: str
    names_player: bool = False
    words: Mapping[str, str] = field(default_factory=dict)  # shown beside what is typed


@dataclass(frozen=True)
class Offer:
    """One explanation of a query, which one tap applies."""

    key: str
    title: str
    text: str
    button: str
    line: int | None = None
    asks_line: bool = False


class SheetFormat(ABC):
    keys = ""  # a template that adds to the list of keys

    @abstractmethod
    def columns(self) -> Sequence[Column]: ...

    @abstractmethod
    def lines(self, rules: Any, filled: int) -> int:
        """How many lines to show."""

    def write(self, result: Result) -> Mapping[str, int | None]:
        """A result's cells. Those that name a player are passed through as they come."""
        return result

    def read(self, cells: Mapping[str, int | None], was: Result | None, rules: Any) -> Result:
        """The result that a line's cells mean, with seats for players. `was` stands there now."""
        return cells

    def doubt(self, so_far: Sequence[Result], rules: Any) -> str:
        """A question to ask once about the last of these, which is allowed but may be a slip."""
        return ""

    def heading(self, line: int) -> str:
        """Of the block that this line begins."""
        return ""

    def heading_at(self, play: Play, line: int) -> str:
        """For a game whose blocks depend on the table."""
        return self.heading(line)

    def starts_in(self, record: Record, table: TableRecord) -> Literal["signed", "lines", ""]:
        """Where the cursor starts, if a sheet has lines or totals and seldom both."""
        return ""

    def notes(self, record: Record, table: TableRecord) -> list[str]:
        return []

    def offers(self, record: Record, table: TableRecord) -> list[Offer]:
        return []

    def apply(self, table: Table, key: str, line: int | None, *, by: Actor) -> None:
        raise Refused("no-offer", _("That offer no longer fits the sheet."))


def paper_of(game: Game[Any]) -> SheetFormat:
    if (paper := hook(game, SheetFormat)) is None:  # type: ignore[type-abstract]
        raise GameUnavailable(game.slug)
    return paper


def number_in(cell: str, name: str | None = None) -> int | None:
    """A whole number as people type it, with any dash for a minus, before it or after."""
    text = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", cell).strip())
    if not text:
        return None
    found = _NUMBER.fullmatch(text)
    if found is None or (found[1] and found[3]):
        message = _("“%(text)s” is not a whole number of up to five digits.")
        raise Refused("not-a-number", message % {"text": cell[:LONGEST_CELL]}, name)
    return -int(found[2]) if "-" in text else int(found[2])
