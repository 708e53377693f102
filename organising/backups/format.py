"""The backup file: a zip of a manifest and JSON lines, so that it is read a line at a time."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.utils.translation import gettext as _

from organising.backups import wrong_files
from tournament.errors import Refused
from tournament.models.tournament import DATA_FORMAT

NAME = "windround-backup"
VERSION = DATA_FORMAT
SUFFIX = ".windround"
MANIFEST, DATA = "manifest.json", "data.jsonl"
MEGABYTE = 1024 * 1024
MOST_FILE_BYTES = 25 * MEGABYTE
MOST_UNPACKED_BYTES = 250 * MEGABYTE
MOST_LINE_BYTES = 8 * MEGABYTE
MOST_MANIFEST_BYTES = 64 * 1024

_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    OSError,
    ValueError,
    RuntimeError,  # a password, an unknown method, or JSON nested too deep
)


def damaged(cause: object) -> Refused:
    message = _("This is no Windround backup, or it is damaged (%(cause)s). Nothing was changed.")
    return Refused("damaged-backup", message % {"cause": str(cause)[:200]})


def write(file: IO[bytes], facts: dict[str, Any], lines: Iterable[list[Any]]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        count = 0
        with archive.open(DATA, "w") as data:
            for line in lines:
                data.write(json.dumps(line, separators=(",", ":")).encode() + b"\n")
                count += 1
        manifest = {"format": NAME, "version": VERSION, "lines": count, **facts}
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))


@contextmanager
def read(file: IO[bytes], *, limited: bool = True) -> Iterator[Iterator[Any]]:
    """The lines. Damage may show only at their end, so nothing is sure until all are read."""
    if limited and file.seek(0, 2) > MOST_FILE_BYTES:
        raise _too_large(MOST_FILE_BYTES)
    archive = _open(file)
    try:
        parts = [archive.getinfo(MANIFEST), archive.getinfo(DATA)]
        # Other methods unpack without heed of the size that the zip declares.
        if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts):
            raise ValueError("compression")
        with archive.open(MANIFEST) as part:
            manifest = json.loads(part.read(MOST_MANIFEST_BYTES))
    except _UNREADABLE as error:
        raise damaged(error) from error
    with archive:
        _check(manifest)
        if limited and parts[1].file_size > MOST_UNPACKED_BYTES:
            raise _too_large(MOST_UNPACKED_BYTES)
        yield _lines(archive, manifest.get("lines"))


def unpacked_size(file: IO[bytes]) -> int:
    with _open(file) as archive:
        return min(archive.getinfo(DATA).file_size, MOST_UNPACKED_BYTES)


def _open(file: IO[bytes]) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(file)
        for name in (MANIFEST, DATA):
            archive.getinfo(name)
    except _UNREADABLE as error:
        raise wrong_files.refusal(file) from error
    return archive


def _check(manifest: Any) -> None:
    ours = isinstance(manifest, dict) and manifest.get("format") == NAME
    if not ours or type(manifest.get("version")) is not int or manifest["version"] < 1:
        raise Refused("damaged-backup", _("This is a zip file, but no Windround backup."))
    if manifest["version"] > VERSION:
        message = _("This backup is from a newer Windround (%(release)s). Upgrade to restore it.")
        raise Refused("newer-backup", message % {"release": str(manifest.get("release"))[:20]})


def _lines(archive: zipfile.ZipFile, expected: object) -> Iterator[Any]:
    count = 0
    try:
        with archive.open(DATA) as data:
            while line := data.readline(MOST_LINE_BYTES):
                count += 1
                yield json.loads(line, parse_constant=_no_constant)
    except _UNREADABLE as error:
        raise damaged(f"{DATA}:{count}: {error}") from error
    if count != expected:
        raise damaged(f"{DATA}: {count} ≠ {expected}")


def _no_constant(name: str) -> None:
    raise ValueError(name)


def _too_large(limit: int) -> Refused:
    message = _(
        "A backup may be %(packed)s MB, and %(unpacked)s MB unpacked. This one is past %(limit)s "
        "MB. If you trust it, restore it with “windround restore --no-limit”."
    )
    sizes = {"packed": MOST_FILE_BYTES, "unpacked": MOST_UNPACKED_BYTES, "limit": limit}
    return Refused("too-large", message % {name: n // MEGABYTE for name, n in sizes.items()})
