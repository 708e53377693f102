"""The manual's files. A request can name only what is listed here."""

from functools import cache
from pathlib import Path

from django.conf import settings
from django.urls import reverse

CONTENTS = "README"


@cache
def pages() -> dict[str, Path]:
    """By name, such as "organiser/seating"."""
    folder: Path = settings.MANUAL_DIR
    return {f.relative_to(folder).with_suffix("").as_posix(): f for f in folder.glob("**/*.md")}


@cache
def pictures() -> dict[str, Path]:
    """By name, such as "pictures/desk.webp"."""
    folder: Path = settings.MANUAL_DIR
    return {f.relative_to(folder).as_posix(): f for f in folder.glob("pictures/*.webp")}


def page_url(name: str, anchor: str = "") -> str:
    url = reverse("manual") if name == CONTENTS else reverse("manual-page", args=[name])
    return f"{url}#{anchor}" if anchor else url
