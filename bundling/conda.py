"""Packages of conda-forge, pinned by file name and hash. They are unpacked, never installed."""

import asyncio
import hashlib
import tempfile
from pathlib import Path

import rattler
from platformdirs import user_cache_path
from rattler import package_streaming

from bundling import BundleError

CHANNEL = "conda-forge"


def write_pins(records: list[rattler.RepoDataRecord], file: Path) -> None:
    lines = [f"{one.subdir}/{one.file_name} {(one.sha256 or b'').hex()}\n" for one in records]
    file.write_text("".join(sorted(lines)), "utf-8")


def fetch(pins: Path) -> list[Path]:
    """A folder for each package. They are kept for the next build."""
    cache = user_cache_path("windround-bundling")
    return [_unpacked(*line.split(), cache=cache) for line in pins.read_text("utf-8").splitlines()]


def _unpacked(name: str, sha256: str, *, cache: Path) -> Path:
    if (folder := cache / sha256).exists():
        return folder
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        archive, draft = Path(scratch, Path(name).name), Path(scratch, "unpacked")
        url = f"{rattler.Channel(CHANNEL).base_url.rstrip('/')}/{name}"
        try:
            asyncio.run(package_streaming.download_to_path(rattler.Client(), url, archive))
        except Exception as error:
            raise BundleError(f"Cannot fetch {name} from {CHANNEL}: {error}") from error
        if hashlib.sha256(archive.read_bytes()).hexdigest() != sha256:
            raise BundleError(f"{name} is not the file that was pinned: its SHA-256 differs.")
        package_streaming.extract(archive, draft)
        draft.rename(folder)
    return folder
