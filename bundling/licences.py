"""The licences of all that a download contains."""

import asyncio
import json
from dataclasses import dataclass, replace
from pathlib import Path

import rattler

from bundling import HERE, conda

PINS = HERE / "pins" / "licences.txt"
# The wheels of PlutoPrint and psycopg have these built in, and lack their licence texts. The
# texts come from conda-forge's packages of the same libraries.
BUILT_IN = [
    "cairo", "pixman", "freetype", "harfbuzz", "fontconfig", "icu", "libpng",
    "libjpeg-turbo", "libwebp-base", "libcurl", "libbrotlicommon", "libpq", "krb5", "openldap",
    "cyrus-sasl", "pcre2", "keyutils", "libglib", "graphite2", "libidn2", "libunistring",
    "libnghttp2", "libpsl", "libssh", "libxcb", "xorg-libx11", "xorg-libxau", "xorg-libxdmcp",
    "xorg-libxext", "xorg-libxrender",
]  # fmt: skip
INTRODUCTION = """\
Windround is under the MIT licence, in LICENSE.txt beside this folder. It comes
with the programs and libraries below, unchanged but for files that are left
out. They are separate files in the folder "python", which you may replace.
Their source is published under these names, on the Python Package Index or by
conda-forge. Each has a file here with the licence texts that its makers ship.

Those marked "built in" are parts of PlutoPrint or psycopg, on some systems.
So is PlutoBook, under the Mozilla Public License 2.0. Its source and that
licence are at https://github.com/plutoprint/plutobook.

"""
NO_TEXT = b"\nIts makers name this licence, and ship no text of it.\n"


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    licence: str
    texts: list[Path]


def pin() -> None:
    platforms = [rattler.Subdir("linux-64")]
    query = rattler.Gateway().query([conda.CHANNEL], platforms, BUILT_IN, recursive=False)
    records = sorted(
        (one for found in asyncio.run(query) for one in found), key=lambda r: r.version
    )
    conda.write_pins(list({one.name.normalized: one for one in records}.values()), PINS)


def of_conda_package(package: Path) -> Component:
    about = json.loads((package / "info/index.json").read_text("utf-8"))
    texts = sorted(file for file in (package / "info/licenses").rglob("*") if file.is_file())
    return Component(about["name"], about["version"], about["license"], texts)


def built_in() -> list[Component]:
    found = map(of_conda_package, conda.fetch(PINS))
    return [replace(one, version="(built in)") for one in found]


def write(components: list[Component], folder: Path) -> None:
    folder.mkdir()
    index = []
    for one in sorted(components, key=lambda one: one.name.lower()):
        index.append(f"{one.name} {one.version}: {one.licence}\n")
        texts = [f"\n==== {file.name} ====\n\n".encode() + file.read_bytes() for file in one.texts]
        (folder / f"{one.name}.txt").write_bytes(index[-1].encode() + (b"".join(texts) or NO_TEXT))
    (folder / "README.txt").write_text(INTRODUCTION + "".join(index), "utf-8")
