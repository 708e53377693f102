"""The pages of the last build of a static site, kept on disk because each job is a new process."""

import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tournament import storage


class BuiltPage(NamedTuple):
    inputs: str  # their digest
    links: dict[str, bool]  # each address in it, and whether the export has that
    content: bytes


def load(file: Path) -> dict[str, BuiltPage]:
    """By address. None if the file is missing or damaged."""
    try:
        checksum, index, contents = file.read_bytes().split(b"\n", 2)
        if int(checksum) != zlib.crc32(contents, zlib.crc32(index)):
            return {}
    except (OSError, ValueError):
        return {}
    pages, start = {}, 0
    for address, inputs, links, size in json.loads(index):
        pages[address] = BuiltPage(inputs, links, contents[start : start + size])
        start += size
    return pages


def save(file: Path, pages: dict[str, BuiltPage]) -> None:
    rows = [
        (address, page.inputs, page.links, len(page.content)) for address, page in pages.items()
    ]
    index, contents = json.dumps(rows).encode(), b"".join(p.content for p in pages.values())
    with suppress(OSError):  # the next build only takes longer
        file.parent.mkdir(exist_ok=True)
        storage.remove_drafts(file.parent)
        with storage.whole_file(file) as kept:
            kept.writelines(
                [b"%d\n" % zlib.crc32(contents, zlib.crc32(index)), index, b"\n", contents]
            )
