"""Puts a download together, and zips it."""

import os
import shutil
import tempfile
import zipfile
from pathlib import Path

from bundling import HERE, ROOT, BundleError, interpreter, licences, wheels
from bundling.targets import Target

MAX_BYTES = 150_000_000
# Windows stops at 260 characters, and the user's own folders need their share.
LONGEST_NAME = 160


def build(target: Target, output: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        python = folder / "python"
        components = interpreter.install(target, python)
        components += wheels.install(target, python / target.site_packages)
        version = wheels.install_windround(python / target.site_packages)
        licences.write([*components, *licences.built_in()], folder / "licences")
        add_launcher(target, folder)
        # With the version in its name, a newer download is never unpacked over an older one.
        write_zip(folder, f"windround-{version}", output)


def add_launcher(target: Target, folder: Path) -> None:
    launcher = "windround.cmd" if target.windows else "windround"
    for name in (launcher, "README.txt"):
        text = (HERE / "launchers" / name).read_text("utf-8")
        (folder / name).write_text(text, "utf-8", newline="\r\n" if target.windows else "\n")
    (folder / launcher).chmod(0o755)
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")


def write_zip(folder: Path, top: str, output: Path) -> None:
    """The file appears whole, or not at all."""
    draft = output.with_name(f"{output.name}.{os.getpid()}.part")
    try:
        with zipfile.ZipFile(draft, "w") as archive:
            for file in sorted(path for path in folder.rglob("*") if path.is_file()):
                # With no dates, the same contents give the same zip.
                entry = zipfile.ZipInfo(f"{top}/{file.relative_to(folder).as_posix()}")
                if len(entry.filename) > LONGEST_NAME:
                    raise BundleError(f"This name is too long for Windows: {entry.filename}")
                entry.external_attr = (0o100755 if file.stat().st_mode & 0o100 else 0o100644) << 16
                archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
        if (size := draft.stat().st_size) > MAX_BYTES:
            raise BundleError(f"It has {size / 1e6:.0f} MB, and may have {MAX_BYTES / 1e6:.0f}.")
        draft.replace(output)
    finally:
        draft.unlink(missing_ok=True)
