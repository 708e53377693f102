"""Working on another SQLite file than the site's own."""

import shutil
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.db import connection

from windround.database.checking import database_file
from windround.folders import SetupError

TRIES = 5


@contextmanager
def using(file: Path) -> Iterator[None]:
    connection.close()
    own, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], file
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = own


@contextmanager
def temporary_copy(arguments: list[str]) -> Iterator[None]:
    """Even to read, SQLite writes beside its file. This puts both on a disk with room."""
    connection.close()
    cause = ""
    for parent in (None, _output_folder(arguments)):
        with ExitStack() as stack:
            try:
                folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=parent)))
                copy_with_log(database_file(), folder)
            except OSError as error:
                cause = error.strerror or str(error)
                continue
            with using(folder / database_file().name):
                yield
            return
    raise SetupError(
        f"The data folder cannot be written to, and the database could not be copied ({cause}). "
        "Give -o a file on a disk with room."
    )


def _output_folder(arguments: list[str]) -> Path:
    parser = ArgumentParser(add_help=False)
    parser.add_argument("-o", "--output", nargs="?")
    return Path(parser.parse_known_args(arguments)[0].output or "-").parent


def copy_with_log(file: Path, folder: Path) -> None:
    """With the log of its last changes, at a moment when nobody writes."""

    def state() -> dict[Path, tuple[int, int]]:
        parts = (part for part in (file, Path(f"{file}-wal")) if part.exists())
        return {part: (part.stat().st_size, part.stat().st_mtime_ns) for part in parts}

    for _ in range(TRIES):
        (folder / f"{file.name}-wal").unlink(missing_ok=True)
        before = state()
        for part in before:
            shutil.copyfile(part, folder / part.name)
        if state() == before:
            return
    raise OSError("it keeps changing")
