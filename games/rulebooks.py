"""A rulebook as a flat list of settings, which is how it is stored, shown and edited.

A rulebook is a frozen dataclass. A field's metadata holds its `label`, and its `range` or
`choices`. With `fractions`, a list may hold such numbers as ½. A field may hold another such
dataclass, or a mapping of them with `labels`.
"""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from games.messages import Breach, Phrase, gettext_noop
from games.table import Exact, exact

R = TypeVar("R")
MOST = 1000
LONGEST_LIST = 20
_SIGNS = {"½": Fraction(1, 2), "¼": Fraction(1, 4), "¾": Fraction(3, 4)}


@dataclass(frozen=True)
class Setting:
    path: str
    label: str
    group: str  # the label of the part that holds it; empty at the top
    value: Any  # bool, int, str, Fraction, or a tuple of numbers
    choices: Mapping[Any, str] | None = None
    range: tuple[int, int] = (0, MOST)
    fractions: bool = False


def settings(rulebook: Any, prefix: str = "", group: str = "") -> Iterator[Setting]:
    for field in dataclasses.fields(rulebook):
        value, path, about = getattr(rulebook, field.name), prefix + field.name, field.metadata
        label = about.get("label", field.name)
        if dataclasses.is_dataclass(value):
            yield from settings(value, f"{path}.", label)
        elif isinstance(value, Mapping):
            for key, part in value.items():
                yield from settings(part, f"{path}.{key}.", about["labels"][key])
        else:
            limits = about.get("range", (0, MOST))
            choices, fractions = about.get("choices"), about.get("fractions", False)
            yield Setting(path, label, group, value, choices, limits, fractions)


def to_data(rulebook: Any) -> dict[str, Any]:
    """The JSON form: every setting by its path."""
    return {setting.path: _plain(setting.value) for setting in settings(rulebook)}


def changed(rulebook: R, data: Mapping[str, Any]) -> R:
    """A copy with these settings changed. Raises Breach for one that cannot be."""
    known = {setting.path: setting for setting in settings(rulebook)}
    for path in data.keys() - known.keys():
        text = gettext_noop("This rulebook has no setting “%(path)s”.")
        raise Breach("unknown-setting", text, path=path)
    values = {path: _read(known[path], value) for path, value in data.items()}
    result: R = _rebuilt(rulebook, values, "")
    return result


def listed(numbers: tuple[Exact, ...]) -> str:
    """Without decimals, whose comma would pass for the list's in most languages: 4, 2, 1, ½."""

    def written(number: Exact) -> str:
        whole, part = divmod(number, 1)
        sign = next((sign for sign, worth in _SIGNS.items() if worth == part), "")
        return f"{whole or ''}{sign}" if sign else str(number)

    return ", ".join(map(written, numbers))


def _plain(value: Any) -> Any:
    if isinstance(value, Fraction):
        return str(value)
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def _rebuilt(part: Any, values: Mapping[str, Any], path: str) -> Any:
    prefix = f"{path}." if path else ""
    if isinstance(part, Mapping):
        return {key: _rebuilt(item, values, prefix + key) for key, item in part.items()}
    if not dataclasses.is_dataclass(part) or isinstance(part, type):
        return values.get(path, part)
    names = [field.name for field in dataclasses.fields(part)]
    return dataclasses.replace(
        part, **{name: _rebuilt(getattr(part, name), values, prefix + name) for name in names}
    )


def _read(setting: Setting, value: Any) -> Any:
    low, high = setting.range

    def whole(number: Any) -> bool:
        return type(number) is int and low <= number <= high

    if setting.choices is not None:
        if any(value == choice and type(value) is type(choice) for choice in setting.choices):
            return value
        text = gettext_noop("“%(label)s” must be one of: %(choices)s.")
    elif isinstance(setting.value, bool):
        if isinstance(value, bool):
            return value
        text = gettext_noop("“%(label)s” must be yes or no.")
    elif isinstance(setting.value, tuple):
        given = value if isinstance(value, list | tuple) and len(value) <= LONGEST_LIST else ()
        if setting.fractions:
            numbers = [n for n in map(_fraction, given) if n is not None and low <= n <= high]
            text = gettext_noop("“%(label)s” must be a list of numbers, %(low)s to %(high)s.")
        else:
            numbers = list(filter(whole, given))
            text = gettext_noop("“%(label)s” must be a list of whole numbers, %(low)s to %(high)s.")
        if given and len(numbers) == len(given):
            return tuple(map(exact, numbers))
    elif isinstance(setting.value, Fraction):
        if (number := _fraction(value)) is not None and low <= number <= high:
            return number
        text = gettext_noop("“%(label)s” must be a number from %(low)s to %(high)s.")
    elif whole(value):
        return value
    else:
        text = gettext_noop("“%(label)s” must be a whole number from %(low)s to %(high)s.")
    choices = ", ".join(map(str, setting.choices or ()))
    label = Phrase(setting.label)
    raise Breach("bad-setting", text, label=label, low=low, high=high, choices=choices)


def _fraction(value: Any) -> Fraction | None:
    text = str(value).replace(",", ".")
    # An exponent could ask for a number that fills the memory.
    if len(text) > 12 or "e" in text.lower():
        return None
    try:
        if text[-1:] in _SIGNS and (text[:-1] or "0").isdecimal():
            return int(text[:-1] or 0) + _SIGNS[text[-1]]
        return Fraction(text)
    except (ValueError, ZeroDivisionError):
        return None
