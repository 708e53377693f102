"""The licences of all that a download contains."""

import asyncio
import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import rattler

from bundling import HERE, conda, debian

PINS = HERE / "pins" / "licences.txt"
# The wheels of PlutoPrint and psycopg have these built in, and lack their licence texts. The
# texts come from conda-forge's packages of the same libraries.
BUILT_IN = [
    "cairo", "pixman", "freetype", "harfbuzz", "fontconfig", "icu", "libpng",
    "libjpeg-turbo", "libwebp-base", "libcurl", "libbrotlicommon", "libpq", "krb5", "openldap",
    "cyrus-sasl", "pcre2", "keyutils", "libglib", "graphite2", "libidn2", "libunistring",
    "libnghttp2", "libpsl", "libssh", "libxcb", "xorg-libx11", "xorg-libxau", "xorg-libxdmcp",
    "xorg-libxext", "xorg-libxrender", "openssl 1.1.1.*",
]  # fmt: skip
# These are built in too, and conda-forge has no text of them.
ALSO_BUILT_IN = {
    "PlutoBook": "MPL-2.0",
    "libintl": "LGPL-2.1-or-later",
    "libselinux": "public domain",
    "libcom_err": "MIT",
}
# Texts that Debian has, each as its package and its file below /usr/share.
FROM_DEBIAN = {
    "PlutoBook": [("base-files", "common-licenses/MPL-2.0")],
    "libintl": [
        ("gettext-base", "doc/gettext-base/copyright"),
        ("base-files", "common-licenses/LGPL-2.1"),
    ],
    "libselinux": [("libselinux1", "doc/libselinux1/copyright")],
    "libcom_err": [("libcom-err2", "doc/libcom-err2/copyright")],
    "libgcc": [("base-files", "common-licenses/GPL-3")],
    "django-countries": [("python3-django-countries", "doc/python3-django-countries/copyright")],
}
INTRODUCTION = """\
Windround is under the MIT licence, in LICENSE.txt beside this folder. It comes
with the programs and libraries below, unchanged but for files that are left
out. They are separate files in the folder "python", which you may replace.
Their source is published under these names, on the Python Package Index or by
conda-forge. Each has a file here with its licence texts. Where its makers ship
none, they come from Debian's packages.

Those marked "built in" are parts of PlutoPrint or psycopg, on some systems.
The source of PlutoBook is at https://github.com/plutoprint/plutobook.

"""
NO_TEXT = "Its makers name this licence, and no text of it could be had."


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    licence: str
    texts: list[tuple[str, bytes]]  # each under the name of its file


def pin() -> None:
    platforms = [rattler.Subdir("linux-64")]
    query = rattler.Gateway().query([conda.CHANNEL], platforms, BUILT_IN, recursive=False)
    records = sorted(
        (one for found in asyncio.run(query) for one in found), key=lambda r: r.version
    )
    conda.write_pins(list({one.name.normalized: one for one in records}.values()), PINS)


def read(files: list[Path]) -> list[tuple[str, bytes]]:
    return [(file.name, file.read_bytes()) for file in files if file.is_file()]


def of_conda_package(package: Path) -> Component:
    about = json.loads((package / "info/index.json").read_text("utf-8"))
    texts = read(sorted(package.glob("*/licenses/**/*")))
    # SQLite's stands only at the head of its source, above a row of stars.
    for name, source in read(list(package.glob("**/include/sqlite3.h"))):
        texts.append((name, source.partition(b"*****")[0] + b"*/\n"))
    return Component(about["name"], about["version"], about["license"], texts)


def built_in() -> list[Component]:
    found = [of_conda_package(package) for package in conda.fetch(PINS)]
    found += [Component(name, "", licence, []) for name, licence in ALSO_BUILT_IN.items()]
    return [replace(one, version="(built in)") for one in found]


def _from_debian(component: Component) -> list[tuple[str, bytes]]:
    return [
        (f"{Path(name).name}, from Debian's {package}", text)
        for package, name in FROM_DEBIAN.get(component.name, [])
        if (text := debian.read(package, f"usr/share/{name}"))
    ]


def write(components: list[Component], folder: Path) -> None:
    folder.mkdir()
    index = []
    for one in sorted(components, key=lambda one: one.name.lower()):
        line = f"{one.name} {one.version}: {one.licence}"
        if not (texts := one.texts + _from_debian(one)):
            line += f". {NO_TEXT}"
            print(line, file=sys.stderr)
        index.append(f"{line}\n")
        # A download may hold two versions of a library, under different licences.
        with (folder / f"{one.name}.txt").open("ab") as file:
            file.write(index[-1].encode())
            file.writelines(f"\n==== {name} ====\n\n".encode() + text for name, text in texts)
            file.write(b"\n")
    (folder / "README.txt").write_text(INTRODUCTION + "".join(index), "utf-8")
