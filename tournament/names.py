"""A player has one name. The first and last names only say how it splits.

Every write of a name goes through `corrected`, so that mending one side mends the other.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from tournament.formatting import alphabetical

# Chinese, Japanese and Korean names have the family name first, and no space after it.
_UNSPACED = "\u3040-\u309f\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0003134f"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\s,()·・{_UNSPACED}]+")


class Name(NamedTuple):
    name: str = ""
    first_name: str = ""
    last_name: str = ""

    @classmethod
    def of(cls, player: object) -> "Name":
        return cls(*(getattr(player, field) for field in cls._fields))

    @property
    def parts(self) -> tuple[str, str]:
        return self.first_name, self.last_name

    @property
    def transliterated(self) -> bool:
        """The parts are in another script, as Mei Li is for 李梅, and so cannot be compared."""
        whole, parts = _scripts(self.name), _scripts("".join(self.parts))
        return bool(whole and parts) and whole.isdisjoint(parts)

    @property
    def conflicting(self) -> bool:
        """The parts spell another name. Their order and their capitals do not matter."""
        if self.transliterated:
            return False
        parts, scripts = Counter(_words(" ".join(self.parts))), _scripts("".join(self.parts))
        # A name may be written in two scripts, and be split in one of them.
        whole = Counter(w for w in _words(self.name) if not _scripts(w) or _scripts(w) & scripts)
        return parts != whole if all(self.parts) else not parts <= whole


def corrected(old: Name, given: Mapping[str, Any]) -> Name:
    """The name once the given fields are written. What was not changed follows what was.

    An empty `name` is made from the parts. Where all three change, they stand as they were given.
    """
    new = Name(*(given.get(field, was).strip() for field, was in old._asdict().items()))
    if not new.name:
        return new._replace(name=_name_from_parts(old, *new.parts))
    if new.name != old.name:
        return new if not old.name else _with_parts_following(old, new)
    if new.parts == old.parts or new.transliterated:
        return new
    # One part alone does not say what the whole name is.
    whole = _name_from_parts(old, *new.parts) if all(new.parts) else old.name
    return new._replace(name=_respelt(old, *new.parts) or whole)


def joined(first: str, last: str) -> str:
    if first and last and re.fullmatch(f"[{_UNSPACED}]+", first + last):
        return last + first
    return f"{first} {last}".strip()


def _name_from_parts(old: Name, first: str, last: str) -> str:
    """In the order in which the old name was written."""
    kept = Name(old.name, first, last)
    if not (first and last) or kept.transliterated:
        return joined(first, last)
    if not kept.conflicting:
        return old.name
    if _last_name_leads(old if all(old.parts) and not old.conflicting else kept):
        separator = ", " if "," in old.name else " "
        if joined(first, last) != last + first:
            return last + separator + first
    return joined(first, last)


def _last_name_leads(name: Name) -> bool:
    whole, first, last = map(_unaccented, name)
    if whole[: len(first)] == first or whole[-len(last) :] == last:
        return False
    return whole[: len(last)] == last or whole[-len(first) :] == first


def _respelt(old: Name, first: str, last: str) -> str:
    """The old name with its one changed part replaced where it stands, if that can be done."""
    changes = [pair for pair in zip(old.parts, (first, last), strict=True) if pair[0] != pair[1]]
    if len(changes) != 1 or not all(changes[0]) or old.conflicting:
        return ""
    was, now = changes[0]
    if not _alike(was, now) and not Name(old.name, first, last).conflicting:
        return old.name  # only the split was mended
    if now == was.upper():  # as federations write a last name
        return old.name
    spans, words, wanted = list(_WORD.finditer(old.name)), _words(old.name), _words(was)
    size = len(wanted)
    found = [at for at in range(len(words)) if size and words[at : at + size] == wanted]
    if len(found) != 1 or _scripts(was) != _scripts(now):
        return ""
    return old.name[: spans[found[0]].start()] + now + old.name[spans[found[0] + size - 1].end() :]


def _with_parts_following(old: Name, new: Name) -> Name:
    """Parts that were left as they were are read from the new name, or else emptied."""
    typed = [now if now != was else "" for was, now in zip(old.parts, new.parts, strict=True)]
    if all(typed) or not any(new.parts):
        return new
    if all(new.parts):
        splits = _splits(new.name)
        same = [split for split in splits if all(map(_alike, split, new.parts))]
        if same and not any(typed):
            return Name(new.name, *same[0])
        if not new.conflicting and not new.transliterated:
            return new
        if any(typed):
            found = [s for s in splits if any(t and t == p for t, p in zip(typed, s, strict=True))]
        else:
            found = _one_part_respelt(old, splits)
        if len(found) == 1:
            return Name(new.name, *found[0])
    # A last name alone may be only a piece of the new one.
    return Name(new.name, *typed)


def _splits(name: str) -> list[tuple[str, str]]:
    """Each way to read it as (first, last): in that order at even places, reversed at odd ones."""
    words, found = list(_WORD.finditer(name)), []
    for before, after in pairwise(words):
        head, tail = name[: before.end()], name[after.start() :]
        found += [(head, tail), (tail, head)]
    return found


def _one_part_respelt(old: Name, splits: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """One part stands where it stood, and the other has as many words as it had."""
    if old.conflicting or old.transliterated:
        return []
    sizes = [len(_words(part)) for part in old.parts]
    return [
        split
        for split in splits[_last_name_leads(old) :: 2]
        if any(map(_alike, split, old.parts)) and [len(_words(part)) for part in split] == sizes
    ]


def _alike(one: str, other: str) -> bool:
    return _unaccented(one) == _unaccented(other)


def _unaccented(text: str) -> list[str]:
    return [alphabetical(word) for word in _words(text)]


def _words(text: str) -> list[str]:
    return [unicodedata.normalize("NFC", word).casefold() for word in _WORD.findall(text)]


def _scripts(text: str) -> set[str]:
    """LATIN, CYRILLIC, CJK and so on."""
    return {unicodedata.name(letter, "?").split()[0] for letter in text if letter.isalpha()}
