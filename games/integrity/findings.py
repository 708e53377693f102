"""A rule, and a place where the state does not keep it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Case:
    """One way in which a rule is broken. Cases with equal fields are the same case."""

    player: int | None = None  # whom the rule's text calls `name`
    row: int | None = None  # the id of the foul, hand or protest that it is about
    figures: object = None  # what is in doubt, in plain data with no ids
    # Renumbering a sheet does not make a case another.
    hand: int | None = field(default=None, compare=False)
    values: Mapping[str, object] = field(default_factory=dict, compare=False)  # for the text
    text: str = field(default="", compare=False)  # the game's own, in place of the rule's


@dataclass(frozen=True, eq=False)
class Rule:
    code: str
    find: Callable[[Any], Iterable[Case]]
    text: str
    # Only doubtful: it may be stored, but it holds up confirming and making final.
    query: bool = False
    # A head referee may leave this query as it is.
    may_stand: bool = True
    # The change that brings this query must also answer it.
    answered_at_once: bool = False


@dataclass(frozen=True)
class Finding:
    rule: Rule
    case: Case
    session: int | None = None
    table: int | None = None

    @property
    def code(self) -> str:
        return self.rule.code

    @property
    def query(self) -> bool:
        return self.rule.query
