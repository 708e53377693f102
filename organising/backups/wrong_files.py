"""Saying what a file seems to be, when it is no backup."""

import zipfile
from typing import IO

from django.utils.translation import gettext as _

from tournament.errors import Refused

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def refusal(file: IO[bytes]) -> Refused:
    advice = _("Choose a file that ends in “.windround”. Nothing was changed.")
    return Refused("damaged-backup", f"{_what_it_is(file)} {advice}")


def _what_it_is(file: IO[bytes]) -> str:
    file.seek(0)
    start = file.read(512)
    if not start:
        return _("This file is empty.")
    if start.startswith(b"PK"):
        return _what_zip(file)
    if start.startswith(b"SQLite format 3"):
        return _("This is a database, not a backup. Backups lie in the folder “backups” beside it.")
    if start.startswith(b"%PDF"):
        return _("This seems to be a PDF, not a backup.")
    if start.startswith(_PICTURES):
        return _("This seems to be a picture, not a backup.")
    if start.startswith(_OLD_OFFICE):
        return _sheet()
    if start.lstrip().lower().startswith((b"<!doctype html", b"<html")):
        return _("This seems to be a web page, not a backup.")
    if b"windround-backup" in start or start.startswith(b'["tournament.'):
        return _unpacked()
    if start.startswith((b"\xff\xfe", b"\xfe\xff")) or all(b > 31 or b in b"\t\r\n" for b in start):
        return _("This seems to be text or CSV, not a backup. Lists are read under “Import”.")
    return _("This is no Windround backup.")


def _what_zip(file: IO[bytes]) -> str:
    try:
        with zipfile.ZipFile(file) as archive:
            names = archive.namelist()
    except (zipfile.BadZipFile, OSError, ValueError, RuntimeError):
        return _("This file is cut short or damaged. Copy or download it again.")
    if any(name.endswith(".windround") for name in names):
        return _("This is a zip file with a backup inside. Unpack it first.")
    if any(name.endswith("/data.jsonl") for name in names):
        return _unpacked()
    if {"[Content_Types].xml", "mimetype"} & set(names):
        return _sheet()
    if any(name.endswith("index.html") for name in names):
        return _("This seems to be a web page, not a backup.")
    return _("This is a zip file, but no Windround backup.")


def _sheet() -> str:
    return _(
        "This seems to be a spreadsheet or a document, not a backup. Lists are read under “Import”."
    )


def _unpacked() -> str:
    return _("This comes from a backup that was unpacked. Windround needs the file as it was.")
