"""How a form names a player: by id, because a page may be older than a draw of numbers.

A bare number is still understood, as programs and hand-made links send it.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Protocol, TypeVar

from django import forms


class Listed(Protocol):
    """A player's row or record."""

    @property
    def local_id(self) -> int: ...

    @property
    def number(self) -> int: ...


P = TypeVar("P", bound=Listed)


def reference(player: Listed) -> str:
    return f"id{player.local_id}"


def reference_in(ids: Mapping[str, int], number: int | None) -> str:
    """Whom a phone meant by a number. `ids` is what it sent with it, if anything."""
    return f"id{ids[str(number)]}" if str(number) in ids else str(number or "")


def players_in(players: Iterable[P], sent: Collection[str]) -> list[P]:
    return [player for player in players if reference(player) in sent or str(player.number) in sent]


def find_player(players: Iterable[P], sent: object) -> P | None:
    return next(iter(players_in(players, [str(sent)])), None)


class PlayerChoiceField(forms.ChoiceField):
    """Its choices name `players` by reference. It may have other choices too, such as teams."""

    players: Iterable[Listed] = ()

    def to_python(self, value: Any) -> Any:
        return self.prepare_value(super().to_python(value))

    def prepare_value(self, value: Any) -> Any:
        player = None if self.valid_value(value) else find_player(self.players, value)
        return reference(player) if player else value


def offer_players(field: forms.Field, players: Iterable[Listed], choices: Any) -> None:
    assert isinstance(field, PlayerChoiceField)
    field.players, field.choices = players, choices
