"""A download's Python, from conda-forge, whose builds run from any folder."""

import asyncio
import shutil
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

import rattler

from bundling import conda, licences
from bundling.licences import Component
from bundling.targets import PYTHON, Target

# Python's package asks for these, for compiling, installing and interactive use.
NEEDLESS_PACKAGES = [
    "tk", "readline", "ncurses", "pip", "setuptools", "wheel", "packaging", "tzdata", "zstd",
    "ld_impl_*", "libgomp", "_openmp_mutex", "vcomp14", "vc", "libpython",
]  # fmt: skip
NEEDLESS_FILES = [
    "info/*", "include/*", "share/*", "man/*", "etc/*", "sbin/*", "libs/*", "scripts/*", "tools/*",
    "compiler_compat/*", "*-conda*-linux-gnu/*", "lib/cmake/*", "lib/pkgconfig/*", "ssl/misc/*",
    "*.a", "*.lib", "*.pdb", "*.pyc", "pythonw.exe", "*/config-3.*", "*/test/*", "*/idlelib/*",
    "*/tkinter/*", "*/turtledemo/*", "*/ensurepip/*", "*/lib2to3/*", "*/venv/*", "*/_tkinter.*",
    "*/_test*", "*/readline.*", "*/_curses*", "lib/libpython*",
    "lib/libquadmath*", "lib/libitm*", "lib/libatomic*",
]  # fmt: skip


def pin(target: Target) -> None:
    build = rattler.BuildString("0")
    system = [
        rattler.GenericVirtualPackage(rattler.PackageName(name), rattler.Version(version), build)
        for name, version in target.oldest.items()
    ]
    platforms = [rattler.Subdir(name) for name in (target.conda_platform, "noarch")]
    solving = rattler.solve(
        [conda.CHANNEL],
        [f"python {PYTHON}.* *_cpython"],
        platforms=platforms,
        virtual_packages=system,
    )
    needed = [
        record
        for record in asyncio.run(solving)
        if not any(fnmatch(record.name.normalized, name) for name in NEEDLESS_PACKAGES)
    ]
    conda.write_pins(needed, target.python_pins)


def install(target: Target, folder: Path) -> list[Component]:
    packages = conda.fetch(target.python_pins)
    for package in packages:
        for source, name in _files(target, package):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, folder / name)
    return [licences.of_conda_package(package) for package in packages]


def _files(target: Target, package: Path) -> Iterator[tuple[Path, str]]:
    """Links become copies, since not every program that unpacks a zip can make a link."""
    for file in sorted(package.rglob("*")):
        name = file.relative_to(package).as_posix()
        if not file.is_file() or any(fnmatch(name.lower(), one) for one in NEEDLESS_FILES):
            continue
        if name.startswith("Library/"):
            # Beside the modules that need them, Windows finds them with no change to the PATH.
            if fnmatch(name, "Library/bin/*.dll") and not (package / file.name).exists():
                yield file, f"DLLs/{file.name}"
        elif name.startswith("bin/"):
            if name == f"bin/python{PYTHON}":
                yield file, "bin/python3"
        elif not (file.is_symlink() and name.endswith(".so")):  # a name for the linker alone
            yield file, name
