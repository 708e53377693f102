"""The pages of the last build of a static site, kept on disk because each job is a new process."""

import json
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tournament import storage


class BuiltPage(NamedTuple):
    route: str | None
    parts: dict[str, Any]  # of its address
    inputs: str  # their digest, or empty where they are not known
    links: dict[str, bool]  # each address in it, and whether the export has that
    content: bytes
    fragments: bytes  # for `BuiltFragments`


def load(file: Path, frame: str) -> dict[str, BuiltPage]:
    """By address. None if the file is missing or damaged, or its pages had another `frame`."""
    with suppress(OSError, ValueError, TypeError), file.open("rb") as kept:
        head, index = kept.readline(), kept.readline()
        if head != _seal(frame, [index]):
            return {}
        pages = {
            address: BuiltPage(route, parts, inputs, links, kept.read(size), kept.read(more))
            for address, route, parts, inputs, links, size, more in json.loads(index)
        }
        if kept.read() == _seal(frame, _texts(pages)):
            return pages
    return {}


def save(file: Path, frame: str, pages: dict[str, BuiltPage]) -> None:
    rows = [
        (address, page.route, page.parts, page.inputs, page.links, *map(len, page[-2:]))
        for address, page in pages.items()
    ]
    # A plug-in's address may have parts that JSON cannot hold. The next build only takes longer.
    with suppress(OSError, TypeError):
        index, texts = json.dumps(rows).encode() + b"\n", _texts(pages)
        file.parent.mkdir(exist_ok=True)
        storage.remove_drafts(file.parent)
        with storage.whole_file(file) as kept:
            kept.writelines([_seal(frame, [index]), index, *texts, _seal(frame, texts)])


def _texts(pages: dict[str, BuiltPage]) -> list[bytes]:
    return [text for page in pages.values() for text in (page.content, page.fragments)]


def _seal(frame: str, texts: Iterable[bytes]) -> bytes:
    checksum = 0
    for text in texts:
        checksum = zlib.crc32(text, checksum)
    return b"%s %d\n" % (frame.encode(), checksum)
