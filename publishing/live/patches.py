"""How a page's text follows from an earlier one. static/js/live/patch.js applies the result."""

import hashlib
import re
from itertools import accumulate, compress, count
from operator import ne
from typing import cast

# A run of the old text's bytes as [start, length], or new text.
Part = list[int] | str

_REVISION = re.compile(rb' data-revision="\d+"')
# A shorter piece costs less to send than to point at.
_SHORTEST_COPY = 16
# So many bytes are compared at a time.
_BLOCK = 512
# Up to so many bytes of changed lines are sent whole, without a search for their pieces.
_MOST_IN_PLACE = 3000


def without_revision(page: bytes) -> bytes | None:
    """The page as it stays while changes pass it by. None if it is not a live page."""
    text, found = _REVISION.subn(b"", page, count=1)
    return text if found else None


def tag_of(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:16]


def difference(old: bytes, new: bytes) -> list[Part]:
    """In time linear in their lengths. Rows that have only moved are pointed at."""
    head = _same_start(old, new)
    tail = _same_end(old[head:], new[head:])
    middle = _between(old[head : len(old) - tail], new[head : len(new) - tail], head)
    first: list[Part] = [[0, head]] if head else []
    last: list[Part] = [[len(old) - tail, tail]] if tail else []
    return first + middle + last


def _same_start(old: bytes, new: bytes) -> int:
    """The length of whole lines that both begin with. Most changes are to one part of a page."""
    same = 0
    for size in (16 * _BLOCK, _BLOCK):
        while same + size <= len(old) and new.startswith(old[same : same + size], same):
            same += size
    return old.rfind(b"\n", 0, same) + 1


def _same_end(old: bytes, new: bytes) -> int:
    """The length of whole lines that both end with."""
    start, end, shift = len(old), len(old), len(new) - len(old)
    for size in (16 * _BLOCK, _BLOCK):
        while min(start, start + shift) >= size:
            if not new.startswith(old[start - size : start], start - size + shift):
                break
            start -= size
    return end - (old.find(b"\n", start) + 1 or end)


def _between(old: bytes, new: bytes, offset: int) -> list[Part]:
    old_lines, new_lines = old.splitlines(keepends=True), new.splitlines(keepends=True)
    if len(old_lines) == len(new_lines) and (few := _in_place(old_lines, new_lines, offset)):
        return few
    shared = set(old_lines).intersection(new_lines)
    pieces = _pieces(old_lines, shared)
    starts = dict(zip(pieces, accumulate(map(len, pieces), initial=0), strict=False))
    parts: list[list[int] | list[bytes]] = []
    copy: list[int] = []
    fresh: list[bytes] = []
    for piece in _pieces(new_lines, shared):
        if copy and old.startswith(piece, copy[0] + copy[1]):
            copy[1] += len(piece)
        elif len(piece) >= _SHORTEST_COPY and piece in starts:
            copy, fresh = [starts[piece], len(piece)], []
            parts.append(copy)
        elif fresh:
            fresh.append(piece)
        else:
            copy, fresh = [], [piece]
            parts.append(fresh)
    return [_part(part, offset) for part in parts]


def _in_place(old: list[bytes], new: list[bytes], offset: int) -> list[Part] | None:
    """Quicker, where a little has changed and nothing has moved. None where that is not so."""
    changed = list(compress(count(), map(ne, old, new)))
    if sum(len(new[index]) for index in changed) > _MOST_IN_PLACE:
        return None
    starts, copied = list(accumulate(map(len, old), initial=offset)), offset
    parts: list[Part] = []
    for index in changed:
        if starts[index] > copied:
            parts.append([copied, starts[index] - copied])
        parts.append(new[index].decode())
        copied = starts[index + 1]
    if starts[-1] > copied:
        parts.append([copied, starts[-1] - copied])
    return parts


def _part(part: list[int] | list[bytes], offset: int) -> Part:
    if isinstance(start := part[0], int):
        return [start + offset, cast(int, part[1])]
    return b"".join(cast(list[bytes], part)).decode()


def _pieces(lines: list[bytes], whole: set[bytes]) -> list[bytes]:
    """A line that has changed is cut before each row's heading, which follows its rank."""
    pieces = []
    for line in lines:
        if line in whole:
            pieces.append(line)
        else:
            pieces += line.replace(b"<th", b"\xff<th").split(b"\xff")  # never part of UTF-8
    return pieces
